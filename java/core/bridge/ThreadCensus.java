package mpi.internal.bridge;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.Set;

/**
 * Tells whether the caller is the program's only thread. Virtual threads show as their carriers.
 */
public final class ThreadCensus {
  /** The JVM's own threads, on which no MPI call depends. */
  private static final Set<String> SERVICES =
      Set.of(
          "Reference Handler",
          "Finalizer",
          "Signal Dispatcher",
          "Notification Thread",
          "Attach Listener",
          "Common-Cleaner",
          "DestroyJavaVM");

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private static Thread[] found = new Thread[32];
  private static long startedAtCount = -1;
  private static int liveAtCount;
  private static int programThreads;

  private ThreadCensus() {}

  public static boolean isService(String threadName) {
    return SERVICES.contains(threadName);
  }

  /** Counts again only when a thread has started or ended, which two counters reveal. */
  static synchronized boolean isOnlyThread() {
    long started = THREADS.getTotalStartedThreadCount();
    int live = THREADS.getThreadCount();
    if (started != startedAtCount || live != liveAtCount) {
      programThreads = count();
      startedAtCount = started;
      liveAtCount = live;
    }
    return programThreads == 1 && isCounted(Thread.currentThread());
  }

  private static int count() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    int live = root.enumerate(found);
    while (live == found.length) {
      found = new Thread[2 * live];
      live = root.enumerate(found);
    }
    int counted = 0;
    for (int i = 0; i < live; i++) {
      counted += !SERVICES.contains(found[i].getName()) ? 1 : 0;
    }
    Arrays.fill(found, null);
    return counted;
  }

  private static boolean isCounted(Thread thread) {
    ThreadGroup group = thread.getThreadGroup();
    return group != null
        && !group.getName().equals("VirtualThreads")
        && !SERVICES.contains(thread.getName());
  }
}
