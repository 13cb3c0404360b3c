package cartwheel.tasks;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.tasks.TaskPool;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that start with a plain {@code MPI.Init}. */
@Tag("no-jni-check")
class WholeJobsTest {
  @TempDir Path folder;

  private static void assertMersenne(int ranks) {
    List<String> known =
        IntStream.of(2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521, 607)
            .mapToObj(p -> "2^" + p + " - 1 is prime")
            .collect(toList());
    assertEquals(known, Launch.java("Mersenne", "620").ranks(ranks).run().assertSuccess().lines());
  }

  @Test
  void theExampleFindsTheKnownPrimes() {
    assertMersenne(2);
  }

  @Tag("heavy")
  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 5, 6, 7})
  void theExampleGivesTheSameOnAnyNumberOfRanks(int ranks) {
    assertMersenne(ranks);
  }

  /** Logs each run of a task, and kills rank 0 in the middle of the first attempt. */
  static final class Killed {
    static final int TASKS = 40;

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      String log = args[0] + "/log";
      boolean isFirst = !Files.exists(Path.of(log));
      TaskPool.run(
          MPI.COMM_WORLD,
          Path.of(args[0], "journal"),
          pool -> {
            int[] seen = {0};
            pool.mapUnordered(Pools.range(TASKS), x -> logged(log, x))
                .forEach(
                    result -> {
                      System.out.println("result " + result);
                      if (isFirst && ++seen[0] == TASKS / 2) {
                        ProcessHandle self = ProcessHandle.current();
                        kill(self.pid());
                      }
                    });
          });
      MPI.Finalize();
    }

    private static void kill(long pid) {
      try {
        new ProcessBuilder("sh", "-c", "kill -KILL " + pid).start().waitFor();
      } catch (IOException | InterruptedException e) {
        throw new AssertionError(e);
      }
    }

    /** The result differs from run to run, so it shows which run has made it. */
    private static String logged(String log, int input) throws Exception {
      Thread.sleep(6);
      Files.writeString(
          Path.of(log), input + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      return input + " at " + System.nanoTime();
    }
  }

  @Test
  void aKilledRunResumesOnOtherRanks() throws IOException {
    Launch.Result killed =
        Launch.java(Killed.class, folder.toString()).ranks(3).run().assertFailure();
    Launch.Result resumed =
        Launch.java(Killed.class, folder.toString()).ranks(1).run().assertSuccess();
    List<String> before =
        killed.lines().stream().filter(line -> line.startsWith("result ")).collect(toList());
    assertFalse(before.isEmpty(), killed::toString);
    assertTrue(resumed.lines().containsAll(before), resumed::toString);
    assertEquals(
        Pools.range(Killed.TASKS),
        resumed.lines().stream()
            .map(line -> Integer.valueOf(line.split(" ", -1)[1]))
            .sorted()
            .collect(toList()));
    List<String> runs = Files.readAllLines(folder.resolve("log"));
    before.forEach(
        line -> assertEquals(1, Collections.frequency(runs, line.split(" ", -1)[1]), line));
    assertTrue(
        runs.size() <= Killed.TASKS + 2, "each of two workers may have had one in hand: " + runs);
  }

  /** Has one task done, and waits for a file in the second. */
  static final class Slow {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      String release = args[0];
      TaskPool.run(
          MPI.COMM_WORLD,
          pool ->
              System.out.println(pool.map(Pools.range(2), x -> x == 0 || Pools.await(release))));
      MPI.Finalize();
    }
  }

  private void assertShowsProgress(Launch launch, String release, String shown) throws IOException {
    try (Launch.Running job = launch.start()) {
      job.awaitOutput(shown + "1 of 2 tasks (50%) in 0:").awaitOutput(" left");
      Pools.raise(release);
      job.finish().assertSuccess().assertPrinted("[true, true]");
    }
  }

  @Test
  void longWorkShowsItsProgressOnTheLaunchersTerminal() throws IOException {
    String release = Pools.signal(folder);
    String job =
        Launch.java(Slow.class, release).ranks(2).commandLine().stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(joining(" "));
    assertShowsProgress(
        Launch.command("script", "-qefc", job, "/dev/null").env("SHELL", "/bin/sh"), release, "\r");
  }

  @Tag("heavy")
  @Test
  void aLogGetsProgressIfItIsAskedFor() throws IOException {
    String release = Pools.signal(folder);
    assertShowsProgress(
        Launch.java(Slow.class, release).jvmArgs("-Dcartwheel.progress=always").ranks(2),
        release,
        "");
  }

  /** Idles in every way for longer than a deadlock takes to be reported. */
  static final class Idle {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      TaskPool.run(
          MPI.COMM_WORLD,
          pool -> {
            Thread.sleep(6000);
            pool.submit(
                    () -> {
                      Thread.sleep(6000);
                      return null;
                    })
                .get();
          });
      MPI.Finalize();
    }
  }

  @Tag("heavy")
  @Test
  void idlingBringsNoReportAndAPipeGetsNoProgress() {
    Launch job = Launch.java(Idle.class).jvmArgs("-Dcartwheel.wait.warning=3").ranks(3);
    assertEquals("", job.run().assertSuccess().output());
  }
}
