package cartwheel.core.collectives;

import static cartwheel.core.collectives.Payloads.only;
import static cartwheel.core.collectives.Payloads.receivedBy;
import static cartwheel.core.collectives.Payloads.sentBy;
import static cartwheel.core.collectives.Payloads.types;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.core.fixtures.World.size;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.Calls;
import cartwheel.core.fixtures.Case;
import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Layout;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Sweep;
import cartwheel.core.fixtures.World;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.junit.MpiTest;

/** The collectives in which every rank hears from every other, also across an intercommunicator. */
class AllToAllTest {
  /** Runs a body on the world and on an intercommunicator by turns. */
  private static void sweepBothKinds(Body body) throws MPIException {
    try (Intercomm halves = World.halves(1)) {
      Sweep.allTypes(c -> body.run(c, COMM_WORLD, COMM_WORLD.getRank(), size()));
      Sweep.fewTypes(c -> body.run(c, halves, halves.getRank(), halves.getRemoteSize()));
    }
  }

  private interface Body {
    void run(Case c, Comm comm, int rank, int peers) throws MPIException;
  }

  @MpiTest(ranks = 3)
  void allGather() throws Exception {
    sweepBothKinds(
        (c, comm, rank, peers) -> {
          Layout blocks = Layout.even(peers, c.count);
          Memory all = c.memory(blocks);
          c.on(comm)
              .allGather(
                  c.memory().fill(rank).buffer, c.count, c.type, all.buffer, c.count, c.type);
          all.expect(blocks, from -> from);
        });
  }

  @MpiTest(ranks = 3)
  void allGatherInPlace() throws Exception {
    Sweep.allTypes(
        c -> {
          Layout blocks = Layout.even(size(), c.count);
          Memory all = c.memory(blocks).fill(blocks, only(rank()));
          c.on(COMM_WORLD).allGather(all.buffer, c.count, c.type);
          all.expect(blocks, from -> from);
        });
  }

  @MpiTest(ranks = 3)
  void allGatherv() throws Exception {
    sweepBothKinds(
        (c, comm, rank, peers) -> {
          int count = c.countOf(rank);
          Layout blocks = Layout.scattered(peers, c::countOf);
          Memory mine = c.memory(count).fill(rank);
          Memory all = c.memory(blocks);
          c.on(comm)
              .allGatherv(
                  mine.buffer,
                  count,
                  c.type,
                  all.buffer,
                  blocks.counts,
                  blocks.displacements,
                  c.type);
          all.expect(blocks, from -> from);
        });
  }

  @MpiTest(ranks = 3)
  void allGathervInPlace() throws Exception {
    Sweep.allTypes(
        c -> {
          Layout blocks = Layout.scattered(size(), c::countOf);
          Memory all = c.memory(blocks).fill(blocks, only(rank()));
          c.on(COMM_WORLD).allGatherv(all.buffer, blocks.counts, blocks.displacements, c.type);
          all.expect(blocks, from -> from);
        });
  }

  @MpiTest(ranks = 3)
  void allToAll() throws Exception {
    sweepBothKinds(
        (c, comm, rank, peers) -> {
          Layout blocks = Layout.even(peers, c.count);
          Memory send = c.memory(blocks).fill(blocks, sentBy(rank));
          Memory recv = c.memory(blocks);
          c.on(comm).allToAll(send.buffer, c.count, c.type, recv.buffer, c.count, c.type);
          recv.expect(blocks, receivedBy(rank));
        });
  }

  @MpiTest(ranks = 3)
  void allToAllv() throws Exception {
    sweepBothKinds(
        (c, comm, rank, peers) -> {
          Layout out = Layout.scattered(peers, to -> c.countOf(2 * rank + to));
          Layout in = Layout.scattered(peers, from -> c.countOf(2 * from + rank));
          Memory send = c.memory(out).fill(out, sentBy(rank));
          Memory recv = c.memory(in);
          c.on(comm)
              .allToAllv(
                  send.buffer,
                  out.counts,
                  out.displacements,
                  c.type,
                  recv.buffer,
                  in.counts,
                  in.displacements,
                  c.type);
          recv.expect(in, receivedBy(rank));
        });
  }

  @MpiTest(ranks = 3)
  void allToAllw() throws Exception {
    sweepBothKinds(
        (c, comm, rank, peers) -> {
          Layout out = Layout.scattered(peers, to -> c.countOf(2 * rank + to));
          Layout in = Layout.scattered(peers, from -> c.countOf(2 * from + rank));
          Memory send = c.memory(out).fill(out, sentBy(rank));
          Memory recv = c.memory(in);
          Datatype[] types = types(peers, c.type);
          c.on(comm)
              .allToAllw(
                  send.buffer,
                  out.counts,
                  out.byteDisplacements(c.shape),
                  types,
                  recv.buffer,
                  in.counts,
                  in.byteDisplacements(c.shape),
                  types);
          recv.expect(in, receivedBy(rank));
        });
  }

  @MpiTest(ranks = 3)
  void allToAllwTakesADifferentTypeForEachPeer() throws Exception {
    Datatype[] byDestination = {MPI.SHORT, MPI.INT, MPI.LONG};
    Element mine = List.of(Element.SHORT, Element.INT, Element.LONG).get(rank());
    for (Calls calls : Calls.bothForms(COMM_WORLD)) {
      ByteBuffer send = MPI.newByteBuffer(16);
      send.putShort(0, (short) rank()).putInt(4, 10 + rank()).putLong(8, 20L + rank());
      byte[] recv = new byte[3 * mine.width];
      calls.allToAllw(
          send,
          ints(1, 1, 1),
          ints(0, 4, 8),
          byDestination,
          recv,
          ints(1, 1, 1),
          ints(0, mine.width, 2 * mine.width),
          types(3, byDestination[rank()]));
      int first = 10 * rank();
      assertArrayEquals(mine.encode(3, from -> first + from), recv);
    }
  }

  @MpiTest(ranks = 3)
  void countsAreReadDuringTheCallAndMayBeTooLong() throws Exception {
    int[] counts = {1, 1, 1, -5};
    int[] displacements = {2, 1, 0, 1 << 30};
    Datatype[] types = {MPI.INT, MPI.INT, MPI.INT, null};
    int[] bytes = {0, 4, 8, -1};
    int[] gathered = new int[3];
    int[] exchanged = new int[3];
    int[] reduced = new int[1];
    Request[] requests = {
      COMM_WORLD.iAllGatherv(ints(rank()), 1, MPI.INT, gathered, counts, displacements, MPI.INT),
      COMM_WORLD.iAllToAllw(
          filled(3, rank()), counts, bytes, types, exchanged, counts, bytes, types),
      COMM_WORLD.iReduceScatter(ints(1, 2, 3), reduced, counts, MPI.INT, MPI.SUM)
    };
    Arrays.fill(counts, 1 << 20);
    Arrays.fill(displacements, 1 << 20);
    Arrays.fill(bytes, 1 << 20);
    Arrays.fill(types, MPI.DOUBLE);
    System.gc();
    Request.waitAll(requests);
    assertArrayEquals(ints(2, 1, 0), gathered);
    assertArrayEquals(ints(0, 1, 2), exchanged);
    assertEquals(3 * (rank() + 1), reduced[0]);
  }
}
