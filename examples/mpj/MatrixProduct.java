import java.util.Arrays;
import mpi.Intracomm;
import mpi.MPI;

/**
 * Multiplies two matrices as a course would, in the mpiJava 1.2 spelling. The argument is their
 * size.
 */
public final class MatrixProduct {
  private MatrixProduct() {}

  public static void main(String[] args) {
    String[] own = MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    int n = own.length > 0 ? Integer.parseInt(own[0]) : 100;
    int[] counts = new int[world.Size()];
    int[] starts = new int[world.Size()];
    Arrays.setAll(starts, rank -> rank * n / counts.length);
    Arrays.setAll(counts, rank -> (rank + 1) * n / counts.length - starts[rank]);

    long[][] matrix = new long[n][n];
    if (world.Rank() == 0) {
      for (int i = 0; i < n; i++) {
        Arrays.fill(matrix[i], i + 1);
      }
    }
    long[][] rows = new long[counts[world.Rank()]][];
    world.Bcast(matrix, 0, n, MPI.OBJECT, 0);
    world.Scatterv(matrix, 0, counts, starts, MPI.OBJECT, rows, 0, rows.length, MPI.OBJECT, 0);
    Arrays.setAll(rows, i -> times(rows[i], matrix));
    world.Gatherv(rows, 0, rows.length, MPI.OBJECT, matrix, 0, counts, starts, MPI.OBJECT, 0);

    if (world.Rank() == 0) {
      long sum = Arrays.stream(matrix).flatMapToLong(Arrays::stream).sum();
      System.out.println("the square's entries add up to " + sum);
    }
    MPI.Finalize();
  }

  private static long[] times(long[] row, long[][] matrix) {
    long[] product = new long[row.length];
    for (int k = 0; k < row.length; k++) {
      for (int j = 0; j < row.length; j++) {
        product[j] += row[k] * matrix[k][j];
      }
    }
    return product;
  }
}
