package mpi.mesh;

import static mpi.mesh.Arguments.bad;
import static mpi.mesh.Arguments.present;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import mpi.MPIException;

/**
 * A graph's vertices divided into parts, numbered from 0. It is immutable, and MPI need not be
 * started.
 */
public final class Partition {
  /** What a partition keeps small. */
  public enum Objective {
    /** The {@linkplain Partition#edgeCut() weight of the edges between parts}. */
    EDGE_CUT,
    /** The {@linkplain Partition#communicationVolume() size of all ghosts}. Takes longer. */
    COMMUNICATION_VOLUME
  }

  /** Options for {@link Partition#kway(Graph, int, Options)}. Each method returns new options. */
  public static final class Options {
    private static final Options DEFAULTS =
        new Options(-1, new double[] {1.03}, new double[0], Objective.EDGE_CUT);

    final int seed;
    final double[] imbalances;
    final double[] partSizes;
    final Objective objective;

    private Options(int seed, double[] imbalances, double[] partSizes, Objective objective) {
      this.seed = seed;
      this.imbalances = imbalances;
      this.partSizes = partSizes;
      this.objective = objective;
    }

    /** Sets the seed of METIS's random choices. The default, -1, is METIS's own. */
    public Options seed(int seed) {
      return new Options(seed, imbalances, partSizes, objective);
    }

    /**
     * Sets the {@linkplain Partition#imbalance(int) imbalance} allowed: one value for all vertex
     * weights, or one for each. The default, 1.03, lets a part be 3% above its share.
     */
    public Options imbalance(double... allowed) {
      return new Options(seed, allowed.clone(), partSizes, objective);
    }

    /**
     * Sets the parts' sizes relative to each other, one for each part: 2, 1, 1 gives part 0 half of
     * each weight. By default they are equal.
     */
    public Options partSizes(double... sizes) {
      return new Options(seed, imbalances, sizes.clone(), objective);
    }

    /** Sets what to keep small. The default is the edge cut. */
    public Options objective(Objective objective) {
      return new Options(
          seed, imbalances, partSizes, Objects.requireNonNull(objective, "objective"));
    }

    @Override
    public String toString() {
      String sizes = partSizes.length == 0 ? "equal" : Arrays.toString(partSizes);
      return "Options[seed "
          + seed
          + ", imbalance "
          + Arrays.toString(imbalances)
          + ", part sizes "
          + sizes
          + ", "
          + objective
          + "]";
    }
  }

  private final Adjacency graph;
  private final int partCount;
  private final int[] partOf;
  private final double[] fractions;

  /** {@code fractions} are the parts' shares of the weight, or empty for equal shares. */
  Partition(Adjacency graph, int partCount, int[] partOf, double[] fractions) {
    this.graph = graph;
    this.partCount = partCount;
    this.partOf = partOf;
    this.fractions = fractions;
  }

  /** Returns the default options, from which others are made. */
  public static Options options() {
    return Options.DEFAULTS;
  }

  /** As {@link #kway(Graph, int, Options)} with the default options. */
  public static Partition kway(Graph graph, int parts) throws MPIException {
    return kway(graph, parts, options());
  }

  /**
   * Divides a graph with METIS's multilevel k-way method. The same input gives the same result, on
   * any thread. No part is empty unless there are more parts than vertices; then each vertex has a
   * part to itself.
   *
   * @throws MPIException with {@code ERR_ARG} for input that is refused, here or by METIS, and with
   *     {@code ERR_NO_MEM} if METIS runs out of memory
   */
  public static Partition kway(Graph graph, int parts, Options options) throws MPIException {
    Adjacency arrays = present(graph, "graph").arrays;
    return new Partitioner(arrays, checkParts(parts), present(options, "options")).run();
  }

  /** Takes a partition made elsewhere, in which vertex {@code v} is in part {@code partOf[v]}. */
  public static Partition of(Graph graph, int parts, int[] partOf) throws MPIException {
    checkParts(parts);
    int[] own = Arguments.copy(partOf, "partOf", present(graph, "graph").vertexCount(), "vertices");
    for (int vertex = 0; vertex < own.length; vertex++) {
      if (own[vertex] < 0 || own[vertex] >= parts) {
        throw bad(
            "vertex "
                + vertex
                + " is in part "
                + own[vertex]
                + ", but the parts are 0 to "
                + (parts - 1));
      }
    }
    return new Partition(graph.arrays, parts, own, new double[0]);
  }

  /**
   * Reads a partition file as {@code gpmetis} writes it, with a line for each vertex that holds its
   * part. The last part is the highest in the file.
   *
   * @throws IOException if the file cannot be read
   * @throws MPIException with {@code ERR_ARG} and the line, if it is no partition of this graph
   */
  public static Partition read(Graph graph, Path path) throws IOException, MPIException {
    int vertices = present(graph, "graph").vertexCount();
    int[] partOf =
        PartitionFile.read(
            present(path, "path"), vertices, Math.max(vertices, PartitionFile.MOST_PARTS));
    return of(graph, Arrays.stream(partOf).max().orElse(0) + 1, partOf);
  }

  /** As {@link #read(Graph, Path)} with a given number of parts, of which any may be empty. */
  public static Partition read(Graph graph, int parts, Path path) throws IOException, MPIException {
    int vertices = present(graph, "graph").vertexCount();
    return of(graph, parts, PartitionFile.read(present(path, "path"), vertices, checkParts(parts)));
  }

  /** Writes a partition file as {@code gpmetis} does. */
  public void write(Path path) throws IOException, MPIException {
    PartitionFile.write(present(path, "path"), partOf);
  }

  /** The part of each vertex, once it is sure that each part has a rank. Not to be changed. */
  int[] asRanks(int ranks) throws MPIException {
    if (partCount > ranks) {
      throw bad("the partition has " + partCount + " parts, but there are " + ranks + " ranks");
    }
    return partOf;
  }

  private static int checkParts(int parts) throws MPIException {
    if (parts < 1) {
      throw bad("parts is " + parts + "; the least is 1");
    }
    return parts;
  }

  /** Returns the number of parts. */
  public int partCount() {
    return partCount;
  }

  /** Returns the part that a vertex is in. */
  public int partOf(int vertex) {
    return partOf[vertex];
  }

  /** Returns the part of each vertex, in a new array. */
  public int[] toArray() {
    return partOf.clone();
  }

  /** Adds up the weights of the edges whose ends are in different parts. */
  public int edgeCut() {
    int twice = 0;
    for (int vertex = 0; vertex < partOf.length; vertex++) {
      for (int edge = graph.offsets[vertex]; edge < graph.offsets[vertex + 1]; edge++) {
        twice += partOf[graph.neighbors[edge]] == partOf[vertex] ? 0 : graph.edgeWeight(edge);
      }
    }
    return twice / 2;
  }

  /** Adds up each vertex's size, once for each other part in which it has a neighbour. */
  public int communicationVolume() {
    int[] lastSeenFrom = new int[partsInUse()];
    Arrays.fill(lastSeenFrom, -1);
    int volume = 0;
    for (int vertex = 0; vertex < partOf.length; vertex++) {
      lastSeenFrom[partOf[vertex]] = vertex;
      for (int edge = graph.offsets[vertex]; edge < graph.offsets[vertex + 1]; edge++) {
        int part = partOf[graph.neighbors[edge]];
        volume += lastSeenFrom[part] == vertex ? 0 : graph.vertexSize(vertex);
        lastSeenFrom[part] = vertex;
      }
    }
    return volume;
  }

  /**
   * Works out the largest ratio of a part's total of one vertex weight, counted from 0, to that
   * part's share of it. A perfect balance gives 1.
   */
  public double imbalance(int weight) {
    Objects.checkIndex(weight, graph.weightCount);
    int[] loads = new int[partsInUse()];
    double total = 0;
    for (int vertex = 0; vertex < partOf.length; vertex++) {
      int load = graph.vertexWeight(vertex, weight);
      loads[partOf[vertex]] += load;
      total += load;
    }
    double worst = 1;
    for (int part = 0; part < loads.length; part++) {
      double share = fractions.length == 0 ? total / partCount : total * fractions[part];
      worst = Math.max(worst, loads[part] / share);
    }
    return worst;
  }

  /** Far fewer than {@link #partCount} when there are more parts than vertices. */
  private int partsInUse() {
    int highest = -1;
    for (int part : partOf) {
      highest = Math.max(highest, part);
    }
    return highest + 1;
  }

  @Override
  public String toString() {
    return "Partition["
        + partOf.length
        + " vertices, "
        + partCount
        + " parts, cut "
        + edgeCut()
        + "]";
  }
}
