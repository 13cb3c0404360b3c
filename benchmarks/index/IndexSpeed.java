import java.util.Arrays;
import mpi.MPI;
import mpi.MPIException;
import mpi.mesh.IndexMap;

/**
 * Times a gather on two ranks; index.c is its twin. Each rank wants one in ten of the other's rows,
 * in a scrambled order.
 */
public final class IndexSpeed {
  private IndexSpeed() {}

  private static void measure(int wantedCount, int rowLength, int calls) throws MPIException {
    int rank = MPI.COMM_WORLD.getRank();
    long ownedCount = 10L * wantedCount;
    long[] owned = new long[(int) ownedCount];
    long[] wanted = new long[wantedCount];
    Arrays.setAll(owned, i -> rank * ownedCount + i);
    Arrays.setAll(wanted, i -> (1 - rank) * ownedCount + i * 2654435761L % ownedCount);
    double[] ownedRows = new double[owned.length * rowLength];
    double[] wantedRows = new double[wantedCount * rowLength];
    Arrays.setAll(ownedRows, i -> (double) owned[i / rowLength]);
    try (IndexMap map = IndexMap.create(MPI.COMM_WORLD, owned, wanted)) {
      String name = "gather-" + wantedCount + "x" + rowLength;
      Timing.time(name, calls, () -> map.gather(ownedRows, wantedRows, rowLength));
    }
    for (int i = 0; i < wantedRows.length; i++) {
      if ((long) wantedRows[i] != wanted[i / rowLength]) {
        throw new AssertionError("wrong value in row " + i / rowLength);
      }
    }
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    measure(100, 1, 50_000);
    measure(1000, 1, 3000);
    measure(1000, 3, 2000);
    measure(10_000, 1, 400);
    measure(10_000, 16, 40);
    measure(100_000, 1, 40);
    measure(100_000, 3, 10);
    MPI.Finalize();
  }
}
