package mpi.mesh;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.mesh.Graphs.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class PartitionTest {
  private static final Path DEBIAN_GRAPHS = Path.of("/usr/share/doc/libmetis-dev/examples/graphs");

  private static Graph example(String name) throws IOException, MPIException {
    assumeTrue(Files.exists(DEBIAN_GRAPHS.resolve(name)), "needs Debian's libmetis-doc");
    return Graph.read(DEBIAN_GRAPHS.resolve(name));
  }

  @Test
  void cutsAreWithinFivePercentOfGpmetis() throws IOException, MPIException {
    for (Map.Entry<String, Integer> known : Map.of("copter2", 41_854, "mdual", 24_993).entrySet()) {
      Partition partition = Partition.kway(example(known.getKey() + ".graph"), 64);
      assertEquals(known.getValue(), partition.edgeCut(), 0.05 * known.getValue());
      assertTrue(partition.imbalance(0) < 1.031, known + ": " + partition.imbalance(0));
    }
  }

  @Test
  void measuresAGivenPartition() throws MPIException {
    Graph star =
        Graph.fromEdges(4, ints(0, 0, 0), ints(1, 2, 3), ints(10, 20, 40))
            .withVertexWeights(2, ints(1, 0, 1, 0, 1, 3, 3, 3))
            .withVertexSizes(ints(100, 10, 1, 1000));
    Partition partition = Partition.of(star, 3, ints(0, 2, 2, 0));
    assertEquals(2, partition.partOf(1));
    assertEquals(111, partition.communicationVolume());
    assertEquals(2.0, partition.imbalance(0));
    assertEquals(1.5, partition.imbalance(1));
    assertEquals("Partition[4 vertices, 3 parts, cut 30]", partition.toString());
    assertError(
        MPI.ERR_ARG,
        "Partition.of",
        () -> Partition.of(star, 2, ints(0, 1, 2, 0)),
        "vertex 2 is in part 2");
  }

  @Test
  void cutsWhereTheEdgesAreLight() throws MPIException {
    int[] from = IntStream.range(0, 400).toArray();
    int[] to = Arrays.stream(from).map(v -> (v + 1) % 400).toArray();
    int[] weights = Arrays.stream(from).map(v -> v % 100 == 37 ? 1 : 1000).toArray();
    Partition partition = Partition.kway(Graph.fromEdges(400, from, to, weights), 2);
    assertEquals(2, partition.edgeCut());
    assertEquals(1.0, partition.imbalance(0));
  }

  @Test
  void balancesAllWeightsAtOnceEachWithinItsOwnBound() throws MPIException {
    // The second weight lies in one corner, which a cut for the first alone leaves in one part.
    Graph plain = Graphs.lattice(60, 60);
    int[] weights = new int[2 * 3600];
    Arrays.setAll(weights, i -> i % 2 == 0 || (i / 2 % 60 < 20 && i / 2 / 60 < 20) ? 1 : 0);
    Graph graph = plain.withVertexWeights(2, weights);
    assertTrue(Partition.of(graph, 4, Partition.kway(plain, 4).toArray()).imbalance(1) > 2);
    Partition tight = Partition.kway(graph, 4);
    assertTrue(Math.max(tight.imbalance(0), tight.imbalance(1)) < 1.041);
    Partition loose = Partition.kway(graph, 4, Partition.options().imbalance(1.03, 4));
    assertTrue(loose.imbalance(0) < 1.041 && loose.imbalance(1) > 1.2);
    assertTrue(loose.edgeCut() < tight.edgeCut());
  }

  @Test
  void partSizesAreRelative() throws MPIException {
    Partition partition =
        Partition.kway(Graphs.lattice(60, 60), 3, Partition.options().partSizes(6, 1, 2));
    int[] sizes = Graphs.partSizes(partition);
    double worst = Math.max(sizes[0] / 2400.0, Math.max(sizes[1] / 400.0, sizes[2] / 800.0));
    assertEquals(worst, partition.imbalance(0), 1e-9);
    assertTrue(worst < 1.031, Arrays.toString(sizes));
  }

  @Test
  void eachObjectiveWinsOnItsOwnMeasure() throws MPIException {
    Graph graph = Graphs.random(new Random(4), 2000, 5000);
    Partition byCut = Partition.kway(graph, 8);
    Partition byVolume =
        Partition.kway(
            graph, 8, Partition.options().objective(Partition.Objective.COMMUNICATION_VOLUME));
    assertTrue(byCut.edgeCut() < byVolume.edgeCut());
    assertTrue(byVolume.communicationVolume() < byCut.communicationVolume());
  }

  @Test
  void aSeedGivesOneResultOnAnyThread() throws Exception {
    Graph graph = Graphs.lattice(90, 90);
    List<Callable<int[]>> calls = new ArrayList<>();
    for (int call = 0; call < 24; call++) {
      Partition.Options options = Partition.options().seed(call % 2);
      calls.add(() -> Partition.kway(graph, 7, options).toArray());
    }
    int[][] alone = {calls.get(0).call(), calls.get(1).call()};
    assertFalse(Arrays.equals(alone[0], alone[1]));
    ExecutorService threads = Executors.newFixedThreadPool(6);
    List<Future<int[]>> together = threads.invokeAll(calls);
    threads.shutdown();
    for (int call = 0; call < calls.size(); call++) {
      assertArrayEquals(alone[call % 2], together.get(call).get());
    }
  }

  @Test
  void anEmptyGraphOnePartAndMorePartsThanVertices() throws MPIException {
    Partition empty = Partition.kway(Graphs.edgeless(0), 4);
    assertEquals("Partition[0 vertices, 4 parts, cut 0]", empty.toString());
    assertEquals(1.0, empty.imbalance(0));
    Graph path = Graphs.lattice(1, 3);
    assertArrayEquals(ints(0, 0, 0), Partition.kway(path, 1).toArray());
    for (int parts : ints(3, 4, Integer.MAX_VALUE)) {
      Partition apart = Partition.kway(path, parts);
      assertArrayEquals(ints(0, 1, 2), apart.toArray());
      assertEquals(2, apart.edgeCut());
      assertEquals(parts / 3.0, apart.imbalance(0), 1e-6);
    }
  }

  @Test
  void smallGraphsGetNoEmptyPartAndNoCrowdedOne() throws MPIException {
    Random random = new Random(5);
    for (int vertices = 2; vertices <= 24; vertices++) {
      int[] leaves = IntStream.range(1, vertices).toArray();
      Graph star = Graph.fromEdges(vertices, new int[vertices - 1], leaves);
      Graph weighted = Graphs.random(random, vertices, 2 * vertices);
      for (int parts = 2; parts <= vertices; parts++) {
        for (Graph graph : List.of(Graphs.lattice(1, vertices), Graphs.edgeless(vertices), star)) {
          int[] sizes = Graphs.partSizes(Partition.kway(graph, parts));
          int most = (vertices + parts - 1) / parts + 1;
          assertTrue(
              Arrays.stream(sizes).allMatch(n -> n > 0 && n <= most),
              graph + Arrays.toString(sizes));
        }
        assertTrue(
            Arrays.stream(Graphs.partSizes(Partition.kway(weighted, parts))).allMatch(n -> n > 0));
      }
    }
  }

  @Test
  void weightsUpToTheLimitStillBalance() throws MPIException {
    int[] weights = new int[2500];
    Arrays.fill(weights, 200_000);
    Graph graph = Graphs.lattice(50, 50).withVertexWeights(1, weights);
    assertTrue(Partition.kway(graph, 2).imbalance(0) < 1.031);
    Partition.Options anyBalance = Partition.options().imbalance(Double.POSITIVE_INFINITY);
    assertTrue(Partition.kway(graph, 2, anyBalance).edgeCut() <= 60);
  }

  @Test
  void badOptionsAreRefused() throws MPIException {
    Graph graph = Graphs.lattice(4, 4);
    Partition.Options options = Partition.options();
    Map<String, Executable> cases =
        Map.of(
            "parts is 0", () -> Partition.kway(graph, 0),
            "graph is null", () -> Partition.kway(null, 2),
            "options is null", () -> Partition.kway(graph, 2, null),
            "imbalance is 0.03", () -> Partition.kway(graph, 2, options.imbalance(0.03)),
            "imbalance is NaN", () -> Partition.kway(graph, 2, options.imbalance(Double.NaN)),
            "2 imbalances", () -> Partition.kway(graph, 2, options.imbalance(1.1, 1.1)),
            "3 part sizes", () -> Partition.kway(graph, 2, options.partSizes(1, 1, 1)),
            "part 1 has size 0.0", () -> Partition.kway(graph, 2, options.partSizes(1, 0)),
            "part 0 has size NaN", () -> Partition.kway(graph, 2, options.partSizes(Double.NaN, 1)),
            "part 1 has size 1.0E-9", () -> Partition.kway(graph, 2, options.partSizes(1, 1e-9)));
    cases.forEach((cause, call) -> assertError(MPI.ERR_ARG, "Partition.kway", call, cause));
  }

  @Test
  void aRefusalByMetisItselfIsAnArgumentError() throws MPIException {
    Graph graph = Graphs.edgeless(2_000_001);
    assertError(
        MPI.ERR_ARG,
        "Partition.kway",
        () -> Partition.kway(graph, 2_000_000),
        "METIS refused its input");
  }
}
