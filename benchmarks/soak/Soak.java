import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;
import mpi.MPI;
import mpi.MPIException;

/**
 * Makes each kind of call many times on 2 ranks, and prints how far rank 0's resident memory and
 * JNI references grew meanwhile. Fails if a kind leaks on either rank.
 *
 * <p>Run it with a fixed, pre-touched heap, so that resident memory follows native memory alone.
 * Arguments: the number of calls (a million by default), then a pattern for the kinds to run.
 */
public final class Soak {
  /** Less than malloc's smallest block, so any leak in every call exceeds it. */
  private static final int LEAK_BYTES_PER_CALL = 8;

  /** What the JIT compiler and MPI's own pools may still take after the warm-up. */
  private static final long SLACK_BYTES = 2 << 20;

  private Soak() {}

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    int calls = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
    String wanted = args.length > 1 ? args[1] : ".*";
    print(
        String.format(
            "%-28s %9s %12s %9s %9s", "kind", "calls", "resident KiB", "growth", "JNI refs"));
    boolean leaked = false;
    for (Map.Entry<String, SoakCalls.Call> kind : new SoakCalls().all().entrySet()) {
      if (kind.getKey().matches(wanted)) {
        leaked |= leaks(kind.getKey(), kind.getValue(), calls);
      }
    }
    MPI.Finalize();
    System.exit(leaked ? 1 : 0);
  }

  private static boolean leaks(String name, SoakCalls.Call call, int calls) throws Exception {
    repeat(call, Math.min(calls, 50_000));
    long references = jniReferences();
    long resident = residentBytes();
    repeat(call, calls);
    long growth = residentBytes() - resident;
    long newReferences = jniReferences() - references;
    boolean[] leaked = {
      newReferences > 0 || growth > Math.max(SLACK_BYTES, (long) LEAK_BYTES_PER_CALL * calls)
    };
    MPI.COMM_WORLD.allReduce(leaked, 1, MPI.BOOLEAN, MPI.LOR);
    print(
        String.format(
            "%-28s %9d %12d %+9d %+9d%s",
            name, calls, resident >> 10, growth >> 10, newReferences, leaked[0] ? "  LEAK" : ""));
    return leaked[0];
  }

  private static void repeat(SoakCalls.Call call, int times) throws Exception {
    for (int i = 0; i < times; i++) {
      call.make();
      // Keeps one rank from running ahead and filling the other's queue of messages.
      if (i % 100 == 0) {
        MPI.COMM_WORLD.barrier();
      }
    }
    System.gc();
  }

  private static long residentBytes() throws IOException {
    return 1024 * sum("VmRSS:\\s*(\\d+)", Files.readString(Path.of("/proc/self/status")));
  }

  /** Global and weak references, as the last line of a thread dump gives them. */
  private static long jniReferences() throws JMException {
    Object dump =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "threadPrint",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
    return sum("JNI global refs: (\\d+), weak refs: (\\d+)", dump.toString());
  }

  private static long sum(String pattern, String text) {
    MatchResult found = Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow();
    return IntStream.rangeClosed(1, found.groupCount())
        .mapToLong(i -> Long.parseLong(found.group(i)))
        .sum();
  }

  private static void print(String line) throws MPIException {
    if (MPI.COMM_WORLD.getRank() == 0) {
      System.out.println(line);
    }
  }
}
