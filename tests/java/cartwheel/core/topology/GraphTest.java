package cartwheel.core.topology;

import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.GraphParms;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

/** Graph and distributed graph topologies. */
class GraphTest {
  private static void assertRing(GraphComm made, boolean weighted) throws MPIException {
    try (GraphComm ring = made) {
      assertEquals(MPI.DIST_GRAPH, ring.getTopology());
      DistGraphNeighbors near = ring.getDistGraphNeighbors();
      assertEquals(
          List.of(weighted, 1, 1),
          List.of(near.isWeighted(), near.getInDegree(), near.getOutDegree()));
      assertEquals(
          List.of(World.previous(), World.next()),
          List.of(near.getSource(0), near.getDestination(0)));
      assertEquals(
          weighted ? List.of(10 + World.previous(), 10 + rank()) : List.of(0, 0),
          List.of(near.getSourceWeight(0), near.getDestinationWeight(0)));
      assertFalse(near.toString().contains("@"));
      int[] heard = new int[1];
      ring.neighborAllGather(ints(rank()), 1, MPI.INT, heard, 1, MPI.INT);
      assertEquals(World.previous(), heard[0]);
      assertError(MPI.ERR_TOPOLOGY, "GraphComm.getDims", ring::getDims);
      assertError(MPI.ERR_TOPOLOGY, "GraphComm.getNeighbors", () -> ring.getNeighbors(0));
    }
  }

  @MpiTest(ranks = 4)
  void aGraphReportsItsEdgesAndLeavesOutSpareRanks() throws Exception {
    int[] index = {2, 3, 4};
    int[] edges = {2, 1, 0, 0, 99};
    try (GraphComm star = COMM_WORLD.createGraph(index, edges, false)) {
      assertEquals(rank() == 3, star.isNull());
      if (rank() == 3) {
        return;
      }
      assertEquals(MPI.GRAPH, star.getTopology());
      GraphParms graph = star.getDims();
      assertArrayEquals(
          index, IntStream.range(0, graph.getIndexCount()).map(graph::getIndex).toArray());
      assertArrayEquals(
          ints(2, 1, 0, 0), IntStream.range(0, graph.getEdgeCount()).map(graph::getEdge).toArray());
      assertFalse(graph.toString().contains("@"));
      assertArrayEquals(ints(2, 1), star.getNeighbors(0));
      assertArrayEquals(ints(0), star.getNeighbors(2));
      assertEquals(rank() < 2 ? rank() : MPI.UNDEFINED, star.map(ints(1, 2), ints(1, 0)));
      assertError(MPI.ERR_TOPOLOGY, "GraphComm.getDistGraphNeighbors", star::getDistGraphNeighbors);
    }
  }

  @MpiTest(ranks = 4)
  void distributedGraphsWithAndWithoutWeights() throws Exception {
    Info none = MPI.INFO_NULL;
    int[] from = {World.previous()};
    int[] to = {World.next()};
    assertRing(COMM_WORLD.createDistGraphAdjacent(from, to, none, false), false);
    assertRing(
        COMM_WORLD.createDistGraphAdjacent(
            from, ints(10 + from[0]), to, ints(10 + rank()), none, false),
        true);
    assertRing(COMM_WORLD.createDistGraph(ints(rank()), ints(1), to, none, false), false);

    // One rank gives all the edges, so the others have no weights to give.
    int edges = rank() == 0 ? 4 : 0;
    assertRing(
        COMM_WORLD.createDistGraph(
            counting(0, edges),
            filled(edges, 1),
            Arrays.copyOf(ints(1, 2, 3, 0), edges),
            counting(10, edges),
            none,
            false),
        true);
  }

  @MpiTest(ranks = 4)
  void malformedGraphsAreRefused() throws Exception {
    Intracomm world = COMM_WORLD;
    Info none = MPI.INFO_NULL;
    int[] one = {1};
    try (Checks checks = new Checks();
        GraphComm pairs = world.createGraph(ints(1, 2, 3, 4), ints(1, 0, 3, 2), false)) {
      int[][][] indexThenEdges = {
        {null, one},
        {one, null},
        {{1, 3}, {1, 0}},
        {{2, 1}, {1, 0}},
        {{-1, 1}, {1}},
        {{0, 0, 0, 0, 0}, {}}
      };
      for (int[][] graph : indexThenEdges) {
        checks.error(
            MPI.ERR_ARG,
            "Intracomm.createGraph",
            () -> world.createGraph(graph[0], graph[1], false));
        checks.error(MPI.ERR_ARG, "GraphComm.map", () -> pairs.map(graph[0], graph[1]));
      }
      String general = "Intracomm.createDistGraph";
      String adjacent = "Intracomm.createDistGraphAdjacent";
      for (int rank : ints(-9, 4)) {
        int[] bad = {rank};
        checks.error(MPI.ERR_RANK, "GraphComm.getNeighbors", () -> pairs.getNeighbors(rank));
        checks.error(
            MPI.ERR_RANK, "Intracomm.createGraph", () -> world.createGraph(one, bad, false));
        checks.error(
            MPI.ERR_RANK, general, () -> world.createDistGraph(bad, one, one, none, false));
        checks.error(
            MPI.ERR_RANK, general, () -> world.createDistGraph(one, one, bad, none, false));
        checks.error(
            MPI.ERR_RANK, adjacent, () -> world.createDistGraphAdjacent(bad, one, none, false));
        checks.error(
            MPI.ERR_RANK, adjacent, () -> world.createDistGraphAdjacent(one, bad, none, false));
      }
      for (int[] bad : Arrays.asList(null, new int[0], ints(-1))) {
        checks.error(MPI.ERR_ARG, general, () -> world.createDistGraph(one, bad, one, none, false));
        checks.error(
            MPI.ERR_ARG, general, () -> world.createDistGraph(one, one, one, bad, none, false));
        checks.error(
            MPI.ERR_ARG,
            adjacent,
            () -> world.createDistGraphAdjacent(one, bad, one, one, none, false));
        checks.error(
            MPI.ERR_ARG,
            adjacent,
            () -> world.createDistGraphAdjacent(one, one, one, bad, none, false));
      }
      checks.error(
          MPI.ERR_ARG, general, () -> world.createDistGraph(one, ints(2), one, none, false));
      checks.error(MPI.ERR_ARG, general, () -> world.createDistGraph(null, one, one, none, false));
      checks.error(
          MPI.ERR_ARG, adjacent, () -> world.createDistGraphAdjacent(one, null, none, false));
      checks.error(
          MPI.ERR_TOPOLOGY,
          "Comm.neighborAllGather",
          () -> world.neighborAllGather(one, 1, MPI.INT, new int[4], 1, MPI.INT));
      checks.error(
          MPI.ERR_TOPOLOGY,
          "Comm.iNeighborAllToAll",
          () -> world.iNeighborAllToAll(one, 1, MPI.INT, new int[4], 1, MPI.INT));
    }
    World.assertUsable(world);
  }
}
