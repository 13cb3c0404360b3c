package mpi.mesh;

import static mpi.mesh.Arguments.bad;

import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import mpi.MPIException;
import mpi.internal.bridge.Codes.PartitionMethod;
import mpi.internal.natives.MeshNatives;

/** Runs METIS, and covers the cases that it cannot take or gets wrong. */
final class Partitioner {

  /** METIS takes sizes in single precision, where a much smaller part would round to nothing. */
  private static final double LARGEST_SIZE_RATIO = 1e6;

  /** An imbalance this little over the allowed one is not worth a second run or a worse cut. */
  private static final double TOLERANCE = 1.01;

  private final Adjacency graph;
  private final int parts;
  private final Partition.Options options;
  private final double[] fractions;

  Partitioner(Adjacency graph, int parts, Partition.Options options) throws MPIException {
    this.graph = graph;
    this.parts = parts;
    this.options = options;
    checkImbalances(options.imbalances, graph.weightCount);
    fractions =
        options.partSizes.length == 0 ? options.partSizes : fractions(options.partSizes, parts);
  }

  private static void checkImbalances(double[] imbalances, int weightCount) throws MPIException {
    if (imbalances.length != 1 && imbalances.length != weightCount) {
      throw bad(
          imbalances.length
              + " imbalances are given, but a vertex has "
              + weightCount
              + " weights");
    }
    for (double imbalance : imbalances) {
      if (Double.isNaN(imbalance) || imbalance < 1) {
        throw bad("the imbalance is " + imbalance + "; the least is 1, and 1.03 allows 3%");
      }
    }
  }

  private static double[] fractions(double[] sizes, int parts) throws MPIException {
    if (sizes.length != parts) {
      throw bad(sizes.length + " part sizes are given, but there are " + parts + " parts");
    }
    double largest = Arrays.stream(sizes).filter(Double::isFinite).max().orElse(0);
    for (int part = 0; part < parts; part++) {
      double size = sizes[part];
      if (!Double.isFinite(size) || size <= 0 || largest / size > LARGEST_SIZE_RATIO) {
        throw bad(
            "part "
                + part
                + " has size "
                + size
                + "; a size is positive, and at least a millionth of the largest");
      }
    }
    double total = Arrays.stream(sizes).map(size -> size / largest).sum();
    return Arrays.stream(sizes).map(size -> size / largest / total).toArray();
  }

  Partition run() throws MPIException {
    if (parts == 1 || parts >= graph.vertexCount()) {
      int[] partOf = new int[graph.vertexCount()];
      Arrays.setAll(partOf, vertex -> vertex % parts);
      return new Partition(graph, parts, partOf, fractions);
    }
    boolean byCut = options.objective == Partition.Objective.EDGE_CUT;
    Partition kway = metis(byCut ? PartitionMethod.LEAST_CUT : PartitionMethod.LEAST_VOLUME);
    if (excess(kway) <= TOLERANCE) {
      return kway;
    }
    // With few vertices a part, the k-way method may go as far as to put them all in one.
    Partition bisected = metis(PartitionMethod.BISECTION);
    return excess(bisected) * TOLERANCE < excess(kway) ? bisected : kway;
  }

  private double allowed(int weight) {
    return options.imbalances[options.imbalances.length == 1 ? 0 : weight];
  }

  /** The worst imbalance as a multiple of the allowed one, or 1 if none is over. */
  private double excess(Partition partition) {
    double worst = 1;
    for (int weight = 0; weight < graph.weightCount; weight++) {
      worst = Math.max(worst, partition.imbalance(weight) / allowed(weight));
    }
    return worst;
  }

  private Partition metis(int method) throws MPIException {
    double[] imbalances = new double[graph.weightCount];
    Arrays.setAll(imbalances, this::allowed);
    int[] partOf =
        MeshNatives.partition(
            graph.offsets,
            graph.neighbors,
            graph.edgeWeights,
            graph.weightCount,
            graph.vertexWeights,
            graph.vertexSizes,
            method,
            parts,
            options.seed,
            imbalances,
            fractions);
    fillEmptyParts(partOf);
    return new Partition(graph, parts, partOf, fractions);
  }

  /** Gives each empty part a vertex from the part that has the most for its share. */
  private void fillEmptyParts(int[] partOf) {
    int[] counts = new int[parts];
    int[] lastOfPart = new int[parts];
    int[] previousInPart = new int[partOf.length];
    for (int vertex = 0; vertex < partOf.length; vertex++) {
      counts[partOf[vertex]]++;
      previousInPart[vertex] = lastOfPart[partOf[vertex]];
      lastOfPart[partOf[vertex]] = vertex;
    }
    for (int empty = 0; empty < parts; empty++) {
      if (counts[empty] == 0) {
        fillFrom(empty, partOf, counts, lastOfPart, previousInPart);
        return;
      }
    }
  }

  private void fillFrom(int first, int[] partOf, int[] counts, int[] lastOfPart, int[] previous) {
    Comparator<Integer> fullestFirst =
        Comparator.comparingDouble(
            part -> -counts[part] / (fractions.length == 0 ? 1 : fractions[part]));
    PriorityQueue<Integer> donors = new PriorityQueue<>(fullestFirst.thenComparing(part -> part));
    for (int part = 0; part < parts; part++) {
      if (counts[part] > 1) {
        donors.add(part);
      }
    }
    for (int empty = first; empty < parts; empty++) {
      if (counts[empty] == 0) {
        int donor = donors.remove();
        partOf[lastOfPart[donor]] = empty;
        lastOfPart[donor] = previous[lastOfPart[donor]];
        if (--counts[donor] > 1) {
          donors.add(donor);
        }
      }
    }
  }
}
