package mpi;

import java.util.Arrays;

/** One rank's edges in a distributed graph. In an unweighted graph every weight is 0. */
public final class DistGraphNeighbors {
  private final int[] sources;
  private final int[] sourceWeights;
  private final int[] destinations;
  private final int[] destinationWeights;
  private final boolean weighted;

  /** Each array holds the ranks, then their weights. */
  DistGraphNeighbors(int[] incoming, int[] outgoing, boolean weighted) {
    sources = Arrays.copyOf(incoming, incoming.length / 2);
    sourceWeights = Arrays.copyOfRange(incoming, sources.length, incoming.length);
    destinations = Arrays.copyOf(outgoing, outgoing.length / 2);
    destinationWeights = Arrays.copyOfRange(outgoing, destinations.length, outgoing.length);
    this.weighted = weighted;
  }

  /** Returns the number of incoming edges. */
  public int getInDegree() {
    return sources.length;
  }

  /** Returns the number of outgoing edges. */
  public int getOutDegree() {
    return destinations.length;
  }

  /** Tells whether the graph was made with weights. */
  public boolean isWeighted() {
    return weighted;
  }

  /** Returns the rank at which incoming edge {@code i} starts. */
  public int getSource(int i) {
    return sources[i];
  }

  /** Returns the weight of incoming edge {@code i}. */
  public int getSourceWeight(int i) {
    return sourceWeights[i];
  }

  /** Returns the rank at which outgoing edge {@code i} ends. */
  public int getDestination(int i) {
    return destinations[i];
  }

  /** Returns the weight of outgoing edge {@code i}. */
  public int getDestinationWeight(int i) {
    return destinationWeights[i];
  }

  @Override
  public String toString() {
    return "DistGraphNeighbors[sources "
        + text(sources, sourceWeights)
        + ", destinations "
        + text(destinations, destinationWeights)
        + "]";
  }

  private String text(int[] ranks, int[] weights) {
    return Arrays.toString(ranks) + (weighted ? " weighing " + Arrays.toString(weights) : "");
  }
}
