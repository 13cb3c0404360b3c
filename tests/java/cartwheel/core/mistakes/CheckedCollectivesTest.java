package cartwheel.core.mistakes;

import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import mpi.CartComm;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.junit.MpiTest;

/** The setting that makes ranks compare their arguments before each blocking collective. */
class CheckedCollectivesTest {
  private static final String CHECKING = "-Dcartwheel.check.collectives=true";

  @MpiTest(ranks = 3, jvmArgs = CHECKING)
  void aMismatchOnOneRankThrowsOnAll() throws Exception {
    Intracomm world = COMM_WORLD;
    int odd = rank() == 2 ? 1 : 0;
    int[] in = filled(9, 1);
    int[] out = new int[9];
    int[] places = {0, 3, 6};
    int[] ones = {1, 1, 1};
    int[] lastDiffers = {1, 1, 1 + odd};
    int[] firstDiffers = {1 + odd, 1, 1};
    int different = MPI.ERR_NOT_SAME;
    try (Checks checks = new Checks()) {
      checks.error(
          different,
          odd == 1 ? "Comm.barrier" : "Comm.bcast",
          odd == 1 ? world::barrier : () -> world.bcast(out, 1, MPI.INT, 0));
      checks.error(different, "Comm.bcast", () -> world.bcast(out, 1, MPI.INT, odd), "root");
      checks.error(different, "Comm.bcast", () -> world.bcast(out, 1 + odd, MPI.INT, 0));
      checks.error(
          different, "Comm.reduce", () -> world.reduce(in, out, 1, MPI.INT, MPI.SUM, odd), "root");
      checks.error(
          different,
          "Comm.allReduce",
          () -> world.allReduce(in, out, 1, MPI.INT, odd == 1 ? MPI.MAX : MPI.SUM),
          "MAX",
          "SUM");
      checks.error(
          different, "Comm.allReduce", () -> world.allReduce(in, out, 1 + odd, MPI.INT, MPI.SUM));
      checks.error(
          different,
          "Comm.allReduce",
          () -> world.allReduce(new byte[4], 1, odd == 1 ? MPI.FLOAT : MPI.INT, MPI.SUM));
      checks.error(
          different, "Intracomm.scan", () -> world.scan(in, out, 1 + odd, MPI.INT, MPI.SUM));
      checks.error(
          different, "Comm.gather", () -> world.gather(in, 1 + odd, MPI.INT, out, 1, MPI.INT, 0));
      checks.error(
          different, "Comm.scatter", () -> world.scatter(in, 1, MPI.INT, out, 1 + odd, MPI.INT, 0));
      checks.error(
          different,
          "Comm.gatherv",
          () -> world.gatherv(in, 1 + odd, MPI.INT, out, ones, places, MPI.INT, 0));
      checks.error(
          different,
          "Comm.scatterv",
          () -> world.scatterv(in, ones, places, MPI.INT, out, 1 + odd, MPI.INT, 0));
      checks.error(
          different,
          "Comm.allGather",
          () -> world.allGather(in, 1 + odd, MPI.INT, out, 1 + odd, MPI.INT));
      checks.error(
          different,
          "Comm.allGatherv",
          () -> world.allGatherv(in, 1 + odd, MPI.INT, out, lastDiffers, places, MPI.INT));
      checks.error(
          different,
          "Comm.allToAll",
          () -> world.allToAll(in, 1 + odd, MPI.INT, out, 1 + odd, MPI.INT));
      checks.error(
          different,
          "Comm.allToAllv",
          () -> world.allToAllv(in, firstDiffers, places, MPI.INT, out, ones, places, MPI.INT));
      checks.error(
          different,
          "Comm.reduceScatter",
          () -> world.reduceScatter(in, out, ints(1 + odd, 2 - odd, 1), MPI.INT, MPI.SUM));
    }
    assertArrayEquals(new int[9], out);
    World.assertUsable(world);
  }

  @MpiTest(ranks = 3, jvmArgs = CHECKING)
  void callsThatMatchStillWork() throws Exception {
    int rank = rank();
    int[] counts = {1, 2, 3};
    int[] places = {0, 1, 3};
    int[] all = new int[6];
    int[] mine = filled(rank + 1, rank);
    COMM_WORLD.gatherv(mine, mine.length, MPI.INT, all, counts, places, MPI.INT, 1);
    try (Shape whole = Shape.of(Element.INT).contiguous(6)) {
      COMM_WORLD.bcast(all, rank == 1 ? 1 : 6, rank == 1 ? whole.type : MPI.INT, 1);
    }
    assertArrayEquals(ints(0, 1, 1, 2, 2, 2), all);
    COMM_WORLD.allGatherv(all, counts, places, MPI.INT);
    COMM_WORLD.gather(all, 1, MPI.INT, 0);
    COMM_WORLD.scatter(all, 1, MPI.INT, 0);
    int[] received = new int[9];
    COMM_WORLD.allToAllv(
        all, counts, places, MPI.INT, received, filled(3, rank + 1), ints(0, 3, 6), MPI.INT);
    assertEquals(rank == 0 ? 0 : 2 - rank % 2, received[6]);

    try (Intercomm inter = World.halves(1);
        CartComm line = COMM_WORLD.createCart(ints(3), new boolean[1], false)) {
      int[] value = {rank + 5};
      inter.bcast(value, 1, MPI.INT, rank == 0 ? MPI.ROOT : 0);
      assertEquals(5, value[0]);
      int[] others = new int[2];
      inter.allGather(ints(rank), 1, MPI.INT, others, 1, MPI.INT);
      assertArrayEquals(rank == 0 ? ints(1, 2) : ints(0, 0), others);
      int[] beside = {-1, -1};
      line.neighborAllGather(ints(rank), 1, MPI.INT, beside, 1, MPI.INT);
      assertArrayEquals(ints(rank - 1, rank == 2 ? -1 : rank + 1), beside);
    }
  }
}
