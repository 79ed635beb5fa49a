  /** Tells the judge of each failure that no code catches on another thread. */
  private static final class Strays implements Thread.UncaughtExceptionHandler {
    private static final long WAIT_NANOS = 1_000_000_000;
    private static final long PAUSE_MILLIS = 10;

    private final Set<Thread> older = Thread.getAllStackTraces().keySet();
    private final Thread.UncaughtExceptionHandler usual;
    private final List<JsonNode> unsent = new ArrayList<>();
    private Harness harness;

    Strays() {
      usual = Thread.getDefaultUncaughtExceptionHandler();
      Thread.setDefaultUncaughtExceptionHandler(this);
    }

    @Override
    public synchronized void uncaughtException(Thread thread, Throwable error) {
      String detail = "In the thread " + thread.getName() + ": " + Errors.trace(error);
      unsent.add(NODES.objectNode().put("type", "stray").put("detail", detail));
      if (harness != null) {
        sendTo(harness);
      }
    }

    /** Sends what has failed so far, and each later failure as it comes. */
    synchronized void sendTo(Harness greeted) {
      harness = greeted;
      for (JsonNode stray : unsent) {
        try {
          harness.send(stray);
        } catch (IOException ended) {
          System.err.print(stray.get("detail").textValue());
        }
      }
      unsent.clear();
    }

    /** Waits a second at most for background work, and stops watching. */
    void finish() throws InterruptedException {
      long start = System.nanoTime();
      // A worker that has just been given a task still looks idle, so one look is not enough.
      for (int quiet = 0; quiet < 3 && System.nanoTime() - start < WAIT_NANOS; ) {
        Map<Thread, StackTraceElement[]> threads = new HashMap<>(Thread.getAllStackTraces());
        threads.remove(Thread.currentThread());
        for (Thread thread : older) {
          if (!(thread instanceof ForkJoinWorkerThread)) {
            threads.remove(thread);
          }
        }
        if (threads.isEmpty()) {
          break;
        }
        quiet = threads.entrySet().stream().allMatch(Strays::isIdle) ? quiet + 1 : 0;
        Thread.sleep(PAUSE_MILLIS);
      }
      synchronized (this) {
        Thread.setDefaultUncaughtExceptionHandler(usual);
      }
    }

    /** Whether only another thread can give this one work. A pool's worker waits with a limit. */
    private static boolean isIdle(Map.Entry<Thread, StackTraceElement[]> thread) {
      Thread.State state = thread.getKey().getState();
      String frames = Arrays.toString(thread.getValue());
      boolean inPool = frames.contains(".getTask(") || frames.contains(".awaitWork(");
      boolean hasDelayedTask = frames.contains("DelayedWorkQueue");
      return state == Thread.State.WAITING
          || (state == Thread.State.TIMED_WAITING && inPool && !hasDelayedTask);
    }
  }
