import java.io.IOException;
import java.util.Arrays;
import mpi.CartComm;
import mpi.MPI;
import mpi.MPIException;
import mpi.ShiftParms;

/**
 * Heat spreading through a plate, on a 2-D grid of ranks.
 *
 * <pre>mpirun -np 4 java -cp mpi.jar:. Heat [SIZE [STEPS [OUTPUT.png]]]</pre>
 *
 * <p>Each rank keeps one block of the plate, inside a border of ghost cells that copy the edges of
 * the blocks next to it. A time step refreshes the ghosts and then updates the block. Every cell is
 * computed by the same sum wherever it lives, so the checksum is the same for any number of ranks.
 */
public final class Heat {
  private static final int ROOT = 0;

  private final int size;
  private final int[] dims = new int[2];
  private final CartComm grid;
  private final ShiftParms vertical;
  private final ShiftParms horizontal;
  private final Block block;
  private final int width;
  private final double[] outgoing;
  private final double[] incoming;
  private final double[] lefts;
  private final double[] rights;

  /** The block's cells count from row 1 and column 1, and the ghosts lie around them. */
  private double[][] now;

  private double[][] next;

  Heat(int size) throws MPIException {
    this.size = size;
    CartComm.createDims(MPI.COMM_WORLD.getSize(), dims);
    grid = MPI.COMM_WORLD.createCart(dims, new boolean[] {false, false}, false);
    vertical = grid.shift(0, 1);
    horizontal = grid.shift(1, 1);
    block = blockOf(grid.getRank());

    width = block.columns + 2;
    now = new double[block.rows + 2][width];
    next = new double[block.rows + 2][width];
    lefts = new double[width];
    rights = new double[width];
    outgoing = new double[block.rows];
    incoming = new double[outgoing.length];
    for (int row = 0; row < block.rows; row++) {
      for (int column = 0; column < block.columns; column++) {
        now[row + 1][column + 1] =
            Plate.initial(block.firstRow + row, block.firstColumn + column, size);
      }
    }
  }

  public static void main(String[] args) throws MPIException, IOException {
    MPI.Init(args);
    int size = args.length > 0 ? number(args[0]) : 512;
    int steps = args.length > 1 ? number(args[1]) : 500;
    String output = args.length > 2 ? args[2] : "heat.png";
    boolean isRoot = MPI.COMM_WORLD.getRank() == ROOT;
    if (size < 1 || size > 40_000 || steps < 0 || args.length > 3) {
      if (isRoot) {
        System.err.println("usage: Heat [SIZE [STEPS [OUTPUT.png]]], with SIZE from 1 to 40000");
      }
      MPI.Finalize();
      System.exit(2);
    }

    Heat heat = new Heat(size);
    if (isRoot) {
      System.out.printf("%d x %d cells on %d x %d ranks%n", size, size, heat.dims[0], heat.dims[1]);
    }
    for (int step = 1; step <= steps; step++) {
      heat.step();
      if (step % Math.max(1, steps / 10) == 0) {
        double hottest = heat.hottest();
        if (isRoot) {
          System.out.printf("step %d of %d: hottest cell %.1f%n", step, steps, hottest);
        }
      }
    }

    double[] field = heat.gather();
    if (isRoot) {
      Picture.write(field, size, output);
      System.out.println("wrote " + output);
      System.out.println("checksum " + Checksum.of(field));
    }
    heat.grid.free();
    MPI.Finalize();
  }

  /** Refreshes the four sides of ghosts, then takes a time step. */
  void step() throws MPIException {
    int up = vertical.getRankSource();
    int down = vertical.getRankDest();
    int left = horizontal.getRankSource();
    int right = horizontal.getRankDest();
    passRow(1, up, block.rows + 1, down);
    passRow(block.rows, down, 0, up);
    passColumn(1, left, block.columns + 1, right);
    passColumn(block.columns, right, 0, left);

    for (int row = 1; row <= block.rows; row++) {
      updateRow(next[row], now[row - 1], now[row], now[row + 1]);
    }
    double[][] old = now;
    now = next;
    next = old;
  }

  /**
   * Sends one edge to a neighbour, and fills the ghosts on the other side from the other one. At
   * the plate's edge the neighbour is PROC_NULL: nothing arrives, and the ghosts stay at 0.
   */
  private void passRow(int edge, int to, int ghosts, int from) throws MPIException {
    grid.sendRecv(now[edge], width, MPI.DOUBLE, to, 0, now[ghosts], width, MPI.DOUBLE, from, 0);
  }

  /** The same for a column, whose cells have to be collected first. */
  private void passColumn(int edge, int to, int ghosts, int from) throws MPIException {
    int count = block.rows;
    for (int i = 0; i < count; i++) {
      outgoing[i] = now[i + 1][edge];
    }
    grid.sendRecv(outgoing, count, MPI.DOUBLE, to, 0, incoming, count, MPI.DOUBLE, from, 0);
    if (from != MPI.PROC_NULL) {
      for (int i = 0; i < count; i++) {
        now[i + 1][ghosts] = incoming[i];
      }
    }
  }

  /**
   * The JIT compiler uses vector instructions only if all arrays in a loop have the same index. So
   * the neighbours to the left and right come from shifted copies of the row.
   */
  private void updateRow(double[] updated, double[] above, double[] row, double[] below) {
    System.arraycopy(row, 0, lefts, 1, block.columns);
    System.arraycopy(row, 2, rights, 1, block.columns);
    for (int i = 1; i < row.length - 1; i++) {
      updated[i] = Plate.mean(above[i], lefts[i], row[i], rights[i], below[i]);
    }
  }

  private double hottest() throws MPIException {
    double[] hottest = {Arrays.stream(cells()).max().orElse(0)};
    grid.allReduce(hottest, 1, MPI.DOUBLE, MPI.MAX);
    return hottest[0];
  }

  /** Returns the whole plate, row by row, on the root, and nothing on the other ranks. */
  double[] gather() throws MPIException {
    double[] mine = cells();
    if (grid.getRank() != ROOT) {
      grid.gatherv(mine, mine.length, MPI.DOUBLE, ROOT);
      return new double[0];
    }
    int[] counts = new int[grid.getSize()];
    int[] starts = new int[counts.length];
    for (int rank = 0; rank < counts.length; rank++) {
      Block theirs = blockOf(rank);
      counts[rank] = theirs.rows * theirs.columns;
      starts[rank] = rank == 0 ? 0 : starts[rank - 1] + counts[rank - 1];
    }
    double[] blocks = new double[size * size];
    grid.gatherv(mine, mine.length, MPI.DOUBLE, blocks, counts, starts, MPI.DOUBLE, ROOT);

    double[] field = new double[size * size];
    for (int rank = 0; rank < counts.length; rank++) {
      Block theirs = blockOf(rank);
      for (int row = 0; row < theirs.rows; row++) {
        int place = (theirs.firstRow + row) * size + theirs.firstColumn;
        System.arraycopy(blocks, starts[rank] + row * theirs.columns, field, place, theirs.columns);
      }
    }
    return field;
  }

  /** This rank's block without its ghosts. */
  private double[] cells() {
    double[] cells = new double[block.rows * block.columns];
    for (int row = 0; row < block.rows; row++) {
      System.arraycopy(now[row + 1], 1, cells, row * block.columns, block.columns);
    }
    return cells;
  }

  private Block blockOf(int rank) throws MPIException {
    return new Block(size, dims, grid.getCoords(rank));
  }

  private static int number(String text) {
    return text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
  }
}
