  /** Describes what was thrown. The judge decides which errors are bugs. */
  private static final class Errors {
    private static final int FRAMES = 8;

    /** Returns the error inside the wrappers that futures and reflection add. */
    static Throwable unwrapped(Throwable error) {
      Class<?> type = error.getClass();
      boolean wraps =
          type == ExecutionException.class
              || type == CompletionException.class
              || type == InvocationTargetException.class;
      return wraps && error.getCause() != null ? unwrapped(error.getCause()) : error;
    }

    static String message(Throwable error) {
      return Objects.toString(error.getMessage(), "");
    }

    /** Returns the class, the message and the throwing class of an error and of what it holds. */
    static ArrayNode raised(Throwable error) {
      ArrayNode all = NODES.arrayNode();
      for (; error != null && all.size() < FRAMES; error = held(error)) {
        StackTraceElement[] frames = error.getStackTrace();
        all.addObject()
            .put("class", error.getClass().getName())
            .put("message", message(error))
            .put("origin", frames.length == 0 ? "" : frames[0].getClassName());
      }
      return all;
    }

    /** Returns the cause of a bare RuntimeException, or of the copy that a fork-join task makes. */
    private static Throwable held(Throwable error) {
      Throwable cause = error.getCause();
      if (cause == null) {
        return null;
      }
      Class<?> type = error.getClass();
      boolean isBare = message(error).isEmpty() || message(error).equals(cause.toString());
      boolean holds = isBare && (type == RuntimeException.class || type == cause.getClass());
      return holds ? unwrapped(cause) : null;
    }

    /** Returns an error and its causes, each with its first frames above the harness. */
    static String trace(Throwable thrown) {
      var text = new StringBuilder();
      Throwable error = unwrapped(thrown);
      for (int depth = 0; error != null && depth < FRAMES; depth++, error = error.getCause()) {
        text.append(depth == 0 ? "" : "Caused by: ").append(error).append('\n');
        StackTraceElement[] frames = error.getStackTrace();
        for (int i = 0; i < Math.min(frames.length, FRAMES); i++) {
          if (frames[i].getClassName().equals(Harness.class.getName())) {
            break;
          }
          text.append("  at ").append(frames[i]).append('\n');
        }
      }
      // A lone surrogate is replaced, since the judge would refuse the whole line.
      return new String(text.toString().getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }
  }
