package mpi.tasks;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** The threads that a pool has on rank 0. None outlasts it. */
final class Threads {
  private Threads() {}

  static ThreadFactory named(String job) {
    return task -> {
      Thread thread = new Thread(task, "cartwheel-tasks-" + job);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Lets it finish what it has been given. */
  static void end(ExecutorService executor) {
    executor.shutdown();
    await(() -> executor.awaitTermination(1, TimeUnit.DAYS));
  }

  /** Repeats a wait until it succeeds, and keeps an interrupt for afterwards. */
  static void await(Wait wait) {
    boolean isInterrupted = false;
    for (boolean isOver = false; !isOver; ) {
      try {
        isOver = wait.isOver();
      } catch (InterruptedException e) {
        isInterrupted = true;
      }
    }
    if (isInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  interface Wait {
    boolean isOver() throws InterruptedException;
  }
}
