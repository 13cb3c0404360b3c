import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import mpi.MPI;
import mpi.MPIException;
import mpi.mesh.Rows;

/**
 * Times a large {@code Rows.update} against a plain Java loop, in turns, and prints the best of
 * each and their ratio. The sums must agree bit for bit. Run it on one core and on two.
 */
public final class RowsSpeed {
  private RowsSpeed() {}

  private static void plain(double[] source, int[] indices, double[] target, int rowLength) {
    if (rowLength == 1) {
      plainSingles(source, indices, target);
      return;
    }
    for (int i = 0; i < indices.length; i++) {
      int from = i * rowLength;
      int to = indices[i] * rowLength;
      for (int column = 0; column < rowLength; column++) {
        target[to + column] += source[from + column];
      }
    }
  }

  /** Nobody would write the inner loop for rows of one. */
  private static void plainSingles(double[] source, int[] indices, double[] target) {
    for (int i = 0; i < indices.length; i++) {
      target[indices[i]] += source[i];
    }
  }

  private static void measure(int count, int rowLength, boolean sorted) throws MPIException {
    int rows = count / 2;
    Random random = new Random(1);
    int[] indices = random.ints(count, 0, rows).toArray();
    if (sorted) {
      Arrays.sort(indices);
    }
    double[] source = new double[count * rowLength];
    Arrays.setAll(source, i -> 1.0 / (1 + i));
    double[] byLoop = new double[rows * rowLength];
    double[] byKernel = new double[byLoop.length];
    long loop = Long.MAX_VALUE;
    long kernel = Long.MAX_VALUE;
    for (int round = 0; round < 15; round++) {
      long start = System.nanoTime();
      plain(source, indices, byLoop, rowLength);
      long middle = System.nanoTime();
      Rows.update(source, indices, byKernel, rowLength, MPI.SUM);
      kernel = Math.min(kernel, System.nanoTime() - middle);
      loop = Math.min(loop, middle - start);
    }
    if (!Arrays.equals(byLoop, byKernel)) {
      throw new AssertionError("the sums differ");
    }
    String name = count + "x" + rowLength + (sorted ? "-sorted" : "-unsorted");
    System.out.printf(
        Locale.ROOT,
        "%-22s %8.2f %8.2f %8.2f%n",
        name,
        loop / 1e6,
        kernel / 1e6,
        (double) loop / kernel);
  }

  public static void main(String[] args) throws MPIException {
    System.out.printf(
        "%-22s %8s %8s %8s%n", "workers: " + Rows.workers(), "loop ms", "Rows ms", "speed-up");
    for (int rowLength : new int[] {1, 3, 8, 64}) {
      measure(6_000_000 / rowLength, rowLength, true);
      measure(6_000_000 / rowLength, rowLength, false);
    }
    measure(6, 1_000_000, false);
  }
}
