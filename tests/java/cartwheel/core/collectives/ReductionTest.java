package cartwheel.core.collectives;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.core.fixtures.World.size;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.Case;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.Shapes;
import cartwheel.core.fixtures.Sums;
import cartwheel.core.fixtures.Sweep;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.junit.MpiTest;

/** Every form of reduction, with SUM on predefined types and a Java sum on a type with gaps. */
class ReductionTest {
  private interface Body {
    void run(Case c, Op sum, boolean inPlace) throws MPIException;
  }

  private static void sweep(Body body) throws MPIException {
    List<Shape> shapes = Shapes.numbers();
    shapes.add(Shapes.gapped());
    Sweep.over(
        shapes,
        c -> {
          try (Op inJava = Sums.inJava(c.shape)) {
            Op sum = c.shape.isPredefined() && c.number % 5 != 0 ? MPI.SUM : inJava;
            body.run(c, sum, false);
            body.run(c, sum, true);
          }
        });
  }

  private static Memory input(Case c, int items) throws MPIException {
    return c.memory(items).fill(Sums.of(c, rank(), rank() + 1, 0, items));
  }

  @MpiTest(ranks = 3)
  void reduce() throws Exception {
    sweep(
        (c, sum, inPlace) -> {
          int root = c.root(size());
          Memory in = input(c, c.count);
          Memory out = inPlace ? in : c.memory();
          if (inPlace) {
            c.on(COMM_WORLD).reduce(in.buffer, c.count, c.type, sum, root);
          } else {
            c.on(COMM_WORLD).reduce(in.buffer, out.buffer, c.count, c.type, sum, root);
          }
          if (rank() == root) {
            out.expect(0, Sums.of(c, 0, size()));
          }
        });
  }

  @MpiTest(ranks = 3)
  void allReduce() throws Exception {
    sweep(
        (c, sum, inPlace) -> {
          Memory in = input(c, c.count);
          Memory out = inPlace ? in : c.memory();
          if (inPlace) {
            c.on(COMM_WORLD).allReduce(in.buffer, c.count, c.type, sum);
          } else {
            c.on(COMM_WORLD).allReduce(in.buffer, out.buffer, c.count, c.type, sum);
          }
          out.expect(0, Sums.of(c, 0, size()));
        });
  }

  @MpiTest(ranks = 3)
  void scan() throws Exception {
    sweep(
        (c, sum, inPlace) -> {
          Memory in = input(c, c.count);
          Memory out = inPlace ? in : c.memory();
          if (inPlace) {
            c.on(COMM_WORLD).scan(in.buffer, c.count, c.type, sum);
          } else {
            c.on(COMM_WORLD).scan(in.buffer, out.buffer, c.count, c.type, sum);
          }
          out.expect(0, Sums.of(c, 0, rank() + 1));
        });
  }

  @MpiTest(ranks = 3)
  void exScanLeavesRankZeroUntouched() throws Exception {
    sweep(
        (c, sum, inPlace) -> {
          Memory in = input(c, c.count);
          Memory out = inPlace ? in : c.memory();
          if (inPlace) {
            c.on(COMM_WORLD).exScan(in.buffer, c.count, c.type, sum);
          } else {
            c.on(COMM_WORLD).exScan(in.buffer, out.buffer, c.count, c.type, sum);
          }
          if (rank() > 0) {
            out.expect(0, Sums.of(c, 0, rank()));
          }
        });
  }

  @MpiTest(ranks = 3)
  void reduceScatterBlock() throws Exception {
    sweep(
        (c, sum, inPlace) -> {
          Memory in = input(c, c.count * size());
          Memory out = inPlace ? in : c.memory();
          if (inPlace) {
            c.on(COMM_WORLD).reduceScatterBlock(in.buffer, c.count, c.type, sum);
            in.allowAnything(c.count, c.count * (size() - 1));
          } else {
            c.on(COMM_WORLD).reduceScatterBlock(in.buffer, out.buffer, c.count, c.type, sum);
          }
          out.expect(0, Sums.of(c, 0, size(), c.count * rank(), c.count));
        });
  }

  @MpiTest(ranks = 3)
  void reduceScatter() throws Exception {
    sweep(
        (c, sum, inPlace) -> {
          int[] counts = IntStream.range(0, size()).map(c::countOf).toArray();
          int total = Arrays.stream(counts).sum();
          int mine = counts[rank()];
          Memory in = input(c, total);
          Memory out = inPlace ? in : c.memory(mine);
          if (inPlace) {
            c.on(COMM_WORLD).reduceScatter(in.buffer, counts, c.type, sum);
            in.allowAnything(mine, total - mine);
          } else {
            c.on(COMM_WORLD).reduceScatter(in.buffer, out.buffer, counts, c.type, sum);
          }
          out.expect(0, Sums.of(c, 0, size(), Arrays.stream(counts, 0, rank()).sum(), mine));
        });
  }

  @MpiTest(ranks = 1)
  void reduceLocal() throws Exception {
    sweep(
        (c, sum, sameBuffer) -> {
          Memory inOut = c.memory().fill(Sums.of(c, 0, 1));
          Memory in = sameBuffer ? inOut : c.memory().fill(Sums.of(c, 1, 2));
          Comm.reduceLocal(in.buffer, inOut.buffer, c.count, c.type, sum);
          inOut.expect(0, sameBuffer ? Sums.of(c, 1, 2) : Sums.of(c, 0, 2));
        });
  }

  @MpiTest(ranks = 3)
  void aNullSendBufferMeansInPlace() throws Exception {
    int[] all = {1};
    COMM_WORLD.allReduce(null, all, 1, MPI.INT, MPI.SUM);
    assertEquals(3, all[0]);

    int[] atRoot = {2};
    COMM_WORLD.reduce(rank() == 0 ? null : ints(2), atRoot, 1, MPI.INT, MPI.SUM, 0);
    assertEquals(rank() == 0 ? 6 : 2, atRoot[0]);

    int[] inclusive = {5};
    int[] exclusive = {5};
    COMM_WORLD.scan(null, inclusive, 1, MPI.INT, MPI.SUM);
    COMM_WORLD.exScan(null, exclusive, 1, MPI.INT, MPI.SUM);
    assertEquals(5 * (rank() + 1), inclusive[0]);
    assertEquals(5 * Math.max(rank(), 1), exclusive[0]);

    int[] block = {1, 2, 3};
    int[] share = {1, 2, 3};
    COMM_WORLD.reduceScatterBlock(null, block, 1, MPI.INT, MPI.SUM);
    COMM_WORLD.reduceScatter(null, share, ints(1, 1, 1), MPI.INT, MPI.SUM);
    assertEquals(3 * (rank() + 1), block[0]);
    assertEquals(3 * (rank() + 1), share[0]);
  }
}
