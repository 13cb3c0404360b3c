package mpi.internal;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.List;
import mpi.internal.bridge.ThreadCensus;
import org.jspecify.annotations.Nullable;

/** Tells the native library's watcher where the program's threads are. */
final class ThreadInspector {
  /** Long enough for a thread that has just been woken to show it. */
  private static final long PAUSE_MILLIS = 200;

  /**
   * Called by the native library. The first line tells whether only a call's return can wake any
   * thread. Each further one is a call, a tab, and its place in the program.
   */
  String inspect(boolean countsOthers) throws InterruptedException {
    StringBuilder text = new StringBuilder().append(countsOthers && Management.areAllIdle());
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      if (isInCall(stack)) {
        text.append('\n').append(describe(stack));
      }
    }
    return text.toString();
  }

  private static boolean isInCall(StackTraceElement[] stack) {
    return stack.length > 0
        && stack[0].isNativeMethod()
        && stack[0].getClassName().startsWith("mpi.internal.natives.");
  }

  private static String describe(StackTraceElement[] stack) {
    CallSite site = new CallSite();
    for (StackTraceElement frame : stack) {
      // The class of a lambda has no name to be found by.
      if (!frame.getClassName().contains("$$Lambda")
          && !site.goesOnThrough(ownerOf(frame), frame.getMethodName())) {
        return site.call() + "\t" + CallSite.place(frame);
      }
    }
    return site.isFound()
        ? site.call() + "\tthe start of its thread"
        : "a wait\tthe request of a future or a virtual thread";
  }

  private static @Nullable Class<?> ownerOf(StackTraceElement frame) {
    try {
      return Class.forName(frame.getClassName(), false, ThreadInspector.class.getClassLoader());
    } catch (ClassNotFoundException inAnotherLoader) {
      return null;
    }
  }

  /** Only this sees all threads at one instant. Without its module, nothing is proved. */
  private static final class Management {
    static boolean areAllIdle() throws InterruptedException {
      List<Long> before = idleCounts();
      if (before == null) {
        return false;
      }
      Thread.sleep(PAUSE_MILLIS);
      return before.equals(idleCounts());
    }

    /** How often each thread has stopped so far, or null if one can run or has an alarm. */
    private static @Nullable List<Long> idleCounts() {
      List<Long> counts = new ArrayList<>();
      for (ThreadInfo thread : ManagementFactory.getThreadMXBean().dumpAllThreads(false, false)) {
        Thread.State state = thread.getThreadState();
        if (ThreadCensus.isService(thread.getThreadName()) || isInspecting(thread)) {
          continue;
        }
        boolean isStopped = state == Thread.State.WAITING || state == Thread.State.BLOCKED;
        if ((!isStopped && !isInCall(thread.getStackTrace())) || carriesVirtualThread(thread)) {
          return null;
        }
        counts.add(thread.getWaitedCount() + thread.getBlockedCount());
      }
      return counts;
    }

    private static boolean isInspecting(ThreadInfo thread) {
      return hasFrameOf(thread, ThreadInspector.class.getName());
    }

    /** A carrier counts as waiting, whatever its virtual thread does. */
    private static boolean carriesVirtualThread(ThreadInfo thread) {
      return hasFrameOf(thread, "java.lang.VirtualThread");
    }

    private static boolean hasFrameOf(ThreadInfo thread, String className) {
      for (StackTraceElement frame : thread.getStackTrace()) {
        if (frame.getClassName().equals(className)) {
          return true;
        }
      }
      return false;
    }
  }
}
