package cartwheel.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.TestExecutionResult.Status.ABORTED;
import static org.junit.platform.engine.TestExecutionResult.Status.FAILED;
import static org.junit.platform.engine.TestExecutionResult.Status.SUCCESSFUL;

import cartwheel.testing.Launch;
import cartwheel.testing.ProcessTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Proves that an MPI test can fail, in each way, and that the tests after it are not harmed. */
@Tag("no-jni-check")
class FailureTest {
  private static final String PID_FOLDER = "test.pid.folder";

  @TempDir static Path pidFolder;
  private static Suite suite;

  @BeforeAll
  static void runSpecimens() {
    System.setProperty(PID_FOLDER, pidFolder.toString());
    suite = Suite.run(Specimens.class, Map.of());
  }

  @Test
  void oneRankFailsWhileTheOtherWaits() {
    suite.assertEnded(
        "failsOnOneRank",
        FAILED,
        "rank 1 of 2 failed",
        "expected: <0> but was: <1>",
        "Specimens.failsOnOneRank(FailureTest.java:");
  }

  @Test
  void exceptionThatCannotBeSerialisedKeepsItsTrace() {
    suite.assertEnded(
        "throwsUnserialisable",
        FAILED,
        "rank 0 of 2 failed",
        "rank 1 of 2 failed",
        "Unserialisable",
        "Specimens.throwsUnserialisable(FailureTest.java:");
  }

  @Test
  void hangShowsWhereEachRankStood() {
    String report = suite.assertEnded("hangs", FAILED, "within 2 s", "rank 0 stood at");
    List<String> ranks = List.of(report.split("rank 1 stood at"));
    assertTrue(ranks.get(0).contains("Specimens.hangs("), report);
    assertTrue(ranks.get(0).contains(".recv("), report);
    assertTrue(ranks.get(1).contains(".sleep"), report);
  }

  @Test
  void crashFailsTheTest() {
    suite.assertEnded("crashes", FAILED, "rank 1 of 2 died", "SIGSEGV");
  }

  @Test
  void exitWithStatusZeroFailsTheTest() {
    suite.assertEnded("exits", FAILED, " of 2 died", "Deadlock: ", "rank 0 at its exit");
  }

  @Test
  void assumptionSkips() {
    suite.assertEnded("assumesOnAllRanks", ABORTED, "not today");
    suite.assertEnded("assumesOnOneRank", ABORTED, "not on this rank");
  }

  @Test
  void jobIsSharedUntilSomethingGoesWrong() throws IOException {
    suite.assertEnded("passes", SUCCESSFUL);
    assertEquals(pids("passes"), pids("assumesOnAllRanks"));
    assertEquals(pids("passes"), pids("failsOnOneRank"));
    assertNotEquals(pids("passes"), pids("leavesAMessage"));
  }

  @Test
  void strayMessageDoesNotReachTheNextTest() {
    suite.assertEnded("leavesAMessage", SUCCESSFUL);
    suite.assertEnded("findsNoMessage", SUCCESSFUL);
  }

  @Test
  void noProcessIsLeft() throws IOException {
    for (String test : List.of("failsOnOneRank", "hangs", "crashes", "exits", "passesLast")) {
      assertEquals(2, pids(test).size(), test);
      for (long pid : pids(test)) {
        assertFalse(ProcessHandle.of(pid).filter(ProcessTree::isRunning).isPresent(), test);
      }
    }
    suite.assertEnded("passesLast", SUCCESSFUL);
    suite.assertEnded("JUnit Jupiter", SUCCESSFUL);
  }

  @Test
  void noProcessOutlivesAKilledBuild(@TempDir Path temporary) throws Exception {
    Launch build =
        Launch.java(Suite.class, Stuck.class.getName())
            .jvmArgs("-Djava.io.tmpdir=" + temporary, "-D" + PID_FOLDER + "=" + pidFolder)
            .env(
                "CARTWHEEL_JUNIT_LAUNCHER",
                Objects.requireNonNull(System.getProperty("cartwheel.junit.launcher")));
    try (Launch.Running running = build.start()) {
      while (!Files.exists(pidFolder.resolve("sleeps")) && running.process().isAlive()) {
        Thread.sleep(50);
      }
      assertTrue(running.descendants().size() >= 2, running::output);
      running.process().destroyForcibly();
      assertEquals(List.of(), running.finish().leftovers());
    }
  }

  @Test
  void jobThatCannotStartSaysWhy() {
    Suite.run(Stuck.class, Map.of("cartwheel.junit.launcher", "no-such-mpirun"))
        .assertEnded("sleeps", FAILED, "no-such-mpirun", "cartwheel.junit.launcher");
    Suite.run(Stuck.class, Map.of("cartwheel.junit.jvm.args", "-XX:+NoSuchOption"))
        .assertEnded("sleeps", FAILED, "did not start", "NoSuchOption");
  }

  @Test
  void warningFromTheJniCheckFailsTheTest() {
    Path library = pidFolder.resolve("libcareless.so");
    String include = System.getProperty("java.home") + "/include";
    Launch.command(
            "cc",
            "-shared",
            "-fPIC",
            "-I" + include,
            "-I" + include + "/linux",
            "tests/c/careless.c",
            "-o",
            library.toString())
        .run()
        .assertSuccess();
    Suite.run(Careless.class, Map.of())
        .assertEnded("misusesJni", FAILED, "-Xcheck:jni warned", "without checking exceptions");
  }

  private static List<Long> pids(String test) throws IOException {
    return Files.readAllLines(pidFolder.resolve(test)).stream()
        .map(Long::valueOf)
        .sorted()
        .collect(Collectors.toList());
  }

  private static void recordPid(String test) throws IOException {
    Files.writeString(
        Path.of(System.getProperty(PID_FOLDER), test),
        ProcessHandle.current().pid() + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  @Tag(Suite.SPECIMEN)
  @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
  static class Specimens {
    private int rank;

    @BeforeEach
    void start(TestInfo test) throws IOException, MPIException {
      rank = MPI.COMM_WORLD.getRank();
      recordPid(test.getTestMethod().orElseThrow().getName());
      MPI.COMM_WORLD.barrier();
    }

    /** A failing rank never gets past this while the other waits for a message. */
    @AfterEach
    void meet() throws MPIException {
      MPI.COMM_WORLD.barrier();
    }

    private static void waitForever() throws MPIException {
      MPI.COMM_WORLD.recv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, 99);
    }

    @Order(1)
    @MpiTest(ranks = 2)
    void passes() throws MPIException {
      assertEquals(2, MPI.COMM_WORLD.getSize());
    }

    @Order(2)
    @MpiTest(ranks = 2)
    void assumesOnAllRanks() {
      assumeTrue(false, "not today");
    }

    @Order(3)
    @MpiTest(ranks = 2, timeoutSeconds = 3600)
    void failsOnOneRank() throws MPIException {
      assertEquals(0, rank);
      waitForever();
    }

    @Order(4)
    @MpiTest(ranks = 2)
    void leavesAMessage() throws MPIException {
      if (rank == 0) {
        MPI.COMM_WORLD.send(new int[1], 1, MPI.INT, 1, 0);
      }
    }

    @Order(5)
    @MpiTest(ranks = 2)
    void findsNoMessage() throws MPIException {
      assertNull(MPI.COMM_WORLD.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG));
    }

    @Order(6)
    @MpiTest(ranks = 2, timeoutSeconds = 2)
    void hangs() throws Exception {
      if (rank == 0) {
        waitForever();
      }
      Thread.sleep(Long.MAX_VALUE);
    }

    @Order(7)
    @MpiTest(
        ranks = 2,
        jvmArgs = {"-XX:ErrorFile=/dev/null", "-XX:-CreateCoredumpOnCrash"})
    void crashes() throws Exception {
      if (rank == 1) {
        new ProcessBuilder("/bin/sh", "-c", "kill -SEGV " + ProcessHandle.current().pid()).start();
      }
      waitForever();
    }

    @Order(8)
    @MpiTest(ranks = 2)
    void exits() {
      if (rank == 0) {
        Runtime.getRuntime().halt(0);
      }
    }

    @Order(9)
    @MpiTest(ranks = 2)
    void throwsUnserialisable() {
      throw new Unserialisable();
    }

    @Order(10)
    @MpiTest(ranks = 2, timeoutSeconds = 3600)
    void assumesOnOneRank() throws MPIException {
      assumeTrue(rank == 0, "not on this rank");
      waitForever();
    }

    @Order(11)
    @MpiTest(ranks = 2)
    void passesLast() throws MPIException {
      assertEquals(2, MPI.COMM_WORLD.getSize());
    }
  }

  @SuppressWarnings("serial")
  static final class Unserialisable extends RuntimeException {
    final Object field = new Object();
  }

  @Tag(Suite.SPECIMEN)
  static class Stuck {
    @MpiTest(ranks = 1)
    void sleeps() throws IOException, InterruptedException {
      recordPid("sleeps");
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  @Tag(Suite.SPECIMEN)
  static class Careless {
    @MpiTest(ranks = 1, jvmArgs = "-Xcheck:jni")
    @SuppressWarnings("restricted")
    void misusesJni() {
      System.load(Path.of(System.getProperty(PID_FOLDER), "libcareless.so").toString());
    }
  }
}
