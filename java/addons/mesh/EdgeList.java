package mpi.mesh;

import static mpi.mesh.Arguments.bad;

import java.util.Arrays;
import mpi.MPIException;

/** Turns a list of edges into compressed sparse rows. */
final class EdgeList {
  /** METIS's limit, here too so that no memory is taken for a graph that would be refused. */
  static final int LIMIT = 500_000_000;

  private EdgeList() {}

  static Adjacency toRows(int vertexCount, int[] from, int[] to, int[] weights)
      throws MPIException {
    if (vertexCount < 0) {
      throw bad("vertexCount " + vertexCount + " is negative");
    }
    if (vertexCount > LIMIT) {
      throw bad("vertex " + LIMIT + " takes the number of vertices past METIS's limit of " + LIMIT);
    }
    int edges = Arguments.present(from, "from").length;
    if (edges > 2 * LIMIT) {
      throw bad("vertex " + from[2 * LIMIT] + " takes the number of edges past METIS's limit");
    }
    SortedKeys ends =
        new SortedKeys(
            bothEnds(vertexCount, from, Arguments.copy(to, "to", edges, "entries in from")));
    int[] offsets = new int[vertexCount + 1];
    int[] neighbors = new int[2 * edges];
    int[] edgeWeights = new int[2 * weights.length];
    int kept = 0;
    for (int i = 0; i < neighbors.length; i++) {
      int vertex = (int) (ends.keys[i] / vertexCount);
      int neighbor = (int) (ends.keys[i] % vertexCount);
      if (!ends.repeats(i)) {
        offsets[vertex + 1]++;
        neighbors[kept++] = neighbor;
      }
      if (weights.length > 0) {
        int weight = weights[ends.origins[i] / 2];
        if (ends.repeats(i) && weight != edgeWeights[kept - 1]) {
          throw bad(
              "vertex "
                  + vertex
                  + " has its edge to "
                  + neighbor
                  + " listed with weights "
                  + edgeWeights[kept - 1]
                  + " and "
                  + weight);
        }
        edgeWeights[kept - 1] = weight;
      }
    }
    for (int vertex = 0; vertex < vertexCount; vertex++) {
      offsets[vertex + 1] += offsets[vertex];
    }
    return new Adjacency(
        offsets,
        Arrays.copyOf(neighbors, kept),
        Arrays.copyOf(edgeWeights, Math.min(kept, edgeWeights.length)));
  }

  /** Each edge as its two places in the adjacency matrix. */
  private static long[] bothEnds(int vertexCount, int[] from, int[] to) throws MPIException {
    long[] places = new long[2 * from.length];
    for (int edge = 0; edge < from.length; edge++) {
      long a = from[edge];
      long b = to[edge];
      if (Math.min(a, b) < 0 || Math.max(a, b) >= vertexCount) {
        throw bad(
            "edge "
                + edge
                + " joins vertex "
                + a
                + " and vertex "
                + b
                + ", but the vertices are 0 to "
                + (vertexCount - 1));
      }
      places[2 * edge] = a * vertexCount + b;
      places[2 * edge + 1] = b * vertexCount + a;
    }
    return places;
  }
}
