package mpi.mesh;

import static mpi.mesh.Adjacency.NONE;
import static mpi.mesh.Arguments.copy;
import static mpi.mesh.Arguments.present;

import java.io.IOException;
import java.nio.file.Path;
import mpi.MPIException;
import mpi.internal.natives.MeshNatives;

/**
 * An undirected graph, with vertices numbered from 0. It is immutable, and MPI need not be started.
 *
 * <p>A graph is checked when it is made. An edge listed at one end only, a self loop, a repeated
 * neighbour, a vertex out of range or a bad weight throws {@code ERR_ARG} and names the vertex. The
 * vertices, the edges, and the total of each kind of weight may each reach 500,000,000.
 *
 * <p>Queries throw {@link IndexOutOfBoundsException} for a vertex or weight that is not there.
 */
public final class Graph {
  final Adjacency arrays;

  private Graph(Adjacency arrays) throws MPIException {
    this(arrays, "", NONE);
  }

  /** With a {@code file}, a fault is reported with its vertex's line, and numbered as there. */
  Graph(Adjacency arrays, String file, int[] lines) throws MPIException {
    MeshNatives.checkGraph(
        arrays.offsets,
        arrays.neighbors,
        arrays.edgeWeights,
        arrays.weightCount,
        arrays.vertexWeights,
        arrays.vertexSizes,
        file,
        lines);
    this.arrays = arrays;
  }

  /**
   * Makes a graph from compressed sparse rows. The neighbours of {@code v} are {@code
   * neighbors[offsets[v]]} up to but not including {@code neighbors[offsets[v + 1]]}, in any order,
   * and each edge is listed at both ends. The arrays are copied.
   */
  public static Graph fromRows(int[] offsets, int[] neighbors) throws MPIException {
    return rows(offsets, neighbors, NONE);
  }

  /**
   * As {@link #fromRows(int[], int[])}, with a weight of 1 or more for each entry of {@code
   * neighbors}, the same at both ends of an edge.
   */
  public static Graph fromRows(int[] offsets, int[] neighbors, int[] edgeWeights)
      throws MPIException {
    int entries = present(neighbors, "neighbors").length;
    return rows(offsets, neighbors, copy(edgeWeights, "edgeWeights", entries, "neighbors"));
  }

  private static Graph rows(int[] offsets, int[] neighbors, int[] edgeWeights) throws MPIException {
    int[] ownOffsets = present(offsets, "offsets").clone();
    int[] ownNeighbors = present(neighbors, "neighbors").clone();
    return new Graph(new Adjacency(ownOffsets, ownNeighbors, edgeWeights));
  }

  /**
   * Makes a graph in which edge {@code i} joins {@code from[i]} and {@code to[i]}. An edge that is
   * listed again, in either direction, counts once. Neighbours come out in ascending order.
   */
  public static Graph fromEdges(int vertexCount, int[] from, int[] to) throws MPIException {
    return new Graph(EdgeList.toRows(vertexCount, from, to, NONE));
  }

  /**
   * As {@link #fromEdges(int, int[], int[])}, with a weight of 1 or more for each edge. An edge
   * that is listed again must have the same weight.
   */
  public static Graph fromEdges(int vertexCount, int[] from, int[] to, int[] edgeWeights)
      throws MPIException {
    int[] weights = copy(edgeWeights, "edgeWeights", present(from, "from").length, "edges");
    return new Graph(EdgeList.toRows(vertexCount, from, to, weights));
  }

  /**
   * Reads a METIS graph file, in any of its formats. The file's vertex 1 becomes vertex 0.
   *
   * @throws IOException if the file cannot be read
   * @throws MPIException with {@code ERR_ARG} and the line, if it does not hold a valid graph
   */
  public static Graph read(Path path) throws IOException, MPIException {
    return GraphFile.read(present(path, "path"));
  }

  /**
   * Reads the pattern of a square matrix from a Matrix Market coordinate file, which is unzipped if
   * its name ends in {@code .gz}. Two vertices are joined if the file has an entry, of any value,
   * in the row of one and the column of the other. The file's row 1 becomes vertex 0.
   *
   * @throws IOException if the file cannot be read
   * @throws MPIException with {@code ERR_ARG} and the line, if it does not hold such a matrix
   */
  public static Graph readMatrixMarket(Path path) throws IOException, MPIException {
    return MatrixMarketFile.readGraph(present(path, "path"));
  }

  /**
   * Returns this graph with {@code weightCount} weights for each vertex, which a partition balances
   * all at once. Weight {@code w} of vertex {@code v} is {@code weights[v * weightCount + w]}. A
   * weight may be 0, but not on every vertex.
   */
  public Graph withVertexWeights(int weightCount, int[] weights) throws MPIException {
    if (weightCount < 1) {
      throw Arguments.bad("weightCount is " + weightCount + "; the least is 1");
    }
    String what = "weights: " + weightCount + " for each of " + vertexCount() + " vertices";
    int[] own = copy(weights, "weights", (long) weightCount * vertexCount(), what);
    return with(weightCount, own, arrays.vertexSizes);
  }

  /**
   * Returns this graph with a size of 0 or more for each vertex: what it costs to send it to
   * another part. Sizes count only in the {@linkplain Partition#communicationVolume() volume}.
   */
  public Graph withVertexSizes(int[] sizes) throws MPIException {
    int[] own = copy(sizes, "sizes", vertexCount(), "vertices");
    return with(arrays.weightCount, arrays.vertexWeights, own);
  }

  private Graph with(int weightCount, int[] weights, int[] sizes) throws MPIException {
    return new Graph(
        new Adjacency(
            arrays.offsets, arrays.neighbors, arrays.edgeWeights, weightCount, weights, sizes));
  }

  /** Returns the number of vertices. */
  public int vertexCount() {
    return arrays.vertexCount();
  }

  /** Returns the number of edges, each counted once. */
  public int edgeCount() {
    return arrays.neighbors.length / 2;
  }

  /** Returns the number of a vertex's neighbours. */
  public int degree(int vertex) {
    return arrays.degree(vertex);
  }

  /** Returns a vertex's neighbours, in a new array. */
  public int[] neighbors(int vertex) {
    return arrays.neighborsOf(vertex);
  }

  /** Returns the weights of the edges to a vertex's {@link #neighbors}: 1 unless given. */
  public int[] edgeWeights(int vertex) {
    return arrays.edgeWeightsOf(vertex);
  }

  /** Returns the number of weights that each vertex has: 1 unless given. */
  public int weightCount() {
    return arrays.weightCount;
  }

  /** Returns one of a vertex's weights, counted from 0: 1 unless given. */
  public int vertexWeight(int vertex, int weight) {
    return arrays.vertexWeight(vertex, weight);
  }

  /** Returns a vertex's size: 1 unless given. */
  public int vertexSize(int vertex) {
    return arrays.vertexSize(vertex);
  }

  @Override
  public String toString() {
    return "Graph[" + vertexCount() + " vertices, " + edgeCount() + " edges]";
  }
}
