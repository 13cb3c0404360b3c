import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.mesh.SparseMatrix;
import mpi.mesh.SparseMatrix.Spread;

/**
 * Solves {@code A x = b} by conjugate gradients, with the diagonal as the preconditioner and every
 * element of {@code b} 1: {@code SparseSolve [FILE]}. The file is in Matrix Market's format, with a
 * symmetric, positive definite matrix. Without one, the matrix is that of a heated square plate.
 *
 * <p>Every number that it prints is the same, bit for bit, on any number of ranks.
 */
public final class SparseSolve {
  private static final double TOLERANCE = 1e-10;
  private static final int SIDE = 100;

  private SparseSolve() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    String report;
    try (SparseMatrix a =
        args.length > 0 ? SparseMatrix.read(world, Path.of(args[0]), Spread.METIS) : plate(world)) {
      report = a + "\n" + solve(a);
    }
    if (world.getRank() == 0) {
      System.out.println(report);
    }
    MPI.Finalize();
  }

  /** The ranks take turns to add the links between cells, wherever their rows will be. */
  private static SparseMatrix plate(Intracomm comm) throws MPIException {
    SparseMatrix.Builder builder = SparseMatrix.builder(SIDE * SIDE, SIDE * SIDE);
    for (int cell = comm.getRank(); cell < SIDE * SIDE; cell += comm.getSize()) {
      builder.add(cell, cell, 4);
      if (cell % SIDE > 0) {
        builder.add(cell, cell - 1, -1);
        builder.add(cell - 1, cell, -1);
      }
      if (cell >= SIDE) {
        builder.add(cell, cell - SIDE, -1);
        builder.add(cell - SIDE, cell, -1);
      }
    }
    return builder.build(comm, Spread.METIS);
  }

  private static String solve(SparseMatrix a) throws MPIException {
    double[] diagonal = a.diagonal();
    int owned = diagonal.length;
    double[] x = new double[owned];
    double[] residual = new double[owned];
    double[] scaled = new double[owned];
    double[] direction = new double[owned];
    double[] product = new double[owned];
    Arrays.fill(residual, 1);
    double goal = TOLERANCE * a.norm(residual);
    double previous = 1;
    int iterations = 0;
    for (; a.norm(residual) > goal; iterations++) {
      Arrays.setAll(scaled, i -> residual[i] / diagonal[i]);
      double current = a.dot(residual, scaled);
      combine(direction, scaled, current / previous, direction);
      a.multiply(direction, product);
      double distance = current / a.dot(direction, product);
      if (!Double.isFinite(distance) || distance <= 0 || iterations > 10L * a.rowCount()) {
        return "no solution after "
            + iterations
            + " iterations: is it symmetric and positive definite?";
      }
      combine(x, x, distance, direction);
      combine(residual, residual, -distance, product);
      previous = current;
    }
    a.multiply(x, product);
    Arrays.setAll(residual, i -> 1 - product[i]);
    return String.format(
        Locale.ROOT,
        "%d iterations, residual %.3e%nlength of x %.16e%nlargest element %.16e",
        iterations,
        a.norm(residual),
        a.norm(x),
        a.normMax(x));
  }

  /** {@code result = u + factor * v}. */
  private static void combine(double[] result, double[] u, double factor, double[] v) {
    for (int i = 0; i < result.length; i++) {
      result[i] = u[i] + factor * v[i];
    }
  }
}
