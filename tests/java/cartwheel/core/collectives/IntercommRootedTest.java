package cartwheel.core.collectives;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import cartwheel.core.fixtures.Calls;
import cartwheel.core.fixtures.Case;
import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Layout;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.Shapes;
import cartwheel.core.fixtures.Sums;
import cartwheel.core.fixtures.Sweep;
import cartwheel.core.fixtures.World;
import java.util.List;
import mpi.Datatype;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

/** Collectives with a root, and reductions, between a group of two ranks and a group of one. */
class IntercommRootedTest {
  /** One rank's part in a collective whose root is a given rank of the world. */
  private static final class Part {
    final int rank;
    final int peers;
    final int root;
    final boolean isRoot;
    final boolean isLeaf;

    Part(Intercomm comm, int worldRoot) throws MPIException {
      rank = comm.getRank();
      peers = comm.getRemoteSize();
      isRoot = rank() == worldRoot;
      isLeaf = (rank() < 2) != (worldRoot < 2);
      root = isLeaf ? worldRoot % 2 : isRoot ? MPI.ROOT : MPI.PROC_NULL;
    }
  }

  private interface Body {
    void run(Case c, Calls calls, Part part) throws MPIException;
  }

  private static void sweep(List<Shape> shapes, Body body) throws MPIException {
    try (Intercomm comm = World.halves(2)) {
      Sweep.over(shapes, c -> body.run(c, c.on(comm), new Part(comm, c.root(3))));
    }
  }

  @MpiTest(ranks = 3)
  void bcast() throws Exception {
    sweep(
        Shapes.few(),
        (c, calls, part) -> {
          Memory data = part.isRoot ? c.memory().fill(1) : c.memory();
          calls.bcast(data.buffer, c.count, c.type, part.root);
          if (part.isLeaf) {
            data.expect(1);
          }
        });
  }

  @MpiTest(ranks = 3)
  void gatherThenScatter() throws Exception {
    sweep(
        Shapes.few(),
        (c, calls, part) -> {
          Layout blocks = Layout.even(part.peers, c.count);
          Memory all = c.memory(blocks);
          Memory back = c.memory();
          calls.gather(
              c.memory().fill(part.rank).buffer,
              c.count,
              c.type,
              all.buffer,
              c.count,
              c.type,
              part.root);
          calls.scatter(all.buffer, c.count, c.type, back.buffer, c.count, c.type, part.root);
          if (part.isRoot) {
            all.expect(blocks, from -> from);
          } else if (part.isLeaf) {
            back.expect(part.rank);
          }
        });
  }

  @MpiTest(ranks = 3)
  void gathervThenScatterv() throws Exception {
    sweep(
        Shapes.few(),
        (c, calls, part) -> {
          int count = c.countOf(part.rank);
          Layout blocks = Layout.scattered(part.peers, c::countOf);
          Memory mine = c.memory(count).fill(part.rank);
          Memory all = c.memory(blocks);
          Memory back = c.memory(count);
          calls.gatherv(
              mine.buffer,
              count,
              c.type,
              all.buffer,
              blocks.counts,
              blocks.displacements,
              c.type,
              part.root);
          calls.scatterv(
              all.buffer,
              blocks.counts,
              blocks.displacements,
              c.type,
              back.buffer,
              count,
              c.type,
              part.root);
          if (part.isRoot) {
            all.expect(blocks, from -> from);
          } else if (part.isLeaf) {
            back.expect(part.rank);
          }
        });
  }

  @MpiTest(ranks = 3)
  void reduceAndAllReduceSumTheOtherGroup() throws Exception {
    sweep(
        List.of(Shape.of(Element.DOUBLE)),
        (c, calls, part) -> {
          Memory mine = c.memory().fill(Sums.of(c, rank(), rank() + 1));
          Memory atRoot = c.memory();
          Memory everywhere = c.memory();
          calls.reduce(mine.buffer, atRoot.buffer, c.count, c.type, MPI.SUM, part.root);
          calls.allReduce(mine.buffer, everywhere.buffer, c.count, c.type, MPI.SUM);
          byte[] others = rank() < 2 ? Sums.of(c, 2, 3) : Sums.of(c, 0, 2);
          everywhere.expect(0, others);
          if (part.isRoot) {
            atRoot.expect(0, others);
          }
        });
  }

  @MpiTest(ranks = 3)
  void reduceScatterDealsTheOtherGroupsSumAmongThisOne() throws Exception {
    boolean low = rank() < 2;
    try (Intercomm comm = World.halves(2)) {
      for (Calls calls : Calls.bothForms(comm)) {
        int[] send = counting(10 * rank(), 4);
        int[] block = filled(4, -1);
        calls.reduceScatterBlock(send, block, low ? 2 : 4, MPI.INT, MPI.SUM);
        int[][] blocks = {{20, 21, -1, -1}, {22, 23, -1, -1}, {10, 12, 14, 16}};
        assertArrayEquals(blocks[rank()], block);

        int[] share = filled(4, -1);
        calls.reduceScatter(send, share, low ? ints(1, 3) : ints(4), MPI.INT, MPI.SUM);
        int[][] shares = {{20, -1, -1, -1}, {21, 22, 23, -1}, {10, 12, 14, 16}};
        assertArrayEquals(shares[rank()], share);
      }
      comm.barrier();
      comm.iBarrier().waitFor();
    }
  }

  @MpiTest(ranks = 3)
  void buffersThatARankDoesNotUseMayBeNull() throws Exception {
    try (Intercomm comm = World.halves(2)) {
      Part part = new Part(comm, 0);
      for (Calls calls : Calls.bothForms(comm)) {
        int[] leaf = part.isLeaf ? ints(7) : null;
        int[] root = part.isRoot ? ints(0) : null;
        Datatype leafType = part.isLeaf ? MPI.INT : MPI.DATATYPE_NULL;
        Datatype rootType = part.isRoot ? MPI.INT : MPI.DATATYPE_NULL;
        calls.gather(leaf, 1, leafType, root, 1, rootType, part.root);
        assertArrayEquals(part.isRoot ? ints(7) : null, root);
        calls.scatter(root, 1, rootType, leaf, 1, leafType, part.root);
        calls.bcast(part.isRoot ? ints(8) : leaf, 1, MPI.INT, part.root);
        calls.reduce(leaf, root, 1, MPI.INT, MPI.SUM, part.root);
        assertArrayEquals(part.isRoot ? ints(8) : null, root);
      }
    }
  }
}
