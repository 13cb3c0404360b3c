import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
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

  /** A call stands for its cases if all of them are among the names. */
  private static Set<String> shorten(Set<String> names, List<Case> cases) {
    Set<String> shortened = new TreeSet<>();
    for (Case c : cases) {
      if (names.contains(c.name())) {
        boolean all =
            cases.stream().allMatch(d -> !d.call.equals(c.call) || names.contains(d.name()));
        shortened.add(all ? c.call : c.name());
      }
    }
    return shortened;
  }

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    List<Case> cases = Case.of("calls");
    if (System.getProperty("sizes", "").isEmpty()) {
      cases.removeIf(c -> c.bytes > 64 << 10 || c.bytes == 1 << 10);
    }
    // The second thread stays once it exists.
    cases.sort((a, b) -> Boolean.compare(a.memory.equals("threads"), b.memory.equals("threads")));
    Map<Long, Set<String>> byBytes = new TreeMap<>();
    for (Case c : cases) {
      Step.Meter meter =
          step -> byBytes.computeIfAbsent(bytesPerCall(step), key -> new TreeSet<>()).add(c.name());
      Calls.run(c.call, c.memory, c.bytes, meter);
    }
    Worker.print("| Bytes a step | Cases |%n| --- | --- |");
    for (Map.Entry<Long, Set<String>> row : byBytes.entrySet()) {
      Worker.print("| %d | %s |", row.getKey(), String.join(", ", shorten(row.getValue(), cases)));
    }
    MPI.Finalize();
  }
}
