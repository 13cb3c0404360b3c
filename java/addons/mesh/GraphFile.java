package mpi.mesh;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import mpi.MPIException;
import mpi.internal.support.Errors;

/**
 * Reads METIS's graph format: a header {@code vertices edges [format [weights]]}, then a line for
 * each vertex. Memory follows what has been read, never what the header promises.
 */
final class GraphFile {
  private final NumberLines text;
  private final long headerLine;
  private final int vertexCount;
  private final int edgeCount;
  private final boolean hasSizes;
  private final boolean hasVertexWeights;
  private final boolean hasEdgeWeights;
  private final int weightCount;

  private final Column offsets = new Column();
  private final Column neighbors = new Column();
  private final Column edgeWeights = new Column();
  private final Column vertexWeights = new Column();
  private final Column vertexSizes = new Column();
  private final Column lines = new Column();

  static Graph read(Path path) throws IOException, MPIException {
    try (InputStream bytes = Files.newInputStream(path)) {
      NumberLines text = new NumberLines(path.toString(), bytes);
      try {
        return new GraphFile(text).readBody(path.toString());
      } catch (MPIException e) {
        // A file that was converted may keep the banner as a comment, so only a bad one is asked.
        if (text.banner().isEmpty()) {
          throw e;
        }
        throw Arguments.bad(
            Errors.causeOf(e) + "; for a Matrix Market file, use Graph.readMatrixMarket");
      }
    }
  }

  /** Reads the header. */
  private GraphFile(NumberLines text) throws IOException, MPIException {
    this.text = text;
    if (!text.nextFilledLine()) {
      throw text.fault("the file ends before its header, the numbers of vertices and edges");
    }
    headerLine = text.line();
    vertexCount = headerCount(text, "vertices");
    edgeCount = headerCount(text, "edges");
    int format = text.hasNumber() ? text.number() : 0;
    if (format < 0 || format > 111 || format % 10 > 1 || format / 10 % 10 > 1) {
      throw text.fault("the format is " + format + ", not up to three digits that are 0 or 1");
    }
    hasSizes = format >= 100;
    hasVertexWeights = format % 100 >= 10;
    hasEdgeWeights = format % 10 == 1;
    weightCount = Math.max(1, text.hasNumber() ? headerCount(text, "weights") : 1);
    if (weightCount > 1 && !hasVertexWeights) {
      throw text.fault(
          "the header has "
              + weightCount
              + " weights a vertex, but format "
              + format
              + " has none; 010 and 011 have");
    }
    if (text.hasNumber()) {
      throw text.fault("the header has more than vertices, edges, format and weights");
    }
  }

  private static int headerCount(NumberLines text, String what) throws IOException, MPIException {
    if (!text.hasNumber()) {
      throw text.fault("the header lacks the number of " + what);
    }
    int count = text.number();
    if (count < 0 || count > EdgeList.LIMIT) {
      throw text.fault(
          "the header has " + count + " " + what + "; METIS takes 0 to " + EdgeList.LIMIT);
    }
    return count;
  }

  private Graph readBody(String file) throws IOException, MPIException {
    offsets.add(0);
    for (int vertex = 1; vertex <= vertexCount; vertex++) {
      if (!text.nextLine()) {
        throw text.fault(
            "the file ends after "
                + (vertex - 1)
                + " of the header's "
                + vertexCount
                + " vertices (one with no neighbours needs its empty line)");
      }
      readVertex(vertex);
    }
    if (text.nextFilledLine()) {
      throw text.fault(
          "there are more than the header's "
              + vertexCount
              + " vertices (an empty line counts as one)");
    }
    Adjacency arrays =
        new Adjacency(
            offsets.toArray(),
            neighbors.toArray(),
            edgeWeights.toArray(),
            weightCount,
            vertexWeights.toArray(),
            vertexSizes.toArray());
    // Before the count of edges, because an edge that lacks one end is better told by its line.
    Graph graph = new Graph(arrays, file, lines.toArray());
    if (graph.edgeCount() != edgeCount) {
      throw text.fault(
          headerLine,
          "the header has "
              + edgeCount
              + " edges, but the file has "
              + graph.edgeCount()
              + ", each counted once");
    }
    return graph;
  }

  private void readVertex(int vertex) throws IOException, MPIException {
    lines.add((int) Math.min(text.line(), Integer.MAX_VALUE));
    if (hasSizes) {
      vertexSizes.add(required(vertex, "its size"));
    }
    for (int weight = 0; hasVertexWeights && weight < weightCount; weight++) {
      vertexWeights.add(required(vertex, "a vertex weight"));
    }
    while (text.hasNumber()) {
      neighbors.add(text.number() - 1);
      if (hasEdgeWeights) {
        edgeWeights.add(required(vertex, "the weight of its last edge"));
      }
    }
    offsets.add(neighbors.size);
  }

  private int required(int vertex, String what) throws IOException, MPIException {
    if (!text.hasNumber()) {
      throw text.fault("vertex " + vertex + " lacks " + what);
    }
    return text.number();
  }

  /** A growing list of one kind of number from the file. */
  private final class Column {
    private int[] values = new int[64];
    private int size;

    void add(int value) throws MPIException {
      if (size == values.length) {
        if (size > 2 * EdgeList.LIMIT) {
          throw text.fault("vertex " + lines.size + " takes the graph past METIS's limits");
        }
        values = Arrays.copyOf(values, 2 * size);
      }
      values[size++] = value;
    }

    /** Empties the list, so that only one column at a time is held twice. */
    int[] toArray() {
      int[] all = Arrays.copyOf(values, size);
      values = Adjacency.NONE;
      return all;
    }
  }
}
