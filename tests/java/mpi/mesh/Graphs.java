package mpi.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpi.MPIException;

/** Graphs to test with. */
final class Graphs {
  private Graphs() {}

  static Graph lattice(int rows, int columns) throws MPIException {
    int[] offsets = new int[rows * columns + 1];
    IntStream.Builder neighbors = IntStream.builder();
    for (int v = 0; v < rows * columns; v++) {
      offsets[v + 1] = offsets[v];
      int left = v % columns == 0 ? -1 : v - 1;
      int right = (v + 1) % columns == 0 ? -1 : v + 1;
      for (int other : new int[] {v - columns, left, right, v + columns}) {
        if (other >= 0 && other < rows * columns) {
          neighbors.add(other);
          offsets[v + 1]++;
        }
      }
    }
    return Graph.fromRows(offsets, neighbors.build().toArray());
  }

  static Graph edgeless(int vertices) throws MPIException {
    return Graph.fromRows(new int[vertices + 1], new int[0]);
  }

  /** With edge weights, two weights a vertex and sizes, and perhaps isolated vertices. */
  static Graph random(Random random, int vertices, int edges) throws MPIException {
    int[] from = random.ints(vertices < 2 ? 0 : edges, 0, vertices).toArray();
    int[] to =
        Arrays.stream(from).map(v -> (v + 1 + random.nextInt(vertices - 1)) % vertices).toArray();
    int[] weights = IntStream.range(0, from.length).map(e -> 1 + (from[e] ^ to[e]) % 9).toArray();
    return Graph.fromEdges(vertices, from, to, weights)
        .withVertexWeights(2, random.ints(2L * vertices, 1, 20).toArray())
        .withVertexSizes(random.ints(vertices, 0, 4).toArray());
  }

  /** A file in one of the eight formats, given as its three digits. */
  static String text(Graph graph, String format) {
    boolean weighted = format.charAt(1) == '1';
    StringBuilder text = new StringBuilder(graph.vertexCount() + " " + graph.edgeCount() + " ");
    text.append(format).append(weighted ? " " + graph.weightCount() : "").append('\n');
    for (int v = 0; v < graph.vertexCount(); v++) {
      List<Integer> numbers = new ArrayList<>();
      if (format.charAt(0) == '1') {
        numbers.add(graph.vertexSize(v));
      }
      for (int w = 0; weighted && w < graph.weightCount(); w++) {
        numbers.add(graph.vertexWeight(v, w));
      }
      for (int i = 0; i < graph.degree(v); i++) {
        numbers.add(graph.neighbors(v)[i] + 1);
        if (format.charAt(2) == '1') {
          numbers.add(graph.edgeWeights(v)[i]);
        }
      }
      text.append(numbers.stream().map(String::valueOf).collect(Collectors.joining(" ", "", "\n")));
    }
    return text.toString();
  }

  static int[] partSizes(Partition partition) {
    int[] sizes = new int[partition.partCount()];
    Arrays.stream(partition.toArray()).forEach(part -> sizes[part]++);
    return sizes;
  }

  static int[] ints(int... values) {
    return values;
  }
}
