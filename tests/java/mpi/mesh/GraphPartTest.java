package mpi.mesh;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

class GraphPartTest {
  private static void assertIsPartOf(Graph graph, Partition partition, GraphPart part)
      throws MPIException {
    int rank = COMM_WORLD.getRank();
    int[] owned =
        IntStream.range(0, graph.vertexCount()).filter(v -> partition.partOf(v) == rank).toArray();
    IntStream around = Arrays.stream(owned).flatMap(v -> Arrays.stream(graph.neighbors(v)));
    IntStream ghosts = around.filter(v -> partition.partOf(v) != rank).distinct().sorted();
    int[] local = IntStream.concat(Arrays.stream(owned), ghosts).toArray();
    assertEquals(graph.vertexCount(), part.globalVertexCount());
    assertEquals(owned.length, part.ownedCount());
    assertArrayEquals(
        local,
        IntStream.range(0, part.ownedCount() + part.ghostCount()).map(part::globalId).toArray());
    List<Integer> here = Arrays.stream(local).boxed().collect(Collectors.toList());
    for (int v = -1; v <= graph.vertexCount(); v++) {
      assertEquals(here.indexOf(v), part.localId(v));
    }
    int last = graph.weightCount() - 1;
    assertEquals(graph.weightCount(), part.weightCount());
    for (int v = 0; v < owned.length; v++) {
      assertArrayEquals(
          graph.neighbors(owned[v]),
          Arrays.stream(part.neighbors(v)).map(part::globalId).toArray());
      assertArrayEquals(
          part.neighbors(v),
          Arrays.copyOfRange(part.adjacency(), part.offsets()[v], part.offsets()[v + 1]));
      assertArrayEquals(graph.edgeWeights(owned[v]), part.edgeWeights(v));
      assertEquals(graph.vertexWeight(owned[v], last), part.vertexWeight(v, last));
      assertEquals(graph.vertexSize(owned[v]), part.vertexSize(v));
    }
    assertThrows(IndexOutOfBoundsException.class, () -> part.neighbors(owned.length));

    int[] ids = Arrays.copyOf(owned, local.length);
    part.indexMap().gather(ids, MPI.slice(ids, owned.length), 1);
    assertArrayEquals(local, ids);
  }

  @MpiTest(ranks = 4)
  void eachRankGetsItsVerticesEdgesAndGhosts() throws MPIException {
    Random random = new Random(10);
    int root = 0;
    for (Graph graph :
        List.of(
            Graphs.random(random, 200, 300),
            Graphs.lattice(9, 11),
            Graphs.lattice(1, 2),
            Graphs.edgeless(9),
            Graphs.edgeless(0))) {
      root = (root + 1) % 4;
      boolean isRoot = COMM_WORLD.getRank() == root;
      try (GraphPart part = GraphPart.distribute(COMM_WORLD, isRoot ? graph : null, root)) {
        assertIsPartOf(graph, Partition.kway(graph, 4), part);
      }
      Partition given = Partition.of(graph, 3, random.ints(graph.vertexCount(), 0, 3).toArray());
      try (GraphPart part =
          GraphPart.distribute(COMM_WORLD, isRoot ? graph : null, isRoot ? given : null, root)) {
        assertIsPartOf(graph, given, part);
      }
    }
  }

  @MpiTest(ranks = 4)
  void aBadArgumentThrowsOnEveryRank() throws MPIException {
    Graph graph = Graphs.lattice(3, 3);
    Partition five = Partition.kway(graph, 5);
    Partition smaller = Partition.kway(Graphs.lattice(2, 2), 2);
    int rank = COMM_WORLD.getRank();
    String call = "GraphPart.distribute";
    assertError(
        MPI.ERR_ARG,
        call,
        () -> GraphPart.distribute(COMM_WORLD, rank == 2 ? null : graph, 2),
        "graph is null");
    assertError(
        MPI.ERR_ARG,
        call,
        () -> GraphPart.distribute(COMM_WORLD, graph, null, 1),
        "partition is null");
    assertError(
        MPI.ERR_ARG,
        call,
        () -> GraphPart.distribute(COMM_WORLD, graph, five, 0),
        "5 parts, but there are 4 ranks");
    assertError(
        MPI.ERR_ARG,
        call,
        () -> GraphPart.distribute(COMM_WORLD, graph, smaller, 0),
        "4 vertices, but the graph has 9");
    assertError(
        MPI.ERR_ARG,
        call,
        () -> GraphPart.distribute(COMM_WORLD, graph, rank / 3),
        "rank 3 has root 1");
    assertError(MPI.ERR_ROOT, call, () -> GraphPart.distribute(COMM_WORLD, graph, 4), "root is 4");
  }
}
