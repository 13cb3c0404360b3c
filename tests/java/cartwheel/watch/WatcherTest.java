package cartwheel.watch;

import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cartwheel.testing.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpi.MPI;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A wrong program is told what is wrong, and a right one is left alone. */
@Tag("no-jni-check")
@Tag("matrix")
class WatcherTest {
  @TestFactory
  List<DynamicTest> aDeadlockEndsTheJobWithAReport() {
    return Scenario.tests(
        Deadlocks.values(), result -> assertEquals(List.of(), result.assertFailure().leftovers()));
  }

  @TestFactory
  List<DynamicTest> ranksThatDisagreeEndTheJobWithAReport() {
    return Scenario.tests(
        Disagreements.values(), result -> result.assertFailure().assertPrinted("Ranks disagree: "));
  }

  @TestFactory
  List<DynamicTest> aProgramThatCanGoOnDoes() {
    return Scenario.tests(
        SoundPrograms.values(),
        result -> {
          for (String line : result.assertSuccess().lines()) {
            boolean isWarning = line.contains("WARN") || line.contains("Cartwheel");
            boolean isOfUnreceivedMessage = line.matches(".*(never received|was not matched).*");
            assertFalse(isWarning && !isOfUnreceivedMessage, result::toString);
          }
        });
  }

  /** Rank 1 sends once the file that the argument names exists. */
  static final class WaitsForAFile {
    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      int rank = COMM_WORLD.getRank();
      System.out.println("rank " + rank + " is process " + ProcessHandle.current().pid());
      while (rank == 1 && !Files.exists(Path.of(args[0]))) {
        Thread.sleep(50);
      }
      COMM_WORLD.sendRecv(new int[1], 1, MPI.INT, 1 - rank, 4, new int[1], 1, MPI.INT, 1 - rank, 4);
      MPI.Finalize();
    }
  }

  @Test
  void aLongWaitIsReportedOnceAndOnRequestAndAStoppedRankIsWaitedFor(@TempDir Path folder)
      throws Exception {
    Path signal = folder.resolve("go");
    Launch launch =
        Launch.java(WaitsForAFile.class, signal.toString())
            .ranks(2)
            .jvmArgs("-Dcartwheel.wait.warning=2");
    try (Launch.Running job = launch.start()) {
      job.awaitOutput("the job goes on");
      String[] processes = {processOf(job, 0), processOf(job, 1)};
      kill("-USR1", processes[1]);
      job.awaitOutput("rank 1 is not waiting for another rank");
      // As a debugger would, with the waiting rank's message under way.
      kill("-STOP", processes[0]);
      Files.createFile(signal);
      Thread.sleep(2500);
      kill("-USR1", processes[1]);
      job.awaitOutput("in MPI.Finalize()");
      kill("-CONT", processes[0]);

      Launch.Result result = job.finish().assertSuccess();
      result.assertPrintedLike(
          "rank 0 has waited * s in Comm.sendRecv(source 1, tag 4) at WatcherTest.java:");
      assertEquals(
          1,
          result.lines().stream().filter(line -> line.contains("goes on")).count(),
          result::toString);
    }
  }

  private static String processOf(Launch.Running job, int rank) {
    String start = "rank " + rank + " is process ";
    return job.awaitOutput(start).output().replaceFirst("(?s).*" + start + "(\\d+).*", "$1");
  }

  private static void kill(String signal, String process) {
    Launch.command("sh", "-c", "kill " + signal + " " + process).run().assertSuccess();
  }
}
