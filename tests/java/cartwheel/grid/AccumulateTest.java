package cartwheel.grid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BinaryOperator;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.grid.Block;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;

class AccumulateTest {
  static void accumulateRandomFields(Halo halo, Random random) throws MPIException {
    for (Op op : new Op[] {MPI.SUM, MPI.MIN, MPI.MAX}) {
      Pattern pattern = new Pattern(halo, random.nextInt(100_000));
      Pattern second = new Pattern(halo, random.nextInt(100_000));
      Field field = pattern.fill(Field.random(random, Trials.type(random), halo.length()));
      int form = random.nextInt(3);
      if (form == 0) {
        halo.accumulate(field.data, op);
      } else if (form == 1) {
        halo.accumulateBegin(field.data, op);
        pattern.assertUnchanged(field);
        halo.accumulateEnd();
      } else {
        Field other = second.fill(Field.random(random, Trials.type(random), halo.length()));
        halo.accumulate(new Object[] {other.data, field.data}, op);
        assertAccumulated(halo, second, other, op);
      }
      assertAccumulated(halo, pattern, field, op);
    }
  }

  /** Goes through the ghosts of every rank, and combines those that stand for this rank's cells. */
  private static void assertAccumulated(Halo halo, Pattern pattern, Field field, Op op)
      throws MPIException {
    BinaryOperator<Long> extreme = op.equals(MPI.MIN) ? Math::min : Math::max;
    BinaryOperator<Long> combine = op.equals(MPI.SUM) ? Long::sum : extreme;
    Grid grid = halo.grid();
    Map<Integer, Long> arriving = new HashMap<>();
    for (int each = 0; each < grid.comm().getSize(); each++) {
      int rank = each;
      Block block = grid.block(rank);
      pattern.forEach(
          block,
          (cell, value) -> {
            if (pattern.isLiveGhost(block, cell)) {
              long ghost = field.narrow(pattern.stale(rank, cell, value));
              arriving.merge(pattern.position(cell, value), ghost, combine);
            }
          });
    }
    pattern.assertHolds(
        field,
        (cell, value) -> {
          if (!grid.block().contains(cell)) {
            return pattern.stale(grid.rank(), cell, value);
          }
          int position = pattern.position(cell, value);
          return arriving.merge(position, field.narrow(pattern.valueAt(position)), combine);
        });
  }

  @MpiTest(ranks = 6)
  void ghostsAreCombinedIntoTheirOwners() throws Exception {
    Trials.onEveryRankCount(15, AccumulateTest::accumulateRandomFields);
  }

  @MpiTest(ranks = 6)
  void sumsRepeatBitForBitWhoeverIsLate() throws MPIException {
    try (Grid grid = Grid.builder(3, 2).periodic(true, true).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.BOX, 50);
      double[] terms =
          new Random(grid.rank()).doubles(halo.length(), -20, 20).map(Math::sinh).toArray();
      double[] first = terms.clone();
      halo.accumulate(first, MPI.SUM);
      for (int late = 0; late < 6; late++) {
        double[] again = terms.clone();
        LockSupport.parkNanos(grid.rank() == late ? 10_000_000 : 0);
        halo.accumulate(again, MPI.SUM);
        assertArrayEquals(first, again);
      }
    }
  }

  @MpiTest(ranks = 2)
  void arithmeticIsJavas() throws MPIException {
    try (Grid grid = Grid.builder(4).periodic(true).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.STAR);
      double[] doubles = {Double.NaN, 0.0, 1, -0.0};
      halo.accumulate(doubles, MPI.MIN);
      assertEquals("[NaN, -0.0, NaN, -0.0]", Arrays.toString(doubles));
      byte[] bytes = {-1, -2, 1, -1};
      halo.accumulate(bytes, MPI.MAX);
      assertArrayEquals(new byte[] {-1, -1, 1, -1}, bytes);
      long[] longs = {1, 1L << 60, Long.MAX_VALUE, 1};
      halo.accumulate(longs, MPI.SUM);
      assertArrayEquals(new long[] {1, (1L << 60) + 1, Long.MIN_VALUE, 1}, longs);
    }
  }
}
