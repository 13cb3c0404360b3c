import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** {@code Bench SUITE...}: runs the rounds and reports. scripts/bench sets its properties. */
public final class Bench {
  private Bench() {}

  /** A property that holds a list, one item a line. */
  static List<String> lines(String property) {
    return System.getProperty(property, "").lines().collect(Collectors.toList());
  }

  /** A few cases get longer each than many do. */
  private static long timeBox(int cases) {
    return 1_000_000L * Integer.getInteger("ms", Math.max(5, Math.min(100, 2000 / cases)));
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Map<String, List<Case>> suites = new LinkedHashMap<>();
    Map<String, Map<String, Case>> byProgram = new LinkedHashMap<>();
    for (String suite : args) {
      for (Case c : Case.of(suite)) {
        suites.computeIfAbsent(suite, key -> new ArrayList<>()).add(c);
        byProgram.computeIfAbsent(c.javaClass, key -> new LinkedHashMap<>()).put(c.name(), c);
      }
    }
    if (suites.isEmpty()) {
      System.err.println("no case has that name and size; see benchmarks/cases.txt");
      System.exit(2);
    }

    Results results = new Results(lines("mpis"));
    Report report = new Report(results, suites);
    Path out = Path.of(System.getProperty("out"));
    long start = System.nanoTime();
    for (int number = 1; number <= Integer.getInteger("rounds"); number++) {
      for (String mpi : results.mpis) {
        Round round = new Round(results, mpi, number);
        for (Map<String, Case> program : byProgram.values()) {
          List<Case> cases = new ArrayList<>(program.values());
          if (cases.get(0).isWholeProgram()) {
            round.runProgram(cases.get(0));
          } else {
            round.runCases(cases, timeBox(cases.size()));
          }
        }
        long seconds = (System.nanoTime() - start) / 1_000_000_000;
        System.err.printf("round %d on %s done after %d s%n", number, mpi, seconds);
      }
      // After every round, so that a run that is interrupted leaves its figures.
      Files.writeString(out.resolve("summary.md"), report.summary(number));
      Files.writeString(out.resolve("cases.md"), report.everyCase());
      if (suites.containsKey("calls")) {
        Files.writeString(out.resolve("sweep.svg"), new Plot(results, suites.get("calls")).svg());
      }
    }
    System.out.print(Files.readString(out.resolve("summary.md")));
    System.exit(results.failures.isEmpty() ? 0 : 1);
  }
}
