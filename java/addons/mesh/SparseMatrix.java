package mpi.mesh;

import static mpi.mesh.Arguments.bad;
import static mpi.mesh.Arguments.present;

import java.nio.file.Path;
import java.util.Arrays;
import mpi.Comm;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * A sparse matrix of doubles whose rows are spread over the ranks. Its entries do not change. Rows
 * and columns are numbered from 0.
 *
 * <p>A vector is a {@code double[]} on each rank, with one element for each of the rank's {@link
 * #ownedRows()} or {@link #ownedColumns()}. In a square matrix these are the same. Products, dot
 * products and norms have the same bits on any number of ranks, however the rows are spread, and
 * allocate nothing.
 */
public final class SparseMatrix implements AutoCloseable {
  /** How the rows are dealt to the ranks. */
  public enum Spread {
    /** In runs of consecutive rows, in rank order. Their lengths differ by at most 1. */
    BLOCKS,
    /**
     * So that the ranks have about as many entries and exchange little. The matrix must be square,
     * and rank 0 needs memory for its whole pattern.
     */
    METIS
  }

  private final int rowCount;
  private final int columnCount;
  private final long entryCount;
  private final LocalMatrix local;
  private final double[] borderValues;
  private final IndexMap border;
  private final Ranks comm;
  private final VectorSums sums;

  SparseMatrix(Ranks shared, int rowCount, int columnCount, LocalMatrix local) throws MPIException {
    this.rowCount = rowCount;
    this.columnCount = columnCount;
    this.local = local;
    entryCount = Arrays.stream(shared.allGather(local.entryCount)).asLongStream().sum();
    borderValues = Agreement.result(shared, () -> new double[local.borderColumns.length]);
    long[] owned =
        Agreement.result(shared, () -> Arrays.stream(local.columns).asLongStream().toArray());
    border = IndexMap.over(shared, owned, local.borderColumns);
    comm = shared.dupThatThrows();
    sums = new VectorSums(comm);
  }

  /**
   * Reads a Matrix Market coordinate file, which is unzipped if its name ends in {@code .gz}. It
   * may be real, integer or pattern, and general, symmetric or skew-symmetric. Repeated entries add
   * up, and those of a pattern are 1. Collective.
   *
   * @param path ignored except on rank 0, which alone reads the file
   * @throws MPIException on every rank: {@code ERR_ARG} with the line if the file is bad, or a
   *     class such as {@code ERR_NO_SUCH_FILE} if it cannot be read
   */
  public static SparseMatrix read(Comm comm, @Nullable Path path, Spread spread)
      throws MPIException {
    Ranks ranks = Arguments.intracomm(comm);
    Agreement.requireSame(ranks, "spread " + spread);
    return finish(Assembly.read(ranks, path, present(spread, "spread") == Spread.METIS), spread);
  }

  /**
   * As {@link #read(Comm, Path, Spread)}, and gives the rows of part {@code r} to rank {@code r}.
   *
   * @param partition ignored except on rank 0
   */
  public static SparseMatrix readPartitioned(
      Comm comm, @Nullable Path path, @Nullable Partition partition) throws MPIException {
    Ranks ranks = Arguments.intracomm(comm);
    Agreement.requireSame(ranks, "a partition");
    return Assembly.read(ranks, path, true).byPartition(partition);
  }

  private static SparseMatrix finish(Assembly assembly, Spread spread) throws MPIException {
    return spread == Spread.METIS ? assembly.byMetis() : assembly.byBlocks();
  }

  /** Starts a matrix to which any rank can add any entry. */
  public static Builder builder(int rowCount, int columnCount) {
    return new Builder(rowCount, columnCount);
  }

  /** Returns the number of rows of the whole matrix. */
  public int rowCount() {
    return rowCount;
  }

  /** Returns the number of columns of the whole matrix. */
  public int columnCount() {
    return columnCount;
  }

  /** Returns the number of places in the whole matrix that were given an entry, 0 included. */
  public long entryCount() {
    return entryCount;
  }

  /** Returns this rank's rows in ascending order, in a new array. A product has these elements. */
  public int[] ownedRows() {
    return local.rows.clone();
  }

  /**
   * Returns the columns whose elements this rank gives to a product, as {@link #ownedRows} does.
   */
  public int[] ownedColumns() {
    return local.columns.clone();
  }

  /**
   * Returns the entry on the diagonal, or 0, for each of the {@link #ownedRows}, in a new array.
   */
  public double[] diagonal() {
    return local.diagonal.clone();
  }

  /**
   * Sets {@code y} to this matrix times {@code x}. The rows that need nothing from other ranks are
   * multiplied while the messages travel. All ranks call this, and wait only for their neighbours.
   *
   * @param x an element for each of the {@link #ownedColumns}
   * @param y another array, with an element for each of the {@link #ownedRows}
   * @throws MPIException with {@code ERR_BUFFER} on a rank whose arrays do not fit. It has sent
   *     nothing, and can call again.
   */
  public synchronized void multiply(double[] x, double[] y) throws MPIException {
    requireOpen();
    if (x == null || x.length != local.columns.length) {
      throw misfit(x, "x", "this rank owns " + local.columns.length + " columns");
    }
    if (y == null || y.length != local.rows.length) {
      throw misfit(y, "y", "this rank owns " + local.rows.length + " rows");
    }
    if (x == y && x.length > 0) {
      throw Errors.of(Constants.ERR_BUFFER, "x and y are the same array");
    }
    border.gatherBegin(x, borderValues, 1);
    RowSlices.multiply(local.inner, x, y);
    border.gatherEnd();
    RowSlices.multiply(local.border, borderValues, y);
  }

  /**
   * Returns the dot product of two vectors. Each product is rounded, and their exact sum is rounded
   * once. Collective, and a bad argument on one rank throws on all.
   */
  public synchronized double dot(double[] x, double[] y) throws MPIException {
    MPIException fault = faultOf(x);
    if (fault == null && (y == null || y.length != x.length)) {
      fault = misfit(y, "y", "x has " + x.length);
    }
    return sums.dot(x, y, fault);
  }

  /** Returns a vector's length, also if its square is out of a double's range. As {@link #dot}. */
  public synchronized double norm(double[] x) throws MPIException {
    return sums.norm(x, faultOf(x));
  }

  /** Returns the sum of the magnitudes of a vector's elements. As {@link #dot}. */
  public synchronized double norm1(double[] x) throws MPIException {
    return sums.norm1(x, faultOf(x));
  }

  /** Returns the largest magnitude of a vector's elements, or NaN if one is. As {@link #dot}. */
  public synchronized double normMax(double[] x) throws MPIException {
    return sums.normMax(x, faultOf(x));
  }

  private @Nullable MPIException faultOf(double @Nullable [] x) throws MPIException {
    requireOpen();
    if (x != null && (x.length == local.rows.length || x.length == local.columns.length)) {
      return null;
    }
    return misfit(
        x,
        "x",
        "this rank owns " + local.rows.length + " rows and " + local.columns.length + " columns");
  }

  private static MPIException misfit(double @Nullable [] vector, String name, String needed) {
    String given =
        vector == null ? " is null" : " has " + vector.length + " elements, but " + needed;
    return Errors.of(Constants.ERR_BUFFER, name + given);
  }

  private void requireOpen() throws MPIException {
    if (comm.isNull()) {
      throw Errors.of(Constants.ERR_COMM, "the matrix has been closed");
    }
  }

  /** Frees the native memory and the communicators. Collective, and harmless a second time. */
  @Override
  public synchronized void close() throws MPIException {
    border.close();
    comm.free();
  }

  @Override
  public String toString() {
    return "SparseMatrix[" + rowCount + "x" + columnCount + ", " + entryCount + " entries]";
  }

  /** One rank's entries of a matrix. Only building checks them, so that all ranks throw. */
  public static final class Builder {
    private final int rowCount;
    private final int columnCount;
    private final Entries entries = new Entries();
    private @Nullable String firstFault;

    private Builder(int rowCount, int columnCount) {
      this.rowCount = rowCount;
      this.columnCount = columnCount;
    }

    /**
     * Adds a value to an entry in any row. The values of one entry add up in ascending order, so
     * the result does not depend on which ranks gave them, or when.
     */
    public void add(int row, int column, double value) throws MPIException {
      if (row >= 0 && row < rowCount && column >= 0 && column < columnCount) {
        entries.add(Entries.place(row, column), value);
      } else if (firstFault == null) {
        firstFault =
            "entry (" + row + ", " + column + ") is outside the " + shape() + ", numbered from 0";
      }
    }

    /**
     * Makes the matrix from the entries of all ranks. Collective.
     *
     * @throws MPIException with {@code ERR_ARG} on every rank, if the ranks disagree or an entry is
     *     outside the matrix
     */
    public SparseMatrix build(Comm comm, Spread spread) throws MPIException {
      return finish(assemble(comm, "spread " + spread), present(spread, "spread"));
    }

    /**
     * As {@link #build}, and gives the rows of part {@code r} to rank {@code r}.
     *
     * @param partition ignored except on rank 0
     */
    public SparseMatrix buildPartitioned(Comm comm, @Nullable Partition partition)
        throws MPIException {
      return assemble(comm, "a partition").byPartition(partition);
    }

    private Assembly assemble(Comm comm, String method) throws MPIException {
      Ranks ranks = Arguments.intracomm(comm);
      Agreement.requireSame(ranks, shape() + " with " + method);
      if (Math.min(rowCount, columnCount) < 0 || Math.max(rowCount, columnCount) > Entries.MOST) {
        throw bad("there are " + shape() + ", but a matrix has 0 to " + Entries.MOST + " of each");
      }
      Agreement.share(ranks, firstFault == null ? null : bad(firstFault));
      Assembly assembly = new Assembly(ranks, rowCount, columnCount);
      assembly.add(entries);
      return assembly;
    }

    private String shape() {
      return rowCount + " rows and " + columnCount + " columns";
    }
  }
}
