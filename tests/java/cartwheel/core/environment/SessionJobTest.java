package cartwheel.core.environment;

import static cartwheel.core.environment.SessionTest.sum;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cartwheel.core.fixtures.Threads;
import cartwheel.testing.Launch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Session;
import mpi.Win;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Whole programs, with sessions before, during and after Init, or without it. */
@Tag("no-jni-check")
@Tag("matrix")
@SuppressWarnings("UnusedMethod") // The programs are found by name.
class SessionJobTest {
  private static final String PAUSES = "-Dcartwheel.finalize.pauses=true";

  private final List<DynamicTest> tests = new ArrayList<>();

  public static void main(String[] args) throws Exception {
    SessionJobTest.class.getDeclaredMethod(args[0]).invoke(null);
    System.out.println("came to the end");
  }

  /** Several of these mostly wait, so all start at once. */
  private void add(String program, Consumer<Launch.Result> check, String... jvmArgs) {
    Launch.Running started =
        Launch.java(SessionJobTest.class, program)
            .jvmArgs(jvmArgs)
            .ranks(program.startsWith("three") ? 3 : 2)
            .start();
    tests.add(
        dynamicTest(
            program + List.of(jvmArgs),
            () -> {
              try (Launch.Running job = started) {
                check.accept(job.finish());
              }
            }));
  }

  private static void assertClean(Launch.Result result) {
    result.assertSuccess().assertPrinted("came to the end");
    assertFalse(result.output().contains("Cartwheel"), result::toString);
  }

  @TestFactory
  List<DynamicTest> soundPrograms() {
    add("withoutInit", SessionJobTest::assertClean);
    add("aroundInit", SessionJobTest::assertClean);
    add("aroundInit", SessionJobTest::assertClean, "-Dcartwheel.watch=false");
    add("onlyAfterFinalize", SessionJobTest::assertClean, PAUSES);
    add("threeRanksWithThreadsInFinalize", SessionJobTest::assertClean);
    return tests;
  }

  @TestFactory
  List<DynamicTest> faultyPrograms() {
    add(
        "differentStrings",
        result ->
            result
                .assertFailure()
                .assertPrinted("Deadlock: 2 ranks")
                .assertPrintedLike(
                    "rank 1 in Intracomm.createFromGroup(*) at SessionJobTest.java:"));
    add(
        "waitsForAnEndedRank",
        result ->
            result
                .assertFailure()
                .assertPrinted("rank 1 at its exit\n")
                .assertPrintedLike(
                    "rank 0 in Comm.recv(source 1, tag 3, on a communicator from"
                        + " createFromGroup)"));
    add("disagreesAfterFinalize", result -> result.assertFailure().assertPrinted("Ranks disagree"));
    add("leavesAWindow", SessionJobTest::assertClean, PAUSES);
    add("onlyAfterFinalize", result -> result.assertFailure().assertPrinted("finalize.pauses"));
    add(
        "failsAfterFinalize",
        result -> assertEquals(3, result.assertPrinted("last words").exitCode()));
    return tests;
  }

  private static Intracomm everyone(Session session) throws MPIException {
    return Intracomm.createFromGroup(session.getGroup(Session.WORLD), "everyone");
  }

  private static void useASession() throws MPIException {
    try (Session session = new Session()) {
      assertEquals(2, sum(everyone(session), 1));
    }
  }

  private static void withoutInit() throws MPIException {
    try (Session session = new Session()) {
      assertEquals(MPI.THREAD_MULTIPLE, session.queryThread());
      assertFalse(MPI.isInitialized());
      assertError(MPI.ERR_OTHER, "Comm.getRank", COMM_WORLD::getRank, "MPI.Init");
      assertError(MPI.ERR_OTHER, "Comm.barrier", MPI.COMM_SELF::barrier, "MPI.Init");
      assertError(MPI.ERR_OTHER, "MPI.Finalize", MPI::Finalize, "MPI.Init");
      Intracomm ring = everyone(session).createCart(ints(2), new boolean[] {true}, false);
      assertEquals(1, sum(ring, ring.getRank()));
    }
    useASession();
    System.out.println("came to the end");
    System.exit(0);
  }

  /** Only rank 0 has a session open during Finalize, and has a message under way in it. */
  private static void aroundInit() throws MPIException {
    useASession();
    Session spanning = new Session();
    Intracomm own = Intracomm.createFromGroup(spanning.getGroup(Session.SELF), "own");
    assertEquals(MPI.THREAD_MULTIPLE, MPI.InitThread(null, MPI.THREAD_MULTIPLE));
    int rank = COMM_WORLD.getRank();
    Intracomm ofWorld = COMM_WORLD.dup();
    Request wildcard = COMM_WORLD.iRecv(new int[1], 1, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
    useASession();
    COMM_WORLD.send(ints(1), 1, MPI.INT, rank, 8);
    assertEquals(8, wildcard.waitStatus().getTag());
    if (rank == 0) {
      own.bSend(ints(5), 1, MPI.INT, 0, 0);
    } else {
      spanning.close();
    }
    MPI.Finalize();

    assertTrue(MPI.isFinalized());
    try (Session session = new Session()) {
      assertError(MPI.ERR_OTHER, "Comm.getRank", COMM_WORLD::getRank, "finalized");
      assertError(MPI.ERR_OTHER, "Comm.barrier", ofWorld::barrier, "finalized");
      assertError(MPI.ERR_OTHER, "MPI.Init", () -> MPI.Init(null), "finalized");
      assertError(MPI.ERR_OTHER, "MPI.Finalize", MPI::Finalize, "finalized");
      assertEquals(2, sum(everyone(session), 1));
    }
    if (rank == 0) {
      int[] got = {0};
      own.recv(got, 1, MPI.INT, 0, 0);
      assertEquals(5, got[0]);
    }
  }

  private static void onlyAfterFinalize() throws MPIException {
    MPI.Init(null);
    MPI.Finalize();
    useASession();
    useASession();
  }

  /**
   * For longer than a proof takes, ranks 0 and 1 each have one thread in Finalize, and another that
   * waits for what the other rank sends afterwards.
   */
  private static void threeRanksWithThreadsInFinalize() throws Exception {
    try (Session session = new Session()) {
      Intracomm comm = everyone(session);
      int peer = 1 - comm.getRank();
      MPI.Init(null);
      if (peer < 0) {
        Thread.sleep(4000);
        MPI.Finalize();
        return;
      }
      int[] got = {0};
      Threads.Task receive = Threads.start(() -> comm.recv(got, 1, MPI.INT, peer, 0));
      MPI.Finalize();
      comm.send(ints(9), 1, MPI.INT, peer, 0);
      receive.run();
      assertEquals(9, got[0]);
    }
  }

  private static void differentStrings() throws MPIException {
    try (Session session = new Session()) {
      int rank = session.getGroup(Session.WORLD).getRank();
      Intracomm.createFromGroup(session.getGroup(Session.WORLD), "rank " + rank);
    }
  }

  private static void waitsForAnEndedRank() throws MPIException {
    useASession();
    MPI.Init(null);
    MPI.Finalize();
    try (Session session = new Session()) {
      Intracomm comm = everyone(session);
      if (comm.getRank() == 0) {
        comm.recv(new int[1], 1, MPI.INT, 1, 3);
      }
    }
  }

  private static void disagreesAfterFinalize() throws MPIException {
    useASession();
    MPI.Init(null);
    MPI.Finalize();
    try (Session session = new Session()) {
      Intracomm comm = everyone(session);
      comm.allReduce(ints(1), 1, MPI.INT, comm.getRank() == 0 ? MPI.SUM : MPI.MAX);
    }
  }

  private static void leavesAWindow() throws MPIException {
    MPI.Init(null);
    new Win(MPI.newIntBuffer(2), 2, 1, MPI.INFO_NULL, COMM_WORLD).fence(0);
    MPI.Finalize();
    assertError(MPI.ERR_UNSUPPORTED_OPERATION, "new Session", Session::new, "window");
  }

  private static void failsAfterFinalize() throws Exception {
    useASession();
    MPI.Init(null);
    int rank = COMM_WORLD.getRank();
    MPI.Finalize();
    if (rank == 0) {
      Thread.sleep(500);
      System.out.println("last words");
    }
    System.exit(3);
  }
}
