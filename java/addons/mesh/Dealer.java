package mpi.mesh;

import static mpi.mesh.Adjacency.NONE;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import mpi.MPIException;
import mpi.internal.support.Ranks;

/** Deals out the root's graph, an array at a time. All calls are collective. */
final class Dealer {
  /** A graph and the rank of each vertex. Ranks other than the root hold an empty one. */
  static final class Deck {
    private final Adjacency graph;
    private final int[] rankOf;
    private final int ranks;

    private Deck(Adjacency graph, int[] rankOf, int ranks) {
      this.graph = graph;
      this.rankOf = rankOf;
      this.ranks = ranks;
    }

    static Deck empty(int ranks) {
      return new Deck(new Adjacency(new int[1], NONE, NONE), NONE, ranks);
    }

    static Deck of(Graph graph, Partition partition, int ranks) throws MPIException {
      int[] rankOf = partition.asRanks(ranks);
      if (rankOf.length != graph.vertexCount()) {
        throw Arguments.bad(
            "the partition has "
                + rankOf.length
                + " vertices, but the graph has "
                + graph.vertexCount());
      }
      return new Deck(graph.arrays, rankOf, ranks);
    }
  }

  private final Ranks comm;
  private final int root;
  private final Deck deck;
  private final int weightCount;
  final int vertexCount;

  Dealer(Ranks comm, int root, Deck deck) throws MPIException {
    this.comm = comm;
    this.root = root;
    this.deck = deck;
    int[] counts = {deck.graph.vertexCount(), deck.graph.weightCount};
    comm.bcast(counts, counts.length, root);
    vertexCount = counts[0];
    weightCount = counts[1];
  }

  /** This rank's vertices, in ascending order. */
  int[] dealVertices() throws MPIException {
    return dealForEachVertex(vertex -> vertex);
  }

  /** The arrays of this rank's vertices, with neighbours numbered as in the whole graph. */
  Adjacency dealArrays() throws MPIException {
    Adjacency graph = deck.graph;
    IntUnaryOperator firstEdge = vertex -> graph.offsets[vertex];
    return new Adjacency(
        Routing.starts(dealForEachVertex(graph::degree)),
        deal(graph.neighbors, firstEdge),
        deal(graph.edgeWeights, firstEdge),
        weightCount,
        deal(graph.vertexWeights, vertex -> vertex * weightCount),
        deal(graph.vertexSizes, vertex -> vertex));
  }

  private int[] dealForEachVertex(IntUnaryOperator valueOf) throws MPIException {
    int[] values = new int[deck.rankOf.length];
    Arrays.setAll(values, valueOf);
    return deal(values, vertex -> vertex);
  }

  /** Vertex {@code v} has the values from {@code start(v)} up to {@code start(v + 1)}, if any. */
  private int[] deal(int[] values, IntUnaryOperator start) throws MPIException {
    int vertices = values.length == 0 ? 0 : deck.rankOf.length;
    int[] counts = new int[deck.ranks];
    for (int vertex = 0; vertex < vertices; vertex++) {
      counts[deck.rankOf[vertex]] += start.applyAsInt(vertex + 1) - start.applyAsInt(vertex);
    }
    int[] starts = Routing.starts(counts);
    int[] next = starts.clone();
    int[] byRank = new int[values.length];
    for (int vertex = 0; vertex < vertices; vertex++) {
      int from = start.applyAsInt(vertex);
      int length = start.applyAsInt(vertex + 1) - from;
      System.arraycopy(values, from, byRank, next[deck.rankOf[vertex]], length);
      next[deck.rankOf[vertex]] += length;
    }
    int[] own = new int[comm.scatter(counts, root)];
    comm.scatterv(byRank, counts, starts, own, root);
    return own;
  }
}
