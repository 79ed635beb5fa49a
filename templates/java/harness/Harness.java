  /** One conversation with the judge, which makes every decision. */
  static final class Harness {
    private static final byte[] END_OF_TURN = {0x1e, 0x04};

    private final Strays strays = new Strays();
    private final Map<String, VectorAdapter> adapters;
    private final Map<String, Capability> capabilities;
    private final JsonNode doubles;
    private final JsonParser requests;
    private final OutputStream answers;
    private final OutputStream console;
    private Map<String, Object> state = new HashMap<>();

    /** Says hello. The end of each turn is marked on the console. */
    Harness(Class<?> module, InputStream requests, OutputStream answers, OutputStream console)
        throws IOException, ReflectiveOperationException {
      // A launcher that we do not write may lack -ea. This holds for each class yet to start.
      module.getClassLoader().setDefaultAssertionStatus(true);
      this.adapters = member(module, "adapters", null);
      if (adapters == null) {
        throw new NoSuchMethodException(module.getName() + " has no adapters() that gives a Map");
      }
      this.capabilities = member(module, "capabilities", Map.of());
      this.doubles = Json.tree(member(module, "doubles", (Object) NODES.objectNode()));
      this.requests = Json.FACTORY.createParser(requests);
      this.answers = answers;
      this.console = console;

      ObjectNode hello = NODES.objectNode();
      hello.put("type", "hello").put("protocol", 2).put("language", "java");
      hello.putPOJO("adapters", keys(adapters));
      hello.putPOJO("waivers", member(module, "waivers", Map.of()));
      hello.putPOJO("capabilities", keys(capabilities));
      hello
          .putObject("hints")
          .put("adapter", "m.put(<key>, new VectorAdapter((input, ctx) -> ...));")
          .put("waiver", "m.put(<key>, \"why, and a link to the issue\");");
      endTurn();
      send(hello);
      strays.sendTo(this);
    }

    /** Gives background work a moment in which to fail. */
    void finish() throws InterruptedException {
      strays.finish();
    }

    /** Calls a static method of the adapter class, be it private or inherited. */
    @SuppressWarnings("unchecked")
    private static <T> T member(Class<?> module, String name, T absent)
        throws ReflectiveOperationException {
      for (Class<?> type = module; type != null; type = type.getSuperclass()) {
        for (Method method : type.getDeclaredMethods()) {
          if (method.getName().equals(name) && method.getParameterCount() == 0) {
            if (!Modifier.isStatic(method.getModifiers())) {
              throw new NoSuchMethodException(type.getName() + "." + name + "() must be static");
            }
            method.setAccessible(true);
            Object found = method.invoke(null);
            return found == null ? absent : (T) found;
          }
        }
      }
      return absent;
    }

    private static List<String> keys(Map<String, ?> table) {
      List<String> keys = new ArrayList<>();
      for (Map.Entry<String, ?> entry : table.entrySet()) {
        if (entry.getValue() != null) {
          keys.add(entry.getKey());
        }
      }
      return keys;
    }

    void send(JsonNode message) throws IOException {
      write(Json.line(message));
    }

    private void write(byte[] line) throws IOException {
      synchronized (answers) {
        answers.write(line);
        answers.flush();
      }
    }

    JsonNode receive() throws IOException {
      return requests.nextToken() == null ? NODES.missingNode() : Json.read(requests);
    }

    private void endTurn() throws IOException {
      System.out.flush();
      System.err.flush();
      console.write(END_OF_TURN);
    }

    /** Answers batches, and returns the first other message, or a missing node at the end. */
    JsonNode serve() throws IOException {
      while (true) {
        JsonNode batch = receive();
        if (!batch.has("cases")) {
          return batch;
        }
        Path baseDir = Path.of(batch.get("baseDir").textValue());
        for (JsonNode each : batch.get("cases")) {
          byte[] line = answer(batch, baseDir, each);
          endTurn();
          write(line);
        }
      }
    }

    private byte[] answer(JsonNode batch, Path baseDir, JsonNode each) throws IOException {
      if (!each.has("keepState")) {
        state = new HashMap<>();
      }
      var ctx = new VectorContext(this, batch, baseDir, each.get("vector"));
      String key = batch.get("key").textValue();
      ObjectNode answer = NODES.objectNode().set("seq", each.get("seq"));
      try {
        if (batch.get("type").textValue().equals("probe")) {
          answer.put("value", capabilities.get(key).test(ctx));
        } else {
          invoke(adapters.get(key), each.get("input"), ctx, answer);
        }
        return Json.line(answer);
      } catch (Throwable error) {
        String fault = error instanceof Json.Loss ? error.getMessage() : Errors.trace(error);
        return Json.line(answer.retain("seq", "awaited").put("fault", fault));
      }
    }

    private static void invoke(
        VectorAdapter adapter, JsonNode input, VectorContext ctx, ObjectNode answer)
        throws Throwable {
      String outcome = "value";
      Object observed;
      ArrayNode items = NODES.arrayNode();
      try {
        observed = adapter.invoke.apply(input, ctx);
        if (observed instanceof CompletionStage<?> || observed instanceof Future<?>) {
          answer.put("awaited", true);
          observed = join(observed);
        }
        if (observed instanceof Flow.Publisher<?>) {
          answer.put("awaited", true);
        }
        observed = Streams.drained(observed, items);
      } catch (Throwable thrown) {
        Throwable error = Errors.unwrapped(thrown);
        outcome = "error";
        if (error instanceof Json.Loss) {
          throw error;
        } else if (error instanceof VectorException carrier && carrier.payload != null) {
          observed = carrier.payload;
        } else {
          observed = NODES.objectNode().put("message", Errors.message(error));
          answer.set("raised", Errors.raised(error));
        }
        if (answer.has("raised") || !ctx.vector.has("expectedError")) {
          answer.put("detail", Errors.trace(error));
        }
        if (!items.isEmpty()) {
          Normalizer normalize = adapter.normalize;
          answer.putPOJO("items", normalize == null ? items : normalize.apply(items, ctx));
        }
      }
      if (adapter.normalize != null) {
        observed = adapter.normalize.apply(Json.tree(observed), ctx);
      }
      answer.putPOJO(outcome, observed);
    }

    private static Object join(Object awaitable) throws ExecutionException, InterruptedException {
      // A CompletionStage need not be a Future, nor allow get() if it is one.
      return awaitable instanceof CompletionStage<?> stage
          ? stage.toCompletableFuture().get()
          : ((Future<?>) awaitable).get();
    }

    private synchronized JsonNode resolve(Object value) {
      try {
        send(NODES.objectNode().put("type", "resolve").putPOJO("value", value));
        JsonNode reply = receive();
        if (!reply.has("value")) {
          throw new IllegalArgumentException(reply.path("fault").asText());
        }
        return reply.get("value");
      } catch (IOException error) {
        throw new IOError(error);
      }
    }
  }
