package mpi.tasks;

import java.util.concurrent.locks.LockSupport;

/**
 * The pauses between polls. Both MPIs spin in a blocking call, and a rank that polls counts as
 * computing when deadlocks are looked for.
 *
 * <p>A nap is a small part of the time waited so far, so tasks of any length lose the same share.
 */
final class Backoff {
  /** About the shortest nap that Linux grants. */
  static final long SPIN_NANOS = 60_000;

  private static final long YIELD_AFTER_NANOS = 5_000;
  private static final long LONGEST_NAP_NANOS = 2_000_000;
  private static final int SHARE = 64;

  private volatile long since = System.nanoTime();

  void reset() {
    since = System.nanoTime();
  }

  long waited() {
    return System.nanoTime() - since;
  }

  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  void spin() {
    if (waited() < YIELD_AFTER_NANOS) {
      Thread.onSpinWait();
    } else {
      Thread.yield();
    }
  }

  /** Only for threads of the pool's own, and workers between tasks. */
  void pause() {
    long waited = waited();
    if (waited < SPIN_NANOS) {
      spin();
    } else {
      // An interrupt would end every nap at once.
      Thread.interrupted();
      LockSupport.parkNanos(Math.min(waited / SHARE, LONGEST_NAP_NANOS));
    }
  }
}
