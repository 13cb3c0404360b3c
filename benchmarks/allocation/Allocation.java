import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import mpi.MPI;

/** Prints the bytes of heap that a step of each call allocates. Run it without escape analysis. */
public final class Allocation {
  private static final int CALLS = 100;
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private Allocation() {}

  /** On the rank that allocates more. */
  static long bytesPerCall(Step step) throws Exception {
    Timing.repeat(CALLS, step);
    long thread = Thread.currentThread().getId();
    long before = THREADS.getThreadAllocatedBytes(thread);
    Timing.repeat(CALLS, step);
    long[] bytes = {(THREADS.getThreadAllocatedBytes(thread) - before) / CALLS};
    MPI.COMM_WORLD.allReduce(bytes, 1, MPI.LONG, MPI.MAX);
    return bytes[0];
  }

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    List<Case> cases = Case.of("calls");
    if (System.getProperty("sizes", "").isEmpty()) {
      cases.removeIf(c -> c.bytes > 64 << 10 || c.bytes == 1 << 10);
    }
    // The second thread stays once it exists.
    cases.sort((a, b) -> Boolean.compare(a.memory.equals("threads"), b.memory.equals("threads")));
    Worker.print("| Case | Bytes a step |%n| --- | --- |");
    for (Case c : cases) {
      Calls.run(
          c.call,
          c.memory,
          c.bytes,
          step -> Worker.print("| %s | %d |", c.name(), bytesPerCall(step)));
    }
    MPI.Finalize();
  }
}
