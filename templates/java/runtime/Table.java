  /** How the types of one contract library load and save. Generated code calls it. */
  public static final class Table {
    private final JsonNode entries;
    private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();
    private final Map<Class<?>, Map<String, Class<?>>> cases = new ConcurrentHashMap<>();

    /** Takes the table's JSON in pieces, since Java limits the size of a constant. */
    public Table(String... pieces) {
      // A default that is nested to the limit lies a few levels further down in the table.
      entries = Json.parse(String.join("", pieces), -MOST_DEPTH);
    }

    /** Parses strict JSON. */
    public JsonNode parse(String text) {
      return Json.parse(text, 0);
    }

    /** Makes a value of a generated type from parsed JSON. */
    public <T> T load(Class<T> type, JsonNode json, LoadContext context) {
      String name = entryName(type);
      JsonNode given = json == null ? NODES.nullNode() : json;
      JsonNode plain = new Loading(entries, context.preProcess).walk(name, given, Path.ROOT);
      return type.cast(new Typing(this, context).typed(name, type, plain));
    }

    /** Returns the JSON form of a value of the type that has this entry. */
    public JsonNode save(String name, Object value, SaveContext context) {
      JsonNode plain = new Flattening(this, context).plain(name, value, Path.ROOT);
      return new Saving(entries, context).walk(name, plain, Path.ROOT);
    }

    /** Returns the JSON form of a model. */
    public ObjectNode save(Model model, SaveContext context) {
      return (ObjectNode) save(entryName(model.getClass()), model, context);
    }

    /** Saves a model, and keeps the members that a provider knows, under its names. */
    public ObjectNode toWire(Model model, String provider) {
      JsonNode names = entries.get(entryName(model.getClass())).path("wire").path(provider);
      ObjectNode wire = NODES.objectNode();
      for (var member : model.save().properties()) {
        if (names.has(member.getKey())) {
          wire.set(names.get(member.getKey()).textValue(), member.getValue());
        }
      }
      return wire;
    }

    /** Calls the factory that has this entry. */
    public <T> T make(Class<T> type, String factory, Object... arguments) {
      JsonNode entry = entries.get(factory);
      ObjectNode values = NODES.objectNode();
      for (int index = 0; index < arguments.length; index++) {
        JsonNode field = entry.get("fields").get(index);
        JsonNode saved = save(field.get("of").textValue(), arguments[index], new SaveContext());
        values.set(field.get("key").textValue(), saved);
      }
      return load(type, Json.fill(entry.get("template"), values), new LoadContext());
    }

    private Shape shape(Class<?> type) {
      return shapes.computeIfAbsent(type, each -> Shape.of(each, entries.get(entryName(each))));
    }

    /** Returns the classes that a sealed interface can be, through nested ones too, by name. */
    private Map<String, Class<?>> cases(Class<?> type) {
      return cases.computeIfAbsent(type, Table::leaves);
    }

    private static Map<String, Class<?>> leaves(Class<?> type) {
      if (!type.isInterface()) {
        return Map.of(entryName(type), type);
      }
      Map<String, Class<?>> found = new HashMap<>();
      for (Class<?> each : type.getPermittedSubclasses()) {
        found.putAll(leaves(each));
      }
      return found;
    }

    /** A class is named as its entry is, with underscores where that name was taken. */
    private static String entryName(Class<?> type) {
      return type.getSimpleName().replace("_", "");
    }
  }

  /** A field's entry, and its accessor. */
  private record Member(JsonNode field, String key, boolean isRest, Method accessor) {
    String name() {
      return accessor.getName();
    }

    String entry() {
      return field.get("of").textValue();
    }

    boolean is(String when) {
      return field.get("when").textValue().equals(when);
    }

    Object of(Object model) {
      return reflect(() -> accessor.invoke(model));
    }
  }

  /** How to take a model's class apart, and how to make one. */
  private record Shape(List<Member> members, Constructor<?> constructor, boolean isRecord) {
    static Shape of(Class<?> type, JsonNode entry) {
      List<Member> members = new ArrayList<>();
      entry.get("fields").forEach(field -> members.add(member(type, field, false)));
      if (entry.has("rest")) {
        members.add(member(type, entry.get("rest"), true));
      }
      Constructor<?> constructor = type.getDeclaredConstructors()[0];
      constructor.setAccessible(true);
      return new Shape(members, constructor, type.isRecord());
    }

    private static Member member(Class<?> type, JsonNode field, boolean isRest) {
      String key = field.get("key").textValue();
      Method accessor = reflect(() -> type.getDeclaredMethod(field.path("member").asText(key)));
      accessor.setAccessible(true);
      return new Member(field, key, isRest, accessor);
    }

    Object create(Object[] values) {
      if (isRecord) {
        return reflect(() -> constructor.newInstance(values));
      }
      Map<String, Object> named = new LinkedHashMap<>();
      for (int index = 0; index < values.length; index++) {
        named.put(members.get(index).name(), values[index]);
      }
      return reflect(() -> constructor.newInstance(named));
    }
  }

  private interface Reflective<T> {
    T call() throws ReflectiveOperationException;
  }

  private static <T> T reflect(Reflective<T> action) {
    try {
      return action.call();
    } catch (ReflectiveOperationException error) {
      if (error instanceof InvocationTargetException
          && error.getCause() instanceof RuntimeException cause) {
        throw cause;
      }
      throw new IllegalStateException("a generated class does not fit its table", error);
    }
  }
