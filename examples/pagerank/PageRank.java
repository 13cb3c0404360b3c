import java.io.IOException;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.mesh.Graph;
import mpi.mesh.GraphPart;
import mpi.mesh.IndexMap;

/**
 * Ranks the vertices of a METIS graph file: {@code PageRank FILE [HOW_MANY]}.
 *
 * <p>The scores are the same, bit for bit, on any number of ranks. A vertex adds up its neighbours
 * in the file's order wherever they live, and no floating-point sum is taken across ranks.
 */
public final class PageRank {
  private static final double DAMPING = 0.85;
  private static final double TOLERANCE = 1e-10;

  private PageRank() {}

  public static void main(String[] args) throws IOException, MPIException {
    if (args.length < 1 || args.length > 2) {
      System.err.println("usage: PageRank FILE [HOW_MANY]");
      System.exit(2);
    }
    int howMany = args.length == 2 ? Integer.parseInt(args[1]) : 10;
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    Graph graph = world.getRank() == 0 ? Graph.read(Path.of(args[0])) : null;
    try (GraphPart part = GraphPart.distribute(world, graph, 0)) {
      print(collect(world, part, scores(world, part)), howMany);
    }
    MPI.Finalize();
  }

  /** The scores of this rank's vertices. */
  static double[] scores(Intracomm comm, GraphPart part) throws MPIException {
    int owned = part.ownedCount();
    int[] offsets = part.offsets();
    int[] adjacency = part.adjacency();
    // An isolated vertex spreads its score over all, which comes to this base for every vertex.
    long[] isolated = {IntStream.range(0, owned).filter(v -> part.degree(v) == 0).count()};
    comm.allReduce(isolated, 1, MPI.LONG, MPI.SUM);
    double base = (1 - DAMPING) / (part.globalVertexCount() - DAMPING * (double) isolated[0]);

    double[] scores = new double[owned];
    Arrays.fill(scores, 1.0 / part.globalVertexCount());
    double[] shares = new double[owned + part.ghostCount()];
    DoubleBuffer ghostShares = MPI.slice(shares, owned);
    double[] change = new double[1];
    do {
      for (int v = 0; v < owned; v++) {
        shares[v] = scores[v] / Math.max(1, part.degree(v));
      }
      part.indexMap().gather(shares, ghostShares, 1);
      change[0] = 0;
      for (int v = 0; v < owned; v++) {
        double sum = 0;
        for (int edge = offsets[v]; edge < offsets[v + 1]; edge++) {
          sum += shares[adjacency[edge]];
        }
        double score = base + DAMPING * sum;
        change[0] = Math.max(change[0], Math.abs(score - scores[v]) / score);
        scores[v] = score;
      }
      comm.allReduce(change, 1, MPI.DOUBLE, MPI.MAX);
    } while (change[0] > TOLERANCE);
    return scores;
  }

  /** All scores in the file's order on rank 0, which wants every vertex; none on the others. */
  static double[] collect(Intracomm comm, GraphPart part, double[] scores) throws MPIException {
    long[] owned = IntStream.range(0, part.ownedCount()).mapToLong(part::globalId).toArray();
    long[] wanted =
        LongStream.range(0, comm.getRank() == 0 ? part.globalVertexCount() : 0).toArray();
    double[] all = new double[wanted.length];
    try (IndexMap toRoot = IndexMap.create(comm, owned, wanted)) {
      toRoot.gather(scores, all, 1);
    }
    return all;
  }

  private static void print(double[] scores, int howMany) {
    IntStream.range(0, scores.length)
        .boxed()
        .sorted(Comparator.comparingDouble(v -> -scores[v]))
        .limit(howMany)
        .forEach(v -> System.out.printf(Locale.ROOT, "vertex %d %.15e%n", v + 1, scores[v]));
  }
}
