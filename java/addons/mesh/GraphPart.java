package mpi.mesh;

import static mpi.mesh.Arguments.present;

import java.util.Arrays;
import java.util.Objects;
import mpi.Comm;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.Task;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part of a graph: the vertices that it owns, their edges, and the ghosts, which are
 * other ranks' vertices at the far ends of those edges.
 *
 * <p>Local numbers run over the owned vertices and then the ghosts, each in the order of their
 * numbers in the whole graph. Only owned vertices have edges and weights here; asking for another's
 * throws {@link IndexOutOfBoundsException}.
 */
public final class GraphPart implements AutoCloseable {
  private final int globalVertexCount;
  private final int[] owned;
  private final int[] ghosts;
  private final Adjacency arrays;
  private final IndexMap indexMap;

  private GraphPart(Ranks comm, Dealer dealer) throws MPIException {
    globalVertexCount = dealer.vertexCount;
    owned = dealer.dealVertices();
    arrays = dealer.dealArrays();
    int[] neighbors = arrays.neighbors;
    ghosts =
        Arrays.stream(neighbors)
            .filter(vertex -> Arrays.binarySearch(owned, vertex) < 0)
            .sorted()
            .distinct()
            .toArray();
    Arrays.setAll(neighbors, edge -> localId(neighbors[edge]));
    indexMap = IndexMap.over(comm, widen(owned), widen(ghosts));
  }

  /**
   * Partitions the root's graph with the default options, and gives each rank one part. This is
   * collective, and a bad argument on one rank throws on all.
   *
   * @param graph ignored except on the root
   */
  public static GraphPart distribute(Comm comm, @Nullable Graph graph, int root)
      throws MPIException {
    return distribute(
        comm, graph, root, () -> Partition.kway(present(graph, "graph"), Ranks.of(comm).getSize()));
  }

  /**
   * Gives part {@code r} of the root's graph to rank {@code r}. Ranks beyond the last part get no
   * vertices. This is collective, and a bad argument on one rank throws on all.
   *
   * @param graph ignored except on the root
   * @param partition ignored except on the root
   */
  public static GraphPart distribute(
      Comm comm, @Nullable Graph graph, @Nullable Partition partition, int root)
      throws MPIException {
    return distribute(comm, graph, root, () -> present(partition, "partition"));
  }

  private static GraphPart distribute(
      Comm anyComm, @Nullable Graph graph, int root, Task<Partition, MPIException> partition)
      throws MPIException {
    Ranks comm = Arguments.intracomm(anyComm);
    Agreement.requireSame(comm, "root " + root);
    int ranks = comm.getSize();
    if (root < 0 || root >= ranks) {
      throw Errors.of(
          Constants.ERR_ROOT, "root is " + root + ", but the ranks are 0 to " + (ranks - 1));
    }
    Dealer.Deck deck =
        Agreement.result(
            comm,
            () ->
                comm.getRank() == root
                    ? Dealer.Deck.of(present(graph, "graph"), partition.call(), ranks)
                    : Dealer.Deck.empty(ranks));
    return new GraphPart(comm, new Dealer(comm, root, deck));
  }

  private static long[] widen(int[] ids) {
    return Arrays.stream(ids).asLongStream().toArray();
  }

  /** Returns the number of vertices in the whole graph. */
  public int globalVertexCount() {
    return globalVertexCount;
  }

  /** Returns the number of vertices that this rank owns. Their local numbers start at 0. */
  public int ownedCount() {
    return owned.length;
  }

  /** Returns the number of ghosts. Their local numbers start at {@link #ownedCount()}. */
  public int ghostCount() {
    return ghosts.length;
  }

  /** Returns the number in the whole graph of an owned vertex or a ghost. */
  public int globalId(int local) {
    Objects.checkIndex(local, owned.length + ghosts.length);
    return local < owned.length ? owned[local] : ghosts[local - owned.length];
  }

  /** Returns the local number of a vertex of the whole graph, or -1 if it is not here. */
  public int localId(int global) {
    int local = Arrays.binarySearch(owned, global);
    if (local >= 0) {
      return local;
    }
    int ghost = Arrays.binarySearch(ghosts, global);
    return ghost < 0 ? -1 : owned.length + ghost;
  }

  /** Returns the number of an owned vertex's neighbours. */
  public int degree(int local) {
    return arrays.degree(local);
  }

  /** Returns the local numbers of an owned vertex's neighbours, in the whole graph's order. */
  public int[] neighbors(int local) {
    return arrays.neighborsOf(local);
  }

  /**
   * Returns a copy of the offsets of the compressed sparse rows: owned vertex {@code v}'s
   * neighbours lie in {@link #adjacency()} from {@code offsets[v]} up to {@code offsets[v + 1]}.
   */
  public int[] offsets() {
    return arrays.offsets.clone();
  }

  /** Returns a copy of all the owned vertices' {@link #neighbors}, end to end. */
  public int[] adjacency() {
    return arrays.neighbors.clone();
  }

  /** Returns the weights of the edges to an owned vertex's {@link #neighbors}. */
  public int[] edgeWeights(int local) {
    return arrays.edgeWeightsOf(local);
  }

  /** Returns the number of weights that each vertex has. */
  public int weightCount() {
    return arrays.weightCount;
  }

  /** Returns one of an owned vertex's weights, counted from 0. */
  public int vertexWeight(int local, int weight) {
    return arrays.vertexWeight(local, weight);
  }

  /** Returns an owned vertex's size. */
  public int vertexSize(int local) {
    return arrays.vertexSize(local);
  }

  /** Returns the map that owns the owned vertices and wants the ghosts, both in local order. */
  public IndexMap indexMap() {
    return indexMap;
  }

  /** Closes the {@link #indexMap()}. This is collective, and harmless a second time. */
  @Override
  public void close() throws MPIException {
    indexMap.close();
  }

  @Override
  public String toString() {
    return "GraphPart["
        + owned.length
        + " of "
        + globalVertexCount
        + " vertices, "
        + ghosts.length
        + " ghosts]";
  }
}
