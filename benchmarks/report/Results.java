import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;

/** The nanoseconds that each side took, by MPI, case and round. */
final class Results {
  static final String C = "c";
  static final String JAVA = "java";
  static final String BASELINE = "baseline";
  static final List<String> SIDES =
      System.getProperty(BASELINE) == null ? List.of(C, JAVA) : List.of(C, JAVA, BASELINE);

  /** Ends the name of a whole program's second time, which includes mpirun and the JVM's start. */
  static final String FROM_LAUNCH = ", whole run";

  final List<String> mpis;
  final Set<String> failures = new LinkedHashSet<>();
  private final Map<List<String>, List<Map<String, Double>>> rounds = new HashMap<>();

  Results(List<String> mpis) {
    this.mpis = mpis;
  }

  void add(String mpi, String name, Map<String, Double> times) {
    rounds.computeIfAbsent(List.of(mpi, name), key -> new ArrayList<>()).add(Map.copyOf(times));
  }

  void fail(String mpi, String name, String why) {
    String failure = "`" + name + "` failed on " + mpi + " (" + why + ")";
    failures.add(failure);
    System.err.println(failure);
  }

  double time(String mpi, String name, String side) {
    return median(
        rounds.getOrDefault(List.of(mpi, name), List.of()).stream()
            .mapToDouble(times -> times.get(side)));
  }

  /** Java's time over another side's, round by round. */
  DoubleStream ratios(String mpi, String name, String side) {
    return rounds.getOrDefault(List.of(mpi, name), List.of()).stream()
        .mapToDouble(times -> times.get(JAVA) / times.get(side))
        .filter(Double::isFinite);
  }

  double ratio(String mpi, Case c) {
    return median(ratios(mpi, c.name(), C));
  }

  /** The ratios of those cases that have one. */
  DoubleStream ratios(String mpi, List<Case> cases, String family, String memory, int bytes) {
    return cases.stream()
        .filter(c -> c.family.equals(family) && c.memory.equals(memory) && c.bytes == bytes)
        .mapToDouble(c -> ratio(mpi, c))
        .filter(Double::isFinite);
  }

  /** NaN if nothing was measured. */
  static double median(DoubleStream values) {
    double[] sorted = values.filter(Double::isFinite).sorted().toArray();
    int count = sorted.length;
    return count == 0 ? Double.NaN : (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  }
}
