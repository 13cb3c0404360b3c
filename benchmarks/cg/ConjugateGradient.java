import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;

import java.util.Arrays;
import mpi.MPI;
import mpi.MPIException;

/** Solves Poisson's equation on a square, with a band of rows on each rank; cg.c is its twin. */
public final class ConjugateGradient {
  private static final int SIDE = 256;
  private static final int WIDTH = SIDE + 2;

  /** Enough for the compiler to finish, which shares a bound rank's core. */
  private static final int SOLVES = 40;

  private final int me = COMM_WORLD.getRank();
  private final int rows = SIDE / COMM_WORLD.getSize();
  private final int up = me > 0 ? me - 1 : MPI.PROC_NULL;
  private final int down = me + 1 < COMM_WORLD.getSize() ? me + 1 : MPI.PROC_NULL;

  // Each vector is an array of rows, inside a border of ghosts.
  private final double[][] x = new double[rows + 2][WIDTH];
  private final double[][] residual = new double[rows + 2][WIDTH];
  private final double[][] direction = new double[rows + 2][WIDTH];
  private final double[][] product = new double[rows + 2][WIDTH];
  private final double[] lefts = new double[WIDTH];
  private final double[] rights = new double[WIDTH];
  private final double[] sum = new double[1];

  private ConjugateGradient() throws MPIException {}

  private double dot(double[][] a, double[][] b) throws MPIException {
    double mine = 0;
    for (int row = 1; row <= rows; row++) {
      mine = addProducts(mine, a[row], b[row]);
    }
    sum[0] = mine;
    COMM_WORLD.allReduce(sum, 1, DOUBLE, MPI.SUM);
    return sum[0];
  }

  private static double addProducts(double start, double[] a, double[] b) {
    double total = start;
    for (int i = 0; i < WIDTH; i++) {
      total += a[i] * b[i];
    }
    return total;
  }

  private void pass(int row, int to, int ghosts, int from) throws MPIException {
    COMM_WORLD.sendRecv(
        direction[row], WIDTH, DOUBLE, to, 0, direction[ghosts], WIDTH, DOUBLE, from, 0);
  }

  private void multiply(double[][] p, double[][] q) throws MPIException {
    pass(1, up, rows + 1, down);
    pass(rows, down, 0, up);
    for (int row = 1; row <= rows; row++) {
      multiplyRow(q[row], p[row - 1], p[row], p[row + 1]);
    }
  }

  /** With shifted copies of the row all arrays have one index, so that the loop is vectorised. */
  private void multiplyRow(double[] result, double[] above, double[] row, double[] below) {
    System.arraycopy(row, 0, lefts, 1, SIDE);
    System.arraycopy(row, 2, rights, 1, SIDE);
    for (int i = 1; i <= SIDE; i++) {
      result[i] = 4 * row[i] - above[i] - lefts[i] - rights[i] - below[i];
    }
  }

  /** {@code result = a + factor * b}. */
  private void combine(double[][] result, double[][] a, double factor, double[][] b) {
    for (int row = 1; row <= rows; row++) {
      combineRow(result[row], a[row], factor, b[row]);
    }
  }

  private static void combineRow(double[] result, double[] a, double factor, double[] b) {
    for (int i = 0; i < WIDTH; i++) {
      result[i] = a[i] + factor * b[i];
    }
  }

  /** Returns the number of iterations. */
  private int solve() throws MPIException {
    for (int row = 1; row <= rows; row++) {
      Arrays.fill(x[row], 0);
      for (int column = 1; column <= SIDE; column++) {
        residual[row][column] = 1 + (me * rows + row) * column % 7;
      }
      System.arraycopy(residual[row], 0, direction[row], 0, WIDTH);
    }
    double squared = dot(residual, residual);
    int iterations = 0;
    for (double goal = 1e-12 * squared; squared > goal; iterations++) {
      multiply(direction, product);
      double distance = squared / dot(direction, product);
      combine(x, x, distance, direction);
      combine(residual, residual, -distance, product);
      double previous = squared;
      squared = dot(residual, residual);
      combine(direction, residual, squared / previous, direction);
    }
    return iterations;
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    ConjugateGradient solver = new ConjugateGradient();
    long best = Long.MAX_VALUE;
    int iterations = 0;
    for (int i = 0; i < SOLVES; i++) {
      COMM_WORLD.barrier();
      long start = System.nanoTime();
      iterations = solver.solve();
      best = Math.min(best, System.nanoTime() - start);
    }
    long bits = Double.doubleToLongBits(solver.dot(solver.x, solver.x));
    Worker.print("time %d%nchecksum %016x after %d iterations", best, bits, iterations);
    MPI.Finalize();
  }
}
