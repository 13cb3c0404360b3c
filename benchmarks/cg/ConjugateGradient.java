import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;

import java.util.Arrays;
import mpi.MPI;
import mpi.MPIException;

/** Solves Poisson's equation on a square, with a band of rows on each rank; cg.c is its twin. */
public final class ConjugateGradient {
  private static final int SIDE = 256;
  private static final int WIDTH = SIDE + 2;
  private static final int SOLVES = 6;

  private final int me = COMM_WORLD.getRank();
  private final int rows = SIDE / COMM_WORLD.getSize();
  private final int up = me > 0 ? me - 1 : MPI.PROC_NULL;
  private final int down = me + 1 < COMM_WORLD.getSize() ? me + 1 : MPI.PROC_NULL;

  // Each vector has a border of ghosts, and the rank's own rows end here.
  private final int end = (rows + 1) * WIDTH;
  private final double[] x = new double[end + WIDTH];
  private final double[] residual = new double[x.length];
  private final double[] direction = new double[x.length];
  private final double[] product = new double[x.length];
  private final double[] edge = new double[WIDTH];
  private final double[] sum = new double[1];

  private ConjugateGradient() throws MPIException {}

  private double dot(double[] a, double[] b) throws MPIException {
    double mine = 0;
    for (int i = WIDTH; i < end; i++) {
      mine += a[i] * b[i];
    }
    sum[0] = mine;
    COMM_WORLD.allReduce(sum, 1, DOUBLE, MPI.SUM);
    return sum[0];
  }

  private void pass(int row, int to, int ghosts, int from) throws MPIException {
    System.arraycopy(direction, row * WIDTH, edge, 0, WIDTH);
    COMM_WORLD.sendRecvReplace(edge, WIDTH, DOUBLE, to, 0, from, 0);
    if (from != MPI.PROC_NULL) {
      System.arraycopy(edge, 0, direction, ghosts * WIDTH, WIDTH);
    }
  }

  private void multiply(double[] p, double[] q) throws MPIException {
    pass(1, up, rows + 1, down);
    pass(rows, down, 0, up);
    for (int first = WIDTH + 1; first < end; first += WIDTH) {
      for (int i = first; i < first + SIDE; i++) {
        q[i] = 4 * p[i] - p[i - WIDTH] - p[i - 1] - p[i + 1] - p[i + WIDTH];
      }
    }
  }

  /** {@code result = a + factor * b}. */
  private void combine(double[] result, double[] a, double factor, double[] b) {
    for (int i = WIDTH; i < end; i++) {
      result[i] = a[i] + factor * b[i];
    }
  }

  /** Returns the number of iterations. */
  private int solve() throws MPIException {
    Arrays.fill(x, 0);
    for (int row = 1; row <= rows; row++) {
      for (int column = 1; column <= SIDE; column++) {
        residual[row * WIDTH + column] = 1 + (me * rows + row) * column % 7;
      }
    }
    System.arraycopy(residual, 0, direction, 0, x.length);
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
