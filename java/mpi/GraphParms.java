package mpi;

import java.util.Arrays;

/** A graph topology, in the form that {@link Intracomm#createGraph} takes. */
public final class GraphParms {
  private final int[] index;
  private final int[] edges;

  GraphParms(int[] index, int[] edges) {
    this.index = index;
    this.edges = edges;
  }

  /** Returns the number of nodes. */
  public int getIndexCount() {
    return index.length;
  }

  /** Returns the number of edges that nodes 0 to {@code i} have together. */
  public int getIndex(int i) {
    return index[i];
  }

  /** Returns the number of edges. */
  public int getEdgeCount() {
    return edges.length;
  }

  /** Returns the node at which edge {@code i} ends. */
  public int getEdge(int i) {
    return edges[i];
  }

  @Override
  public String toString() {
    return "GraphParms[index " + Arrays.toString(index) + ", edges " + Arrays.toString(edges) + "]";
  }
}
