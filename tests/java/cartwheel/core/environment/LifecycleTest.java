package cartwheel.core.environment;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Plausible;
import cartwheel.core.fixtures.Threads;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import cartwheel.testing.Launch;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import mpi.CartComm;
import mpi.Comm;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Op;
import mpi.Prequest;
import mpi.UserFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Whole programs: before Init, after Finalize, and the ways in which a job ends early. */
class LifecycleTest {
  /** Goes through MPI's three phases. */
  static final class Phases {
    private static final Datatype CACHED_TYPE = MPI.DOUBLE;
    private static final Intracomm CACHED_WORLD = COMM_WORLD;
    private static final int CACHED_NOBODY = MPI.PROC_NULL;

    private static void checkNotRunning(Checks checks, String why) {
      checks.run(
          "what is always usable",
          () -> {
            assertTrue(MPI.getVersion().getVersion() >= 3);
            assertFalse(MPI.getLibVersion().isEmpty());
            assertEquals(1, MPI.slice(MPI.newIntBuffer(3), 2).capacity());
            assertTrue(new Op(new UserFunction() {}, true).isNull());
            assertFalse(CACHED_TYPE.isNull() || CACHED_WORLD.isNull() || MPI.SUM.isNull());
          });
      Set<String> allowed = Set.of("Init", "InitThread", "isInitialized", "isFinalized", "close");
      Map<Class<?>, Object> receivers = new LinkedHashMap<>();
      receivers.put(MPI.class, null);
      receivers.put(Comm.class, COMM_WORLD);
      receivers.put(Intracomm.class, COMM_WORLD);
      receivers.put(Datatype.class, MPI.INT);
      receivers.put(Group.class, MPI.GROUP_EMPTY);
      receivers.put(Info.class, MPI.INFO_ENV);
      receivers.put(Message.class, new Message());
      receivers.forEach(
          (type, receiver) -> {
            for (Method method : Plausible.methodsOf(type)) {
              boolean overridden = type == Comm.class && method.getReturnType() == Comm.class;
              if (!allowed.contains(method.getName()) && !overridden) {
                checks.run(
                    method,
                    () ->
                        assertError(
                            MPI.ERR_OTHER,
                            Plausible.callName(method),
                            () -> Plausible.invoke(method, receiver, Plausible.arguments(method)),
                            why));
              }
            }
          });
      checks.run("new Info", () -> assertThrows(MPIException.class, Info::new));
      checks.error(
          MPI.ERR_OTHER, "CartComm.createDims", () -> CartComm.createDims(4, new int[2]), why);
      checks.error(MPI.ERR_OTHER, "Intercomm.getParent", Intercomm::getParent, why);
    }

    public static void main(String[] args) throws Exception {
      try (Checks checks = new Checks()) {
        assertFalse(MPI.isInitialized() || MPI.isFinalized());
        checkNotRunning(checks, "Init");
        checks.error(MPI.ERR_ARG, "MPI.InitThread", () -> MPI.InitThread(args, 99));

        String[] returned = MPI.Init(args);
        assertNotSame(args, returned);
        assertArrayEquals(new String[] {"one", "two words"}, returned);
        assertTrue(MPI.isInitialized() && !MPI.isFinalized() && MPI.isThreadMain());
        assertEquals(MPI.THREAD_SINGLE, MPI.queryThread());
        checks.error(MPI.ERR_OTHER, "MPI.Init", () -> MPI.Init(args), "already");
        checks.error(
            MPI.ERR_OTHER,
            "MPI.InitThread",
            () -> MPI.InitThread(args, MPI.THREAD_SINGLE),
            "already");
        double[] ranks = {1};
        CACHED_WORLD.allReduce(ranks, 1, CACHED_TYPE, MPI.SUM);
        CACHED_WORLD.recv(ranks, 1, CACHED_TYPE, CACHED_NOBODY, 0);
        assertEquals(2, ranks[0]);

        CartComm grid = World.ring();
        Datatype type = MPI.INT.dup();
        Prequest request = grid.recvInit(new int[1], 1, MPI.INT, 0, 0);
        MPI.Finalize();
        assertTrue(MPI.isInitialized() && MPI.isFinalized());
        checkNotRunning(checks, "finalized");
        checks.error(MPI.ERR_OTHER, "MPI.Init", () -> MPI.Init(args), "finalized");
        checks.error(MPI.ERR_OTHER, "CartComm.shift", () -> grid.shift(0, 1), "finalized");
        checks.error(MPI.ERR_OTHER, "CartComm.getTopo", grid::getTopo, "finalized");
        checks.error(MPI.ERR_OTHER, "CartComm.getCoords", () -> grid.getCoords(0), "finalized");
        checks.error(MPI.ERR_OTHER, "Prequest.start", request::start, "finalized");
        checks.error(MPI.ERR_OTHER, "Comm.free", grid::free, "finalized");
        checks.error(MPI.ERR_OTHER, "Datatype.free", type::free, "finalized");
        checks.run(
            "toString", () -> assertFalse(List.of(grid, type, request).toString().isEmpty()));
      }
      System.out.println("all phases passed");
    }
  }

  @Test
  void callsBeforeInitAndAfterFinalizeThrow() {
    Launch.java(Phases.class, "one", "two words")
        .ranks(2)
        .run()
        .assertSuccess()
        .assertPrinted("all phases passed");
  }

  /** Leaves things undone that a careless program leaves undone. */
  static final class Careless {
    public static void main(String[] args) throws Exception {
      assertArrayEquals(new String[0], MPI.Init(null));
      COMM_WORLD.dup().iRecv(new int[1], 1, MPI.INT, 0, 0);
      MPI.attachBuffer(new byte[9 << 20]);
      int[] data = counting(0, 2 << 20);
      if (rank() == 0) {
        COMM_WORLD.bSend(data, data.length, MPI.INT, 1, 0);
        COMM_WORLD.iSend(data, data.length, MPI.INT, 1, 0);
      } else {
        Thread.sleep(200);
        for (int i = 0; i < 2; i++) {
          int[] received = new int[data.length];
          COMM_WORLD.recv(received, received.length, MPI.INT, 0, 0);
          assertArrayEquals(data, received);
        }
        System.out.println("both arrived");
      }
      MPI.Finalize();
    }
  }

  @Test
  void sendsThatNobodyWaitsForArriveEvenIfTheSenderFinalizesAtOnce() {
    // Without direct copies between processes, the receiver needs the sender's help.
    Launch.java(Careless.class)
        .ranks(2)
        .env("UCX_TLS", "self,posix")
        .run()
        .assertSuccess()
        .assertPrinted("both arrived");
  }

  /** Rank 1 ends in the way that the argument names, while rank 0 waits for it. */
  static final class Ending {
    public static void main(String[] args) throws Exception {
      assertEquals(MPI.THREAD_FUNNELED, MPI.InitThread(args, MPI.THREAD_FUNNELED));
      if (rank() == 1) {
        end(args[0]);
      }
      COMM_WORLD.barrier();
      System.out.println("survived");
      MPI.Finalize();
    }

    private static void end(String how) throws Exception {
      switch (how) {
        case "throw":
          new Thread(() -> new Semaphore(0).acquireUninterruptibly()).start();
          throw new IllegalStateException("nobody catches this");
        case "abort":
          Threads.start(
              () -> {
                Thread.sleep(200);
                COMM_WORLD.abort(42);
              });
          COMM_WORLD.recv(new int[1], 1, MPI.INT, 0, 0);
          break;
        case "fatal":
          COMM_WORLD.setErrhandler(MPI.ERRORS_ARE_FATAL);
          try {
            COMM_WORLD.send(ints(1), 1, MPI.INT, 99, 0);
          } catch (MPIException e) {
            System.out.println("caught " + e);
          }
          break;
        default:
          COMM_WORLD.setErrhandler(MPI.ERRORS_ABORT);
          COMM_WORLD.callErrhandler(MPI.ERR_OTHER);
      }
    }
  }

  private static Launch.Result end(String how) {
    Launch.Result result = Launch.java(Ending.class, how).ranks(2).run().assertFailure();
    assertFalse(result.output().contains("survived"), result::toString);
    return result;
  }

  @Test
  @Tag("no-jni-check")
  void anUncaughtExceptionEndsTheJobEvenIfOtherThreadsLive() {
    end("throw")
        .assertPrinted("ank 1")
        .assertPrinted("nobody catches this")
        .assertPrinted("Ending.end(");
  }

  @Test
  @Tag("no-jni-check")
  void abortWorksWhileAnotherThreadWaitsAndSetsTheExitCode() {
    assertEquals(42, end("abort").exitCode());
  }

  @Test
  @Tag("no-jni-check")
  void aProgramThatAsksForFatalErrorsStillGetsThem() {
    for (String how : List.of("fatal", "handler")) {
      Launch.Result result = end(how);
      assertFalse(result.output().contains("Exception in thread"), result::toString);
    }
  }
}
