package cartwheel.core.collectives;

import static cartwheel.core.collectives.Payloads.between;
import static cartwheel.core.collectives.Payloads.only;
import static cartwheel.core.collectives.Payloads.sentBy;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.core.fixtures.World.size;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.Calls;
import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Layout;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.Sweep;
import java.util.Arrays;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** Broadcast, gather and scatter. */
class RootedTest {
  @MpiTest(ranks = 3)
  void bcast() throws Exception {
    Sweep.allTypes(
        c -> {
          int root = c.root(size());
          Memory data = rank() == root ? c.memory().fill(root) : c.memory();
          c.on(COMM_WORLD).bcast(data.buffer, c.count, c.type, root);
          data.expect(root);
        });
  }

  @MpiTest(ranks = 3)
  void gather() throws Exception {
    Sweep.allTypes(
        c -> {
          int root = c.root(size());
          Layout blocks = Layout.even(size(), c.count);
          Memory mine = c.memory().fill(rank());
          Memory all = c.memory(blocks);
          c.on(COMM_WORLD).gather(mine.buffer, c.count, c.type, all.buffer, c.count, c.type, root);
          if (rank() == root) {
            all.expect(blocks, from -> from);
          }
        });
  }

  @MpiTest(ranks = 3)
  void gatherInPlace() throws Exception {
    Sweep.allTypes(
        c -> {
          int root = c.root(size());
          Layout blocks = Layout.even(size(), c.count);
          Memory data =
              rank() == root ? c.memory(blocks).fill(blocks, only(root)) : c.memory().fill(rank());
          c.on(COMM_WORLD).gather(data.buffer, c.count, c.type, root);
          if (rank() == root) {
            data.expect(blocks, from -> from);
          }
        });
  }

  @MpiTest(ranks = 3)
  @Tag("matrix")
  void gatherv() throws Exception {
    Sweep.allTypes(
        c -> {
          int root = c.root(size());
          int count = c.countOf(rank());
          Layout blocks = Layout.scattered(size(), c::countOf);
          Memory mine = c.memory(count).fill(rank());
          Memory all = c.memory(blocks);
          c.on(COMM_WORLD)
              .gatherv(
                  mine.buffer,
                  count,
                  c.type,
                  all.buffer,
                  blocks.counts,
                  blocks.displacements,
                  c.type,
                  root);
          if (rank() == root) {
            all.expect(blocks, from -> from);
          }
        });
  }

  @MpiTest(ranks = 3)
  void gathervInPlace() throws Exception {
    Sweep.allTypes(
        c -> {
          int root = c.root(size());
          if (rank() == root) {
            Layout blocks = Layout.scattered(size(), c::countOf);
            Memory all = c.memory(blocks).fill(blocks, only(root));
            c.on(COMM_WORLD).gatherv(all.buffer, blocks.counts, blocks.displacements, c.type, root);
            all.expect(blocks, from -> from);
          } else {
            int count = c.countOf(rank());
            c.on(COMM_WORLD).gatherv(c.memory(count).fill(rank()).buffer, count, c.type, root);
          }
        });
  }

  @MpiTest(ranks = 3)
  void scatter() throws Exception {
    Sweep.allTypes(
        c -> {
          int root = c.root(size());
          Layout blocks = Layout.even(size(), c.count);
          Memory all = c.memory(blocks).fill(blocks, sentBy(rank()));
          Memory mine = c.memory();
          c.on(COMM_WORLD).scatter(all.buffer, c.count, c.type, mine.buffer, c.count, c.type, root);
          mine.expect(between(root, rank()));
        });
  }

  @MpiTest(ranks = 3)
  void scatterInPlace() throws Exception {
    Sweep.allTypes(
        c -> {
          int root = c.root(size());
          Layout blocks = Layout.even(size(), c.count);
          Memory data = rank() == root ? c.memory(blocks).fill(blocks, sentBy(root)) : c.memory();
          c.on(COMM_WORLD).scatter(data.buffer, c.count, c.type, root);
          if (rank() != root) {
            data.expect(between(root, rank()));
          }
        });
  }

  @MpiTest(ranks = 3)
  void scatterv() throws Exception {
    Sweep.allTypes(
        c -> {
          int root = c.root(size());
          int count = c.countOf(rank());
          Layout blocks = Layout.scattered(size(), c::countOf);
          Memory all = c.memory(blocks).fill(blocks, sentBy(rank()));
          Memory mine = c.memory(count);
          c.on(COMM_WORLD)
              .scatterv(
                  all.buffer,
                  blocks.counts,
                  blocks.displacements,
                  c.type,
                  mine.buffer,
                  count,
                  c.type,
                  root);
          mine.expect(between(root, rank()));
        });
  }

  @MpiTest(ranks = 3)
  void scattervInPlace() throws Exception {
    Sweep.allTypes(
        c -> {
          int root = c.root(size());
          if (rank() == root) {
            Layout blocks = Layout.scattered(size(), c::countOf);
            Memory all = c.memory(blocks).fill(blocks, sentBy(root));
            c.on(COMM_WORLD)
                .scatterv(all.buffer, blocks.counts, blocks.displacements, c.type, root);
          } else {
            int count = c.countOf(rank());
            Memory mine = c.memory(count);
            c.on(COMM_WORLD).scatterv(mine.buffer, count, c.type, root);
            mine.expect(between(root, rank()));
          }
        });
  }

  @MpiTest(ranks = 3)
  void argumentsThatOnlyTheRootUsesMayBeNullOrShortElsewhere() throws Exception {
    boolean root = rank() == 1;
    for (Calls calls : Calls.bothForms(COMM_WORLD)) {
      for (int[] unused : Arrays.asList(null, new int[0])) {
        int[] all = root ? new int[3] : unused;
        int[] counts = root ? ints(1, 1, 1) : unused;
        int[] reversed = root ? ints(2, 1, 0) : unused;
        Datatype type = root ? MPI.INT : MPI.DATATYPE_NULL;
        int[] mine = {10 + rank()};

        calls.gather(mine, 1, MPI.INT, all, 1, type, 1);
        calls.scatterv(all, counts, reversed, type, mine, 1, MPI.INT, 1);
        assertEquals(12 - rank(), mine[0]);
        calls.gatherv(mine, 1, MPI.INT, all, counts, reversed, type, 1);
        calls.scatter(all, 1, type, mine, 1, MPI.INT, 1);
        assertEquals(10 + rank(), mine[0]);
        calls.reduce(mine, all, 1, MPI.INT, MPI.SUM, 1);
        assertArrayEquals(root ? ints(33, 11, 12) : unused, all);
      }
    }
  }

  @MpiTest(ranks = 3)
  void theTwoEndsMayDescribeOneMessageDifferently() throws Exception {
    try (Shape column = Shape.of(Element.INT).vector(2, 1, 3).resized(0, 4)) {
      for (Calls calls : Calls.bothForms(COMM_WORLD)) {
        int[] matrix = filled(7, -1);
        calls.gather(ints(rank(), 10 + rank()), 2, MPI.INT, matrix, 1, column.type, 0);
        assertArrayEquals(rank() == 0 ? ints(0, 1, 2, 10, 11, 12, -1) : filled(7, -1), matrix);
        int[] back = new int[2];
        calls.scatter(matrix, 1, column.type, back, 2, MPI.INT, 0);
        assertArrayEquals(ints(rank(), 10 + rank()), back);
      }
    }
  }

  @MpiTest(ranks = 3)
  void aBarrierEndsOnlyWhenAllHaveEnteredIt() throws Exception {
    int[] none = {};
    if (rank() == 0) {
      Request barrier = COMM_WORLD.iBarrier();
      boolean early = barrier.test();
      COMM_WORLD.send(none, 0, MPI.INT, 1, 0);
      barrier.waitFor();
      assertFalse(early);
    } else {
      if (rank() == 1) {
        COMM_WORLD.recv(none, 0, MPI.INT, 0, 0);
      }
      COMM_WORLD.iBarrier().waitFor();
    }

    // One host, so one monotonic clock.
    Thread.sleep(20L * rank());
    long[] lastEntry = {System.nanoTime()};
    COMM_WORLD.barrier();
    long exit = System.nanoTime();
    COMM_WORLD.allReduce(lastEntry, 1, MPI.LONG, MPI.MAX);
    assertTrue(exit >= lastEntry[0]);
  }
}
