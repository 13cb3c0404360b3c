package mpi.internal;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import mpi.internal.natives.RequestNatives;
import org.jspecify.annotations.Nullable;

/** The one thread that tests requests for futures and for parked virtual threads. */
public final class Lookout implements Runnable {
  /** While this thread exists, fewer arrays can be pinned, so it does not stay for long. */
  private static final long IDLE_NANOS = 500_000_000;

  private static final long LONGEST_NAP_NANOS = 1_000_000;

  /** Held while the watches are looked at, and to keep this thread out of MPI. */
  private static final ReentrantLock TURN = new ReentrantLock(true);

  private static final List<Watch> ARRIVED = new ArrayList<>();
  private static final List<Watch> WATCHES = new ArrayList<>();
  private static @Nullable Thread thread;
  private static volatile boolean isPaused;

  private Lookout() {}

  /**
   * Runs the action, which must be brief, once one of the requests is over or MPI has ended. One
   * that throws is run again.
   */
  public static void watch(long[] requests, Runnable action) {
    Thread running;
    synchronized (ARRIVED) {
      if (thread == null) {
        Thread started = new Thread(null, new Lookout(), "cartwheel-lookout", 0, false);
        started.setDaemon(true);
        started.start();
        thread = started;
      }
      ARRIVED.add(new Watch(requests, action));
      running = thread;
    }
    RequestNatives.nudge();
    LockSupport.unpark(running);
  }

  /** Runs a step that no other call may overlap, after a last look. */
  static void without(Runnable step) {
    isPaused = true;
    RequestNatives.nudge();
    TURN.lock();
    try {
      look(false);
      step.run();
    } finally {
      isPaused = false;
      TURN.unlock();
    }
  }

  @Override
  public void run() {
    RequestNatives.setGuest(true);
    for (long lastNews = System.nanoTime(); ; ) {
      // Below THREAD_MULTIPLE, a call that waits would keep the program out.
      boolean waits = Lifecycle.callsMayOverlap();
      boolean isIdle = false;
      try {
        TURN.lock();
        try {
          lastNews = look(waits && !isPaused) ? System.nanoTime() : lastNews;
          isIdle = WATCHES.isEmpty();
        } finally {
          TURN.unlock();
        }
      } catch (Exception | OutOfMemoryError passing) {
        // No watch is lost, and nobody else would look after them.
        waits = false;
      }
      long quiet = System.nanoTime() - lastNews;
      if (isIdle && quiet >= IDLE_NANOS && retire()) {
        return;
      } else if (isIdle) {
        LockSupport.parkNanos(IDLE_NANOS - quiet);
      } else if (!waits) {
        nap(quiet);
      }
    }
  }

  /** Pauses between two looks for a share of the wait so far, which bounds the delay. */
  public static void nap(long nanosWaited) {
    LockSupport.parkNanos(Math.min(1 + nanosWaited / 8, LONGEST_NAP_NANOS));
  }

  private static boolean retire() {
    synchronized (ARRIVED) {
      if (ARRIVED.isEmpty() && WATCHES.isEmpty()) {
        thread = null;
      }
      return thread == null;
    }
  }

  /** Tells whether any watch has arrived or ended. */
  private static boolean look(boolean wait) {
    boolean hasNews;
    synchronized (ARRIVED) {
      hasNews = WATCHES.addAll(ARRIVED);
      ARRIVED.clear();
    }
    if (WATCHES.isEmpty()) {
      return false;
    }
    BitSet over = findOver(wait);
    int first = 0;
    int kept = 0;
    int next = 0;
    try {
      for (; next < WATCHES.size(); next++) {
        Watch watch = WATCHES.get(next);
        int found = over.nextSetBit(first);
        first += watch.requests.length;
        if (found >= 0 && found < first) {
          watch.action.run();
        } else {
          WATCHES.set(kept++, watch);
        }
      }
    } finally {
      // This allocates nothing, since an action may have failed for want of memory.
      for (; next < WATCHES.size(); next++) {
        WATCHES.set(kept++, WATCHES.get(next));
      }
      while (WATCHES.size() > kept) {
        WATCHES.remove(WATCHES.size() - 1);
      }
    }
    return hasNews || !over.isEmpty();
  }

  /** Counts through the requests of all watches. */
  private static BitSet findOver(boolean wait) {
    int count = 0;
    for (Watch watch : WATCHES) {
      count += watch.requests.length;
    }
    long[] requests = new long[count];
    count = 0;
    for (Watch watch : WATCHES) {
      System.arraycopy(watch.requests, 0, requests, count, watch.requests.length);
      count += watch.requests.length;
    }
    BitSet over = new BitSet();
    try {
      for (int index : RequestNatives.lookOut(requests, wait)) {
        over.set(index);
      }
    } catch (Exception refused) {
      if (Lifecycle.isRunning()) {
        throw refused;
      }
      // Each action meets the end of MPI again, and reports it to its own caller.
      over.set(0, count);
    }
    return over;
  }

  private static final class Watch {
    final long[] requests;
    final Runnable action;

    Watch(long[] requests, Runnable action) {
      this.requests = requests;
      this.action = action;
    }
  }
}
