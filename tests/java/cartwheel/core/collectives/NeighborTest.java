package cartwheel.core.collectives;

import static cartwheel.core.collectives.Payloads.between;
import static cartwheel.core.collectives.Payloads.receivedBy;
import static cartwheel.core.collectives.Payloads.types;
import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.Calls;
import cartwheel.core.fixtures.Case;
import cartwheel.core.fixtures.Layout;
import cartwheel.core.fixtures.Memory;
import cartwheel.core.fixtures.Sweep;
import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import mpi.CartComm;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

/** Neighbour collectives on an open line, a ring, a graph and a directed graph. */
class NeighborTest {
  /** A communicator, and whom this rank hears from and talks to in it, in MPI's order. */
  private static final class Topology {
    final Comm comm;
    final int[] sources;
    final int[] destinations;

    Topology(Comm comm, int[] sources, int[] destinations) {
      this.comm = comm;
      this.sources = sources;
      this.destinations = destinations;
    }

    /** The payloads that arrive, by block. An open edge leaves its block alone. */
    IntUnaryOperator arriving(IntUnaryOperator payloadOfSource) {
      return block ->
          sources[block] == MPI.PROC_NULL
              ? Memory.NOTHING
              : payloadOfSource.applyAsInt(sources[block]);
    }

    IntUnaryOperator leaving(int rank) {
      return block -> between(rank, Math.abs(destinations[block]));
    }

    Layout in(IntUnaryOperator countOfSource) {
      return Layout.scattered(
          sources.length, block -> countOfSource.applyAsInt(Math.abs(sources[block])));
    }

    Layout out(IntUnaryOperator countOfDestination) {
      return Layout.scattered(
          destinations.length,
          block -> countOfDestination.applyAsInt(Math.abs(destinations[block])));
    }
  }

  private interface Body {
    void run(Case c, Topology topology, int rank) throws MPIException;
  }

  private static void sweep(Body body) throws MPIException {
    int rank = rank();
    int[] around = {World.previous(), World.next()};
    int[] beside = {rank == 0 ? MPI.PROC_NULL : rank - 1, rank == 2 ? MPI.PROC_NULL : rank + 1};
    int[] star = rank == 0 ? ints(2, 1) : ints(0);
    int[] lower = counting(0, rank);
    int[] higher = counting(rank + 1, 2 - rank);
    try (Comm line = COMM_WORLD.createCart(ints(3), new boolean[1], false);
        Comm ring = World.ring();
        Comm graph = COMM_WORLD.createGraph(ints(2, 3, 4), ints(2, 1, 0, 0), false);
        Comm upwards = COMM_WORLD.createDistGraphAdjacent(lower, higher, MPI.INFO_NULL, false)) {
      List<Topology> topologies =
          List.of(
              new Topology(line, beside, beside),
              new Topology(ring, around, around),
              new Topology(graph, star, star),
              new Topology(upwards, lower, higher));
      Sweep.allTypes(c -> body.run(c, topologies.get(c.root(topologies.size())), rank));
    }
  }

  @MpiTest(ranks = 3)
  void neighborAllGather() throws Exception {
    sweep(
        (c, topology, rank) -> {
          Layout in = Layout.even(topology.sources.length, c.count);
          Memory recv = c.memory(in);
          c.on(topology.comm)
              .neighborAllGather(
                  c.memory().fill(rank).buffer, c.count, c.type, recv.buffer, c.count, c.type);
          recv.expect(in, topology.arriving(from -> from));
        });
  }

  @MpiTest(ranks = 3)
  void neighborAllGatherv() throws Exception {
    sweep(
        (c, topology, rank) -> {
          int count = c.countOf(rank);
          Layout in = topology.in(c::countOf);
          Memory mine = c.memory(count).fill(rank);
          Memory recv = c.memory(in);
          c.on(topology.comm)
              .neighborAllGatherv(
                  mine.buffer, count, c.type, recv.buffer, in.counts, in.displacements, c.type);
          recv.expect(in, topology.arriving(from -> from));
        });
  }

  @MpiTest(ranks = 3)
  void neighborAllToAll() throws Exception {
    sweep(
        (c, topology, rank) -> {
          Layout out = Layout.even(topology.destinations.length, c.count);
          Layout in = Layout.even(topology.sources.length, c.count);
          Memory send = c.memory(out).fill(out, topology.leaving(rank));
          Memory recv = c.memory(in);
          c.on(topology.comm)
              .neighborAllToAll(send.buffer, c.count, c.type, recv.buffer, c.count, c.type);
          recv.expect(in, topology.arriving(receivedBy(rank)));
        });
  }

  @MpiTest(ranks = 3)
  void neighborAllToAllvAndW() throws Exception {
    sweep(
        (c, topology, rank) -> {
          Layout out = topology.out(to -> c.countOf(2 * rank + to));
          Layout in = topology.in(from -> c.countOf(2 * from + rank));
          Memory send = c.memory(out).fill(out, topology.leaving(rank));
          Memory byItems = c.memory(in);
          Memory byBytes = c.memory(in);
          c.on(topology.comm)
              .neighborAllToAllv(
                  send.buffer,
                  out.counts,
                  out.displacements,
                  c.type,
                  byItems.buffer,
                  in.counts,
                  in.displacements,
                  c.type);
          c.on(topology.comm)
              .neighborAllToAllw(
                  send.buffer,
                  out.counts,
                  out.byteDisplacements(c.shape),
                  types(out.counts.length, c.type),
                  byBytes.buffer,
                  in.counts,
                  in.byteDisplacements(c.shape),
                  types(in.counts.length, c.type));
          byItems.expect(in, topology.arriving(receivedBy(rank)));
          byBytes.expect(in, topology.arriving(receivedBy(rank)));
        });
  }

  /** Both neighbours are one rank here, so only the direction tells their blocks apart. */
  @MpiTest(ranks = 2)
  void blocksKeepTheirDirectionOnAPeriodicAxisOfOneOrTwoRanks() throws Exception {
    int[] ones = {1, 1};
    Datatype[] types = types(2, MPI.INT);
    try (Checks checks = new Checks();
        CartComm pair = World.ring();
        CartComm alone = COMM_SELF.createCart(ints(1), new boolean[] {true}, false)) {
      for (CartComm ring : List.of(pair, alone)) {
        int[] send = {10 * ring.getRank(), 10 * ring.getRank() + 1};
        int other = 10 * ring.shift(0, 1).getRankDest();
        for (Calls calls : Calls.bothForms(ring)) {
          checks.run(
              calls + " on " + ring.getSize(),
              () -> {
                int[][] recv = new int[3][2];
                calls.neighborAllToAll(send, 1, MPI.INT, recv[0], 1, MPI.INT);
                calls.neighborAllToAllv(
                    send, ones, ints(0, 1), MPI.INT, recv[1], ones, ints(0, 1), MPI.INT);
                calls.neighborAllToAllw(
                    send, ones, ints(0, 4), types, recv[2], ones, ints(0, 4), types);
                assertEquals(
                    Collections.nCopies(3, List.of(other + 1, other)).toString(),
                    Arrays.deepToString(recv));
              });
        }
      }
    }
  }
}
