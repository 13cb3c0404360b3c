import java.util.Arrays;
import mpi.MPI;
import mpi.mesh.IndexMap;

/**
 * Times a gather on two ranks; index.c is its twin. Each rank wants one in ten of the other's rows,
 * in a scrambled order.
 */
public final class IndexSpeed {
  private IndexSpeed() {}

  /** Takes a name such as 1000x3: the rows that are wanted, and their length. */
  private static void run(String name, String memory, int bytes, Step.Meter meter)
      throws Exception {
    int wantedCount = Integer.parseInt(name.split("x", -1)[0]);
    int rowLength = Integer.parseInt(name.split("x", -1)[1]);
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
      meter.measure(() -> map.gather(ownedRows, wantedRows, rowLength));
    }
    for (int i = 0; i < wantedRows.length; i++) {
      if ((long) wantedRows[i] != wanted[i / rowLength]) {
        throw new AssertionError("wrong value in row " + i / rowLength);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Worker.serve(args, IndexSpeed::run);
  }
}
