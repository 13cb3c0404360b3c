package cartwheel.windows;

import static cartwheel.testing.MpiAssertions.assertError;
import static cartwheel.windows.Ring.direct;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.List;
import mpi.Datatype;
import mpi.File;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Win;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What takes a job of its own: settings, several hosts, and the end of the job. */
@Tag("no-jni-check")
class JobTest {
  @MpiTest(ranks = 2, jvmArgs = "-Dcartwheel.check.collectives=true")
  void theCheckOfCollectivesCoversWindows() throws Exception {
    Intracomm world = MPI.COMM_WORLD;
    boolean first = world.getRank() == 0;
    int flavor = first ? Win.FLAVOR_PRIVATE : Win.FLAVOR_SHARED;
    assertError(
        MPI.ERR_NOT_SAME,
        "new Win",
        () -> new Win(1, 1, MPI.INFO_NULL, world, null, flavor),
        "allocated",
        "shared");
    try (Ring ring = new Ring(Flavor.CREATED, world, 4)) {
      Win win = ring.win;
      assertError(MPI.ERR_NOT_SAME, "Win.fence", () -> win.fence(first ? 0 : MPI.MODE_NOPRECEDE));
      win.fence(0);
      if (first) {
        assertError(MPI.ERR_NOT_SAME, "Win.fence", () -> win.fence(0), "barrier");
        assertError(MPI.ERR_NOT_SAME, "Win.free", win::free, "fence");
      } else {
        assertError(MPI.ERR_NOT_SAME, "Comm.barrier", world::barrier, "fence");
        assertError(MPI.ERR_NOT_SAME, "Win.fence", () -> win.fence(0), "free");
      }
      win.put(direct(3), 1, MPI.INT, ring.next, 0, 1, MPI.INT);
      win.fence(0);
      assertEquals(3, ring.ints(1)[0]);
    }
  }

  @Test
  void aFatalHandlerEndsTheJob() {
    Launch.Result result = Launch.java(Program.class, "fatal").ranks(2).run();
    result.assertFailure().assertPrinted("MPI_ERR_RMA_SYNC");
    assertFalse(result.output().contains("caught"), result.output());
  }

  @Test
  void finalizeCleansUpInAnyEpochAndAViewOutlivesIt(@TempDir Path folder) {
    Launch.Result result =
        Launch.java(Program.class, "unfreed", folder + "/data").ranks(2).run().assertSuccess();
    assertEquals(List.of("read 5", "read 5"), result.lines());
    assertArrayEquals(new String[0], folder.toFile().list());
  }

  @Test
  void ranksOnSeveralHostsAllocateButDoNotShare() {
    assumeTrue(InstalledMpi.underTest().isMpich(), "only MPICH can split one host into several");
    Launch.java(Program.class, "hosts")
        .ranks(2)
        .env("MPIR_CVAR_NOLOCAL", "1")
        .run()
        .assertSuccess()
        .assertPrinted("read 6");
  }

  @Test
  void anAccumulateIsRefusedOnlyWhereCGetsItWrong() {
    Launch.Result inJava = Launch.java(Program.class, "faults").ranks(2).run().assertSuccess();
    inJava.assertPrinted("MAX" + verdictOf("collective/compares_unsigned_as_signed.c"));
    inJava.assertPrinted("LAND" + verdictOf("window/rdma_ignores_logical_ops.c"));
    inJava.assertPrinted("MINLOC" + verdictOf("window/rdma_garbles_short_int.c"));
  }

  private static String verdictOf(String reproducer) {
    Path source = Path.of("crates/engine/src/quirks/reproducers", reproducer);
    Path program = InstalledMpi.underTest().compileC(source);
    Launch.Result inC = Launch.command(program.toString()).ranks(2).run();
    if (inC.exitCode() == 0) {
      return " is right";
    }
    inC.assertPrinted("fault: ");
    return " is refused";
  }

  /** Does what its argument names. */
  static final class Program {
    private Program() {}

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      Intracomm world = MPI.COMM_WORLD;
      Ring ring = new Ring(Flavor.PRIVATE, world, 4);
      ByteBuffer view = ring.memory.putInt(0, 5);
      if (args[0].equals("hosts")) {
        assertError(MPI.ERR_RMA_SHARED, "new Win", () -> new Ring(Flavor.SHARED, world, 4));
        ring.fenced(() -> ring.win.put(direct(6), 1, MPI.INT, ring.next, 0, 1, MPI.INT));
        ring.close();
        DynamicTest.checkTargets();
      } else if (args[0].equals("unfreed")) {
        leaveEachEpochOpen(args[1]);
      } else if (args[0].equals("faults")) {
        report("MAX", MPI.MAX, MPI.BYTE, new int[] {1}, direct(255), 255);
        report("LAND", MPI.LAND, MPI.INT, new int[] {6}, direct(-3), 1);
        report(
            "MINLOC", MPI.MINLOC, MPI.SHORT_INT, new int[] {4, -1}, direct(2, 1 << 20), 2, 1 << 20);
        ring.close();
      } else if (args[0].equals("fatal")) {
        failWhileTheOtherCloses(ring);
      }
      MPI.Finalize();
      System.out.println("read " + view.getInt(0));
    }

    private static void leaveEachEpochOpen(String path) throws Exception {
      int amode = MPI.MODE_CREATE | MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE;
      new File(MPI.COMM_WORLD, path, amode).writeShared(new int[1], 1, MPI.INT);
      for (Flavor flavor : Flavor.values()) {
        Ring fenced = new Ring(flavor, MPI.COMM_WORLD, 4);
        Ring locked = new Ring(flavor, MPI.COMM_WORLD, 4);
        Ring posted = new Ring(flavor, MPI.COMM_WORLD, 4);
        Ring started = new Ring(flavor, MPI.COMM_WORLD, 4);
        new Ring(flavor, MPI.COMM_SELF, 4).win.lockAll(0);
        fenced.win.fence(0);
        posted.win.post(posted.only(posted.next), 0);
        started.win.post(started.only(started.next), 0);
        started.win.start(started.only(started.next), 0);
        if (fenced.rank == 0) {
          fenced.win.put(direct(1), 1, MPI.INT, 1, fenced.at(0), 1, MPI.INT);
          locked.win.lock(MPI.LOCK_EXCLUSIVE, 1, 0);
          locked.win.rGet(new int[1], 1, MPI.INT, 1, locked.at(0), 1, MPI.INT);
        }
      }
    }

    private static void report(
        String name, Op op, Datatype type, int[] held, IntBuffer in, int... expected)
        throws Exception {
      try (Ring ring = new Ring(Flavor.CREATED, MPI.COMM_WORLD, 8)) {
        ring.fill(held);
        ring.fenced(() -> ring.win.accumulate(in, 1, type, ring.next, 0, 1, type, op));
        assertArrayEquals(expected, ring.ints(expected.length));
        System.out.println(name + " is right");
      } catch (MPIException e) {
        assertEquals(MPI.ERR_UNSUPPORTED_OPERATION, e.getErrorClass(), e.getMessage());
        System.out.println(name + " is refused");
      }
    }

    private static void failWhileTheOtherCloses(Ring ring) throws Exception {
      ring.win.setErrhandler(MPI.ERRORS_ARE_FATAL);
      ring.comm.barrier();
      if (ring.rank == 0) {
        ring.close();
      }
      Thread.sleep(2000);
      try {
        ring.win.unlockAll();
      } catch (MPIException e) {
        System.out.println("caught " + e);
      }
    }
  }
}
