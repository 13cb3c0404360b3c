import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One run of a program in C and in Java on one MPI. They take turns, case by case. */
final class Round {
  /** The compiler finishes before the program goes on, so it never runs beside a timed batch. */
  private static final List<String> COMPILE_EARLY =
      List.of("-Xbatch", "-XX:CompileThresholdScaling=0.25");

  private static final long MILLISECOND = 1_000_000;

  private final Results results;
  private final String mpi;
  private final List<String> sides = new ArrayList<>(Results.SIDES);
  private final Map<String, Job> jobs = new HashMap<>();

  Round(Results results, String mpi, int number) {
    this.results = results;
    this.mpi = mpi;
    if (number % 2 == 0) {
      Collections.reverse(sides);
    }
  }

  private Job start(String side, Case c, boolean isWorker)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(Bench.lines("launcher." + mpi));
    if (side.equals(Results.C)) {
      command.add(String.join("/", System.getProperty("out"), mpi, c.twin.replace(".c", "")));
    } else {
      command.addAll(Bench.lines(side));
      command.addAll(isWorker ? COMPILE_EARLY : List.of());
      command.add(c.javaClass);
    }
    return new Job(command, isWorker);
  }

  /** Runs a whole program, whose sides must all print the same checksum. */
  void runProgram(Case c) throws InterruptedException {
    Map<String, Double> own = new HashMap<>();
    Map<String, Double> fromLaunch = new HashMap<>();
    Map<String, String> checksums = new HashMap<>();
    try {
      for (String side : sides) {
        long launch = System.nanoTime();
        try (Job job = start(side, c, false)) {
          own.put(side, Double.valueOf(job.read("time")));
          fromLaunch.put(side, (double) (System.nanoTime() - launch));
          checksums.put(side, job.read("checksum"));
        }
      }
      if (checksums.values().stream().distinct().count() > 1) {
        throw new IOException("the answers differ: " + checksums);
      }
      results.add(mpi, c.name(), own);
      results.add(mpi, c.name() + Results.FROM_LAUNCH, fromLaunch);
    } catch (IOException e) {
      results.fail(mpi, c.name(), e.getMessage());
    }
  }

  /** Runs the cases of one worker, each for about {@code timeBox} nanoseconds. */
  void runCases(List<Case> cases, long timeBox) throws IOException, InterruptedException {
    // The second thread stays once it exists, so its cases come last.
    for (boolean threads : new boolean[] {false, true}) {
      Map<String, List<Case>> byCall =
          cases.stream()
              .filter(c -> c.memory.equals("threads") == threads)
              .collect(Collectors.groupingBy(c -> c.call, LinkedHashMap::new, Collectors.toList()));
      for (List<Case> ofCall : byCall.values()) {
        ofCall.sort((a, b) -> Integer.compare(a.bytes, b.bytes));
        runCall(ofCall, timeBox);
      }
    }
    closeJobs();
  }

  private void runCall(List<Case> cases, long timeBox) throws IOException, InterruptedException {
    // The compiler should have seen every path, or a larger size would throw its code away.
    for (Case c : cases) {
      if (c.bytes > 0 && c.bytes <= 1 << 20) {
        for (String side : Results.SIDES.subList(1, sides.size())) {
          time(side, c, 0, MILLISECOND / 4);
        }
      }
    }
    Map<String, Double> times = new HashMap<>();
    int previousSize = -1;
    for (Case c : cases) {
      long warmUp = c.bytes <= 1 << 10 ? 100 * MILLISECOND : c.bytes <= 1 << 20 ? timeBox : 0;
      for (String side : sides) {
        // C has one kind of memory, so one turn serves all of Java's.
        if (!side.equals(Results.C) || c.bytes != previousSize) {
          times.put(side, time(side, c, warmUp, timeBox));
        }
      }
      previousSize = c.bytes;
      results.add(mpi, c.name(), times);
    }
  }

  /** A failure is noted and gives NaN, and the next case gets a new job. */
  private double time(String side, Case c, long warmUp, long timeBox)
      throws IOException, InterruptedException {
    if (!jobs.containsKey(side)) {
      jobs.put(side, start(side, c, true));
    }
    try {
      return jobs.get(side).time(c, warmUp, timeBox);
    } catch (IOException e) {
      results.fail(mpi, c.name(), side + ": " + e.getMessage());
      jobs.remove(side).close();
      return Double.NaN;
    }
  }

  private void closeJobs() throws IOException {
    for (Job job : jobs.values()) {
      job.close();
    }
    jobs.clear();
  }
}
