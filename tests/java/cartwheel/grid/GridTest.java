package cartwheel.grid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.CartParms;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;

class GridTest {
  @MpiTest(ranks = 6)
  void describesItsBlocks() throws MPIException {
    try (Grid grid = Grid.builder(11, 7).periodic(true, false).build(MPI.COMM_WORLD)) {
      assertEquals("grid of 11x7 cells on 3x2 ranks", grid.toString());
      assertEquals("[0, 4) x [0, 4)", grid.block(0).toString());
      assertEquals("[8, 11) x [4, 7)", grid.block(5).toString());
      assertEquals(grid.block(grid.rank()), grid.block());
      assertEquals(grid.block(grid.rank()).hashCode(), grid.block().hashCode());
      assertEquals(grid.rank(), grid.owner(grid.end(0) - 1, grid.start(1)));
      assertEquals(5, grid.owner(-1, 6));
      assertThrows(IndexOutOfBoundsException.class, () -> grid.owner(0, 7));
      assertThrows(IllegalArgumentException.class, () -> grid.owner(0));
      assertThrows(IndexOutOfBoundsException.class, () -> grid.block(6));

      CartParms topology = grid.comm().getTopo();
      assertEquals("3 2", topology.getDim(0) + " " + topology.getDim(1));
      assertEquals("true false", topology.getPeriod(0) + " " + topology.getPeriod(1));
      assertEquals(grid.owner(grid.end(0), grid.start(1)), grid.comm().shift(0, 1).getRankDest());
    }
  }

  @MpiTest(ranks = 4)
  void theProcessGridIsChosenOrFixed() throws MPIException {
    Grid.Builder builder = Grid.builder(4096, 64, 32).reorder(false);
    int[][] asked = {{0, 0, 0}, {0, 2, 0}, {1, 0, 0}, {1, 1, 4}};
    int[][] expected = {{4, 1, 1}, {2, 2, 1}, {1, 4, 1}, {1, 1, 4}};
    for (int i = 0; i < asked.length; i++) {
      try (Grid grid = builder.processes(asked[i]).build(MPI.COMM_WORLD)) {
        assertArrayEquals(expected[i], IntStream.range(0, 3).map(grid::processes).toArray());
        assertEquals(MPI.COMM_WORLD.getRank(), grid.rank());
      }
    }
  }

  @MpiTest(ranks = 6)
  void indicesFollowTheStridesAndFillTheField() throws Exception {
    Trials.onEveryRankCount(
        5,
        (halo, random) -> {
          Grid grid = halo.grid();
          int[] next = {0};
          new Pattern(halo, 0)
              .forEach(
                  grid.block(),
                  (cell, value) -> {
                    int byStrides = value;
                    for (int axis = 0; axis < cell.length; axis++) {
                      byStrides +=
                          (cell[axis] - grid.start(axis) + halo.width(axis)) * halo.stride(axis);
                    }
                    assertEquals(next[0]++, byStrides);
                    assertEquals(byStrides, fixedArityIndex(halo, cell) + value);
                  });
          assertEquals(halo.length(), next[0]);
        });
  }

  @MpiTest(ranks = 4)
  void aStencilIsPlainIndexArithmetic() throws MPIException {
    try (Grid grid = Grid.builder(9, 7).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.STAR);
      double[] u = new double[halo.length()];
      double[] laplacian = new double[halo.length()];
      new Pattern(halo, 0)
          .forEach(
              grid.block(), (at, value) -> u[halo.index(at)] = at[0] * at[0] + 2.0 * at[1] * at[1]);
      int down = halo.stride(0);
      for (int i = grid.start(0); i < grid.end(0); i++) {
        int first = halo.index(i, grid.start(1));
        int last = halo.index(i, grid.end(1) - 1);
        for (int c = first; c <= last; c++) {
          laplacian[c] = u[c - down] + u[c + down] + u[c - 1] + u[c + 1] - 4 * u[c];
        }
      }
      assertEquals(grid.block().cells(), Arrays.stream(laplacian).filter(it -> it == 6).count());
    }
  }

  private static int fixedArityIndex(Halo halo, int[] cell) {
    if (cell.length == 1) {
      return halo.index(cell[0]);
    } else if (cell.length == 2) {
      return halo.index(cell[0], cell[1]);
    }
    return cell.length == 3 ? halo.index(cell[0], cell[1], cell[2]) : halo.index(cell);
  }

  @MpiTest(ranks = 4)
  void anIndexOutsideTheGhostsThrows() throws MPIException {
    try (Grid grid = Grid.builder(8, 8).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      int i = grid.start(0);
      for (int j :
          new int[] {grid.start(1) - 2, grid.end(1) + 1, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
        Exception outside = assertThrows(IndexOutOfBoundsException.class, () -> halo.index(i, j));
        assertTrue(
            outside.toString().contains("coordinate " + j + " on axis 1"), outside::toString);
      }
      assertThrows(IllegalArgumentException.class, () -> halo.index(i));
      assertThrows(IllegalArgumentException.class, () -> halo.index(i, i, i));
    }
  }

  @MpiTest(ranks = 6)
  void gatherAndScatterMoveOwnedCellsOnly() throws Exception {
    Trials.onEveryRankCount(
        8,
        (halo, random) -> {
          Grid grid = halo.grid();
          int root = random.nextInt(grid.comm().getSize());
          int length =
              IntStream.range(0, grid.axes())
                  .map(grid::size)
                  .reduce(halo.values(), (a, b) -> a * b);
          Pattern pattern = new Pattern(halo, 3);
          Field field = pattern.fill(Field.random(random, Trials.type(random), halo.length()));
          Field whole = Field.random(random, field.type, length);
          halo.gather(field.data, grid.rank() == root ? whole.data : null, root);
          pattern.assertUnchanged(field);
          for (int position = 0; grid.rank() == root && position < length; position++) {
            assertEquals(whole.narrow(pattern.valueAt(position)), whole.get(position));
          }
          Pattern earlier = new Pattern(halo, 4);
          halo.scatter(grid.rank() == root ? whole.data : null, earlier.fill(field).data, root);
          pattern.assertOwnedOver(earlier, field);
        });
  }

  @MpiTest(ranks = 1)
  void closingGivesBackEveryCommunicator() throws MPIException {
    assumeTrue(MPI.getLibVersion().contains("MPICH"), "only MPICH runs out after 2,048");
    for (int round = 0; round < 2100; round++) {
      Grid grid = Grid.builder(4).build(MPI.COMM_WORLD);
      grid.halo(1, Stencil.STAR);
      grid.close();
      assertTrue(grid.comm().isNull());
    }
  }
}
