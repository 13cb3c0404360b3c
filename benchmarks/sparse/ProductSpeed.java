import java.util.Arrays;
import mpi.MPI;
import mpi.mesh.SparseMatrix;

/**
 * Times a sparse product on two ranks, with a block of rows on each; petsc/matmult.c is its twin. A
 * case such as star-128 names a pattern and its side:
 *
 * <ul>
 *   <li>star: the 5-point stencil on a square
 *   <li>box: the 27-point stencil on a cube
 *   <li>elastic: the same with three unknowns a point, all coupled
 *   <li>plane: the 9-point stencil on a square, with two unknowns a point
 *   <li>ragged: side squared rows of 3 to 30 entries, scattered within 2,000 of the diagonal
 * </ul>
 */
public final class ProductSpeed {
  private final String pattern;
  private final int side;
  private final int unknowns;
  private final int layers;
  private final int size;
  private final int[] columns = new int[81];

  private ProductSpeed(String name) {
    pattern = name.split("-", -1)[0];
    side = Integer.parseInt(name.split("-", -1)[1]);
    unknowns = pattern.equals("elastic") ? 3 : pattern.equals("plane") ? 2 : 1;
    layers = pattern.equals("box") || pattern.equals("elastic") ? side : 1;
    size = side * side * layers * unknowns;
  }

  private static int scramble(long number, int bound) {
    long mixed = (number + 1) * 0x9E3779B97F4A7C15L;
    return (int) ((((mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L) >>> 33) % bound);
  }

  /** Lists a row's columns, and returns how many there are. */
  private int list(int row) {
    int count = 0;
    if (pattern.equals("ragged")) {
      for (int length = 3 + scramble(32L * row + 31, 28); count < length; count++) {
        columns[count] = Math.floorMod(row + scramble(32L * row + count, 4001) - 2000, size);
      }
      return count;
    }
    int point = row / unknowns;
    for (int near = 0; near < 27; near++) {
      int z = point / side / side + near / 9 - 1;
      int y = point / side % side + near / 3 % 3 - 1;
      int x = point % side + near % 3 - 1;
      boolean inStencil = !pattern.equals("star") || near % 3 == 1 || near / 3 % 3 == 1;
      if (inStencil && Math.min(x, Math.min(y, z)) >= 0 && Math.max(x, y) < side && z < layers) {
        for (int unknown = 0; unknown < unknowns; unknown++) {
          columns[count++] = ((z * side + y) * side + x) * unknowns + unknown;
        }
      }
    }
    return count;
  }

  private static int value(int row, int column) {
    return 1 + (row + 2 * column) % 7;
  }

  private void measure(Step.Meter meter) throws Exception {
    SparseMatrix.Builder builder = SparseMatrix.builder(size, size);
    int first = MPI.COMM_WORLD.getRank() * size / 2;
    for (int row = first; row < first + size / 2; row++) {
      for (int i = 0, count = list(row); i < count; i++) {
        builder.add(row, columns[i], value(row, columns[i]));
      }
    }
    try (SparseMatrix matrix = builder.build(MPI.COMM_WORLD, SparseMatrix.Spread.BLOCKS)) {
      double[] x =
          Arrays.stream(matrix.ownedColumns()).mapToDouble(column -> column % 11).toArray();
      double[] y = new double[x.length];
      meter.measure(() -> matrix.multiply(x, y));
      for (int row = first; row < first + size / 2; row++) {
        long expected = 0;
        for (int i = 0, count = list(row); i < count; i++) {
          expected += (long) value(row, columns[i]) * (columns[i] % 11);
        }
        if ((long) y[row - first] != expected) {
          throw new AssertionError("wrong value in row " + row);
        }
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Worker.serve(args, (name, memory, bytes, meter) -> new ProductSpeed(name).measure(meter));
  }
}
