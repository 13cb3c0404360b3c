package mpi.mesh;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.mesh.Graphs.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class GraphTest {
  private static final int BIG = 300_000_000;

  private static void assertRowsRefused(String cause, int[] offsets, int... neighbors) {
    assertError(MPI.ERR_ARG, "Graph.fromRows", () -> Graph.fromRows(offsets, neighbors), cause);
  }

  @Test
  void rowsAreKeptInOrderAndCopied() throws MPIException {
    int[] offsets = {0, 2, 3, 4, 4};
    int[] neighbors = {2, 1, 0, 0};
    Graph graph = Graph.fromRows(offsets, neighbors, ints(7, 5, 5, 7));
    Arrays.fill(offsets, -1);
    Arrays.fill(neighbors, -1);
    graph.neighbors(0)[0] = -1;
    assertEquals("Graph[4 vertices, 2 edges]", graph.toString());
    assertArrayEquals(ints(2, 1), graph.neighbors(0));
    assertArrayEquals(ints(7, 5), graph.edgeWeights(0));
    assertArrayEquals(ints(), graph.neighbors(3));
    assertEquals(1, graph.vertexWeight(3, 0));
    assertEquals(1, graph.vertexSize(3));
    assertThrows(IndexOutOfBoundsException.class, () -> graph.neighbors(4));
    assertThrows(IndexOutOfBoundsException.class, () -> graph.vertexWeight(0, 1));
    assertFalse(MPI.isInitialized());
  }

  @Test
  void anEdgeListGivesSortedNeighboursAndCountsARepeatOnce() throws MPIException {
    Random random = new Random(1);
    for (int vertices : ints(2, 3, 50, 3000)) {
      int[] from = random.ints(200, 0, vertices - 1).toArray();
      int[] to = Arrays.stream(from).map(v -> v + 1 + random.nextInt(vertices - v - 1)).toArray();
      Graph graph = Graph.fromEdges(vertices, from, to);
      for (int v = 0; v < vertices; v++) {
        int vertex = v;
        IntStream edges = IntStream.range(0, 200).filter(e -> from[e] == vertex || to[e] == vertex);
        int[] expected = edges.map(e -> from[e] + to[e] - vertex).distinct().sorted().toArray();
        assertArrayEquals(expected, graph.neighbors(v));
      }
    }
    Graph twice = Graph.fromEdges(3, ints(0, 1, 2), ints(1, 0, 0), ints(4, 4, 9));
    assertArrayEquals(ints(4, 9), twice.edgeWeights(0));
    assertEquals(0, Graph.fromEdges(0, ints(), ints()).vertexCount());
  }

  @Test
  void badRowsNameTheVertex() {
    assertRowsRefused("vertex 1 lists 2, but vertex 2 does not list 1", ints(0, 1, 3, 3), 1, 0, 2);
    assertRowsRefused("vertex 1 lists itself", ints(0, 1, 3), 1, 0, 1);
    assertRowsRefused("vertex 1 lists 2, but the vertices are 0 to 1", ints(0, 1, 2), 1, 2);
    assertRowsRefused("vertex 0 lists -1", ints(0, 1, 2), -1, 0);
    assertRowsRefused("vertex 0 lists 1 twice", ints(0, 2, 4), 1, 1, 0, 0);
    assertRowsRefused("vertex 1 has offsets 2 to 1", ints(0, 2, 1), 1, 0);
    assertRowsRefused("vertex 1 has offsets 1 to 3, in 2 neighbors", ints(0, 1, 3), 1, 0);
    assertRowsRefused("vertex 1 takes the number of edges past", ints(0, 1, Integer.MAX_VALUE), 1);
    assertRowsRefused("offsets end at 0, but neighbors has 1", ints(0, 0), 1);
    assertRowsRefused("offsets must start with 0", ints(1, 2, 3), 2, 1);
    assertRowsRefused("offsets must start with 0", ints());
    assertRowsRefused("offsets is null", null);
  }

  @Test
  void badEdgeWeightsNameTheVertex() {
    Map<String, int[]> cases =
        Map.of(
            "vertex 1 gives its edge to 2 weight 0", ints(1, 1, 0, 0),
            "vertex 0 gives its edge to 1 weight -3", ints(-3, -3, 1, 1),
            "vertex 1 gives its edge to 2 weight 5, but vertex 2 gives it 6", ints(1, 1, 5, 6),
            "vertex 1 takes the total edge weight past", ints(BIG, BIG, BIG, BIG),
            "edgeWeights has 0 entries, but there are 4", ints());
    cases.forEach(
        (cause, weights) ->
            assertError(
                MPI.ERR_ARG,
                "Graph.fromRows",
                () -> Graph.fromRows(ints(0, 1, 3, 4), ints(1, 0, 2, 1), weights),
                cause));
  }

  @Test
  void badEdgeListsNameTheVertex() {
    Map<String, Executable> cases =
        Map.of(
            "edge 1 joins vertex 1 and vertex 3", () -> Graph.fromEdges(3, ints(0, 1), ints(1, 3)),
            "vertex -1", () -> Graph.fromEdges(3, ints(-1), ints(1)),
            "vertex 2 lists itself", () -> Graph.fromEdges(3, ints(2), ints(2)),
            "vertex 0 has its edge to 1 listed with weights 2 and 3",
                () -> Graph.fromEdges(2, ints(0, 1), ints(1, 0), ints(2, 3)),
            "to has 1 entries, but there are 2", () -> Graph.fromEdges(3, ints(0, 1), ints(1)),
            "vertex 500000000 takes the number of vertices past",
                () -> Graph.fromEdges(Integer.MAX_VALUE, ints(), ints()),
            "vertexCount -1 is negative", () -> Graph.fromEdges(-1, ints(), ints()));
    cases.forEach((cause, call) -> assertError(MPI.ERR_ARG, "Graph.fromEdges", call, cause));
  }

  @Test
  void badVertexWeightsAndSizesNameTheVertex() throws MPIException {
    Graph path = Graphs.lattice(1, 3);
    Map<String, int[]> cases =
        Map.of(
            "vertex 2 has the negative weight -1", ints(1, 1, 1, 1, 1, -1),
            "vertex 1 takes the total vertex weight past", ints(1, BIG, 1, BIG, 1, 1),
            "vertex 0 takes the total vertex weight past", ints(Integer.MAX_VALUE, 1, 1, 1, 1, 1),
            "vertex 0 and every other have 0 as weight 1", ints(1, 0, 1, 0, 1, 0),
            "weights has 3 entries, but there are 6", ints(1, 1, 1));
    String call = "Graph.withVertexWeights";
    cases.forEach(
        (cause, weights) ->
            assertError(MPI.ERR_ARG, call, () -> path.withVertexWeights(2, weights), cause));
    assertError(MPI.ERR_ARG, call, () -> path.withVertexWeights(0, ints()), "weightCount is 0");
    String sizes = "Graph.withVertexSizes";
    assertError(MPI.ERR_ARG, sizes, () -> path.withVertexSizes(ints(1, -2, 1)), "vertex 1 has the");
    assertError(
        MPI.ERR_ARG, sizes, () -> path.withVertexSizes(ints(BIG, BIG, BIG)), "vertex 2 takes");
  }
}
