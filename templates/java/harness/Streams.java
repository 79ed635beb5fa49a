  /** Reads a Stream, an Iterator or a Flow.Publisher to its end. */
  private static final class Streams implements Flow.Subscriber<Object> {
    private static final int MOST_ITEMS = 1_000_000;

    private final ArrayNode items;
    private final CompletableFuture<Object> end = new CompletableFuture<>();
    private Flow.Subscription subscription;

    private Streams(ArrayNode items) {
      this.items = items;
    }

    /** Returns `items`, filled with a stream's, or else the value as it is. */
    static Object drained(Object value, ArrayNode items) throws Exception {
      if (value instanceof BaseStream<?, ?> stream) {
        try (stream) {
          return drained(stream.iterator(), items);
        }
      } else if (value instanceof Iterator<?> iterator) {
        var reader = new Streams(items);
        while (iterator.hasNext()) {
          reader.add(iterator.next());
        }
        return items;
      } else if (value instanceof Flow.Publisher<?> publisher) {
        var reader = new Streams(items);
        publisher.subscribe(reader);
        return reader.end.get();
      }
      return value;
    }

    private void add(Object item) throws IOException {
      if (items.size() == MOST_ITEMS) {
        throw new Json.Loss("the stream did not end");
      }
      items.add(Json.tree(item).<JsonNode>deepCopy());
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
      subscription = given;
      given.request(Long.MAX_VALUE);
    }

    @Override
    public void onNext(Object item) {
      try {
        add(item);
      } catch (Throwable error) {
        subscription.cancel();
        onError(error);
      }
    }

    @Override
    public void onError(Throwable error) {
      end.completeExceptionally(error);
    }

    @Override
    public void onComplete() {
      end.complete(items);
    }
  }
