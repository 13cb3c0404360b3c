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

/**
 * {@code Soak CALLS}: makes each kind of call so many times on 2 ranks, and fails if a rank then
 * has more resident memory or JNI references than it had after a tenth of them.
 *
 * <p>Run it with a fixed, pre-touched heap, so that resident memory follows native memory alone.
 */
public final class Soak {
  /** What the JIT compiler and malloc may move by: an eighth of a byte a call, in ten million. */
  private static final long SLACK_BYTES = 1 << 20;

  private static boolean leaked;

  private Soak() {}

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    long calls = Long.parseLong(args[0]);
    Worker.print(
        "| Kind | KiB after %d calls | Growth by %d | New JNI references |", calls / 10, calls);
    Worker.print("| --- | --- | --- | --- |");
    for (Case c : Case.of("soak")) {
      Calls.run(c.call, c.memory, c.bytes, step -> soak(c.name(), step, calls));
    }
    for (Map.Entry<String, Step> kind : new SoakCalls().all().entrySet()) {
      if (Case.isWanted(kind.getKey())) {
        soak(kind.getKey(), kind.getValue(), calls);
      }
    }
    MPI.Finalize();
    System.exit(leaked ? 1 : 0);
  }

  private static void soak(String name, Step step, long calls) throws Exception {
    repeat(step, calls / 10);
    long references = jniReferences();
    long resident = residentBytes();
    repeat(step, calls - calls / 10);
    long[] growth = {residentBytes() - resident, jniReferences() - references};
    MPI.COMM_WORLD.allReduce(growth, growth.length, MPI.LONG, MPI.MAX);
    boolean leaks = growth[0] > SLACK_BYTES || growth[1] > 0;
    leaked |= leaks;
    Worker.print(
        "| %s%s | %d | %+d | %d |",
        name, leaks ? " **leaks**" : "", resident >> 10, growth[0] >> 10, growth[1]);
  }

  private static void repeat(Step step, long times) throws Exception {
    for (long i = 0; i < times; i++) {
      step.run();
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
}
