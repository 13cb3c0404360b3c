package cartwheel.mpj;

import static cartwheel.mpj.World.assertMistake;
import static cartwheel.mpj.World.range;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Launch;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;

/** Whole programs under a plain {@code mpirun}, or by themselves. */
class LifecycleTest {
  @Test
  void constantsHaveTheValuesThatOldClassFilesHold() throws ReflectiveOperationException {
    String[] names = {
      "ANY_SOURCE",
      "ANY_TAG",
      "UNDEFINED",
      "PROC_NULL",
      "HOST",
      "IDENT",
      "SIMILAR",
      "UNEQUAL",
      "CONGRUENT"
    };
    int[] values = {-2, -2, -1, -1, 0, 0, 1, 2, 3};
    for (int i = 0; i < names.length; i++) {
      assertEquals(values[i], MPI.class.getField(names[i]).getInt(null), names[i]);
    }
    assertFalse(MPI.Initialized());
  }

  @Test
  void clockHasFractionsOfASecond() throws InterruptedException {
    long start = System.nanoTime();
    double before = MPI.Wtime();
    Thread.sleep(5);
    double elapsed = MPI.Wtime() - before;
    assertTrue(
        elapsed > 0.004 && elapsed <= (System.nanoTime() - start) * 1e-9 + 1e-6, "" + elapsed);
  }

  static final class Sessions {
    private static final Datatype EARLY = Datatype.Vector(2, 1, 2, MPI.INT);

    public static void main(String[] args) {
      Intracomm world = MPI.COMM_WORLD;
      assertMistake("Comm.Rank", world::Rank, "call MPI.Init first");
      for (int session = 0; session < 2; session++) {
        assertArrayEquals(new String[] {"0", "2", "smpdev"}, MPI.Init(args));
        assertTrue(MPI.Initialized());
        int[] data = range(10 * world.Rank(), 3);
        world.Bcast(data, 0, 1, EARLY, 1);
        assertEquals(12, data[2]);
        MPI.Finalize();
        assertFalse(MPI.Initialized());
        assertMistake("Intracomm.Barrier", world::Barrier, "finalized");
      }
      System.out.println("rank " + world.Rank() + " of " + world.Size() + " " + (MPI.Wtime() != 0));

      // No Finalize follows, and rank 1 gets this message after rank 0's main has returned.
      MPI.Init(null);
      int[][] rows = {range(0, 100_000)};
      if (world.Rank() == 0) {
        world.Isend(rows, 0, 1, MPI.OBJECT, 1, 1);
        world.Irecv(rows, 0, 1, MPI.OBJECT, 1, 2);
      } else {
        world.Recv(rows, 0, 1, MPI.OBJECT, 0, 1);
        System.out.println("last " + rows[0][99_999]);
        listen(() -> world.Recv(new int[1], 0, 1, MPI.INT, 0, 4));
        listen(() -> world.Recv(new Object[1], 0, 1, MPI.OBJECT, 0, 5));
        listen(() -> world.Irecv(new int[1], 0, 1, MPI.INT, 0, 6).Wait());
        world.Irecv(new int[1], 0, 1, MPI.INT, 0, 3);
      }
    }
  }

  /** Returns once a daemon thread is inside a call that never ends. */
  private static void listen(Runnable call) {
    Thread listener = new Thread(call);
    listener.setDaemon(true);
    listener.start();
    StackTraceElement[] stack;
    do {
      stack = listener.getStackTrace();
    } while (stack.length == 0
        || !stack[0].getMethodName().matches("(probe|matchMessage|complete)0"));
  }

  @Test
  void initMayFollowFinalizeAndFinalizeMayBeLeftOut() {
    Launch.Result result =
        Launch.java(Sessions.class, "0", "2", "smpdev").ranks(2).run().assertSuccess();
    assertEquals(
        Set.of("rank 0 of 2 true", "rank 1 of 2 true", "last 99999"), Set.copyOf(result.lines()));
  }

  static final class Mistakes {
    public static void main(String[] args) {
      MPI.Init(args);
      Intracomm world = MPI.COMM_WORLD;
      int other = 1 - world.Rank();
      switch (args[0]) {
        case "unreceived":
          world.Isend(new int[1][100_000], 0, 1, MPI.OBJECT, other, -4);
          world.Isend(new int[100_000], 0, 100_000, MPI.INT, other, 6);
          break;
        case "deadlock":
          Intracomm both = world.Create(world.Group());
          if (other == 1) both.Recv(new Object[1], 0, 1, MPI.OBJECT, other, -4);
          else world.Irecv(new int[1], 0, 1, MPI.INT, MPI.ANY_SOURCE, 6).Wait();
          break;
        case "mismatch":
          if (other == 1) world.Bcast(new Object[1], 0, 1, MPI.OBJECT, 0);
          world.Allreduce(new int[1], 0, new int[1], 0, 1, MPI.INT, MPI.SUM);
          break;
        case "fatal":
          MPI.Errorhandler_set(MPI.ERRORS_ARE_FATAL);
          assertThrows(MPIException.class, () -> world.Send(new int[1], 0, 2, MPI.INT, other, 0));
          break;
        default:
          if (other == 1) throw new IllegalStateException("a bug of the program's");
          world.Barrier();
      }
      MPI.Finalize();
    }
  }

  private static Launch.Result run(String mistake) {
    return Launch.java(Mistakes.class, mistake).ranks(2).run();
  }

  @Test
  void uncaughtExceptionEndsTheJob() {
    run("throw").assertFailure().assertPrinted("a bug of the program's");
  }

  @Test
  void fatalHandlerEndsTheJob() {
    run("fatal")
        .assertFailure()
        .assertPrinted("fatal error handler")
        .assertPrinted("Comm.Send: count 2");
  }

  @Test
  void pendingSendsEndNormally() {
    Launch.Result result =
        run("unreceived").assertSuccess().assertPrinted("with tag -4 from rank 0");
    assertEquals(4, result.lines().size(), "one notice for each message, and none for its chunks");
  }

  @Test
  void deadlockIsReportedInThisSpelling() {
    run("deadlock")
        .assertFailure()
        .assertPrinted(
            "rank 0 in Comm.Recv(source 1, tag -4, on a communicator from Create) at"
                + " LifecycleTest.java:")
        .assertPrinted("rank 1 in Request.Wait(source ANY_SOURCE, tag 6) at LifecycleTest.java:");
  }

  @Test
  void differentCollectivesAreReportedInThisSpelling() {
    run("mismatch")
        .assertFailure()
        .assertPrinted("collective number 1 on COMM_WORLD")
        .assertPrinted("rank 0 called Bcast(")
        .assertPrinted("rank 1 called Allreduce(SUM, 4 bytes of INT)");
  }

  static final class Filtered {
    public static void main(String[] args) {
      MPI.Init(args);
      Object[] got = new Object[1];
      for (Object sent : List.of(new ArrayList<>(), new double[50_000], new double[99], 5)) {
        MPI.COMM_WORLD.Send(new Object[] {sent}, 0, 1, MPI.OBJECT, 0, 0);
      }
      for (int i = 0; i < 2; i++) {
        assertMistake(
            "Comm.Recv", () -> MPI.COMM_WORLD.Recv(got, 0, 1, MPI.OBJECT, 0, 0), "REJECTED");
      }
      MPI.COMM_WORLD.Recv(got, 0, 1, MPI.OBJECT, 0, 0);
      assertArrayEquals(new double[99], (double[]) got[0]);
      MPI.COMM_WORLD.Recv(got, 0, 1, MPI.OBJECT, 0, 0);
      assertEquals(5, got[0]);
    }
  }

  @Test
  void objectsAndRowsPassThroughTheJvmsFilter() {
    Launch.java(Filtered.class)
        .jvmArgs("-Djdk.serialFilter=maxarray=100;!java.util.ArrayList")
        .ranks(1)
        .run()
        .assertSuccess();
  }
}
