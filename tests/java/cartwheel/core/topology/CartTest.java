package cartwheel.core.topology;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertContains;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongToIntFunction;
import mpi.CartComm;
import mpi.CartParms;
import mpi.MPI;
import mpi.MPIException;
import mpi.ShiftParms;
import mpi.junit.MpiTest;

/** Cartesian communicators. */
class CartTest {
  /** Three periodic rows of two columns with open ends. */
  private static CartComm grid() throws MPIException {
    return COMM_WORLD.createCart(ints(3, 2), new boolean[] {true, false}, false);
  }

  @MpiTest(ranks = 6)
  void ranksAndCoordinatesAreInRowMajorOrder() throws Exception {
    try (CartComm grid = grid()) {
      assertEquals(MPI.CART, grid.getTopology());
      assertEquals(MPI.UNDEFINED, COMM_WORLD.getTopology());
      CartParms topo = grid.getTopo();
      assertEquals(List.of(2, 3, 2), List.of(topo.getDimCount(), topo.getDim(0), topo.getDim(1)));
      assertEquals(List.of(true, false), List.of(topo.getPeriod(0), topo.getPeriod(1)));
      assertEquals(List.of(rank() / 2, rank() % 2), List.of(topo.getCoord(0), topo.getCoord(1)));
      assertThrows(IndexOutOfBoundsException.class, () -> topo.getDim(2));
      assertContains(topo.toString(), "[3, 2]");
      for (int rank = 0; rank < 6; rank++) {
        assertArrayEquals(ints(rank / 2, rank % 2), grid.getCoords(rank));
        assertEquals(rank, grid.getRank(ints(rank / 2, rank % 2)));
      }
      assertEquals(5, grid.getRank(ints(-1, 1)));
      assertEquals(2, grid.getRank(ints(7, 0, 99)));
      assertEquals(2, grid.getRank(ints(Integer.MIN_VALUE, 0)));
      grid.getCoords(1)[1] = 9;
      assertArrayEquals(ints(0, 1), grid.getCoords(1));
    }
  }

  @MpiTest(ranks = 6)
  void shiftWrapsOnPeriodicAxesAndGivesProcNullAtOpenEdges() throws Exception {
    int row = rank() / 2;
    int column = rank() % 2;
    LongToIntFunction down = by -> 2 * Math.floorMod(row + by, 3) + column;
    LongToIntFunction right =
        by -> column + by == 0 || column + by == 1 ? (int) (2L * row + column + by) : MPI.PROC_NULL;
    try (CartComm grid = grid()) {
      for (int by : ints(0, 1, -1, 2, -7, Integer.MAX_VALUE, Integer.MIN_VALUE)) {
        for (int axis = 0; axis < 2; axis++) {
          LongToIntFunction model = axis == 0 ? down : right;
          ShiftParms shift = grid.shift(axis, by);
          assertEquals(model.applyAsInt(by), shift.getRankDest(), "by " + by);
          assertEquals(model.applyAsInt(-(long) by), shift.getRankSource(), "by " + by);
        }
      }
      ShiftParms shift = grid.shift(1, 1);
      assertFalse(shift.toString().contains("@"));
      int[] ghost = {100};
      grid.sendRecv(
          ints(rank()),
          1,
          MPI.INT,
          shift.getRankDest(),
          0,
          ghost,
          1,
          MPI.INT,
          shift.getRankSource(),
          0);
      assertEquals(column == 0 ? 100 : rank() - 1, ghost[0]);
    }
  }

  @MpiTest(ranks = 6)
  void subKeepsTheChosenAxes() throws Exception {
    try (CartComm grid = grid();
        CartComm column = grid.sub(new boolean[] {true, false});
        CartComm row = grid.sub(new boolean[] {false, true, rank() == 0});
        CartComm point = grid.sub(new boolean[] {false, false, true, true})) {
      assertEquals(
          List.of(3, rank() / 2, true),
          List.of(column.getSize(), column.getRank(), column.getTopo().getPeriod(0)));
      assertEquals(
          List.of(2, rank() % 2, false),
          List.of(row.getSize(), row.getRank(), row.getTopo().getPeriod(0)));
      int[] sum = {rank()};
      column.allReduce(sum, 1, MPI.INT, MPI.SUM);
      assertEquals(6 + 3 * (rank() % 2), sum[0]);
      assertEquals(
          List.of(1, 0, 0),
          List.of(point.getSize(), point.getTopo().getDimCount(), point.getRank(new int[0])));
      assertArrayEquals(new int[0], point.getCoords(0));
      assertError(MPI.ERR_DIMS, "CartComm.shift", () -> point.shift(0, 1));
    }
  }

  @MpiTest(ranks = 6)
  void ranksOutsideASmallerGridGetANullCommunicator() throws Exception {
    try (CartComm grid = grid();
        CartComm square = COMM_WORLD.createCart(ints(2, 2), new boolean[4], false);
        CartComm reordered = COMM_WORLD.createCart(ints(1, 6, 1), new boolean[3], true);
        CartComm point = COMM_WORLD.createCart(new int[0], new boolean[0], false)) {
      assertEquals(rank() >= 4, square.isNull());
      assertEquals(rank() >= 1, point.isNull());
      assertEquals(reordered.getRank(), reordered.getTopo().getCoord(1));
      assertEquals(rank() < 4 ? rank() : MPI.UNDEFINED, grid.map(ints(2, 2), new boolean[4]));
    }
  }

  @MpiTest(ranks = 6)
  void mistakesThrowAndTheGridLivesOn() throws Exception {
    try (Checks checks = new Checks();
        CartComm grid = grid()) {
      for (int axis : ints(-1, 2, Integer.MAX_VALUE)) {
        checks.error(
            MPI.ERR_DIMS, "CartComm.shift", () -> grid.shift(axis, 1), "direction " + axis);
      }
      for (int rank : ints(-1, -2, 6, Integer.MAX_VALUE)) {
        checks.error(
            MPI.ERR_RANK, "CartComm.getCoords", () -> grid.getCoords(rank), "rank " + rank);
      }
      for (int[] coords : Arrays.asList(null, ints(0), ints(0, 2), ints(0, -1))) {
        checks.error(MPI.ERR_ARG, "CartComm.getRank", () -> grid.getRank(coords), "coord");
      }
      for (boolean[] flags : Arrays.asList(null, new boolean[1])) {
        checks.error(MPI.ERR_ARG, "CartComm.sub", () -> grid.sub(flags), "remainDims");
        checks.error(MPI.ERR_ARG, "CartComm.map", () -> grid.map(ints(3, 2), flags), "periods");
        checks.error(
            MPI.ERR_ARG,
            "Intracomm.createCart",
            () -> grid.createCart(ints(3, 2), flags, false),
            "periods");
      }
      for (int[] dims : List.of(ints(4, 2), ints(65536, 65536))) {
        checks.error(MPI.ERR_ARG, "CartComm.map", () -> grid.map(dims, new boolean[2]), "larger");
        checks.error(
            MPI.ERR_ARG,
            "Intracomm.createCart",
            () -> grid.createCart(dims, new boolean[2], false),
            "larger");
      }
      for (int[] dims : List.of(ints(0, 2), ints(-2, -3))) {
        checks.error(MPI.ERR_DIMS, "CartComm.map", () -> grid.map(dims, new boolean[2]));
        checks.error(
            MPI.ERR_DIMS,
            "Intracomm.createCart",
            () -> grid.createCart(dims, new boolean[2], false));
      }
      checks.error(MPI.ERR_ARG, "CartComm.map", () -> grid.map(null, new boolean[2]), "dims");
      checks.error(
          MPI.ERR_ARG,
          "Intracomm.createCart",
          () -> grid.createCart(null, new boolean[2], false),
          "dims");
      World.assertUsable(grid);
    }
  }
}
