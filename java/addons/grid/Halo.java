package mpi.grid;

import java.nio.file.Path;
import mpi.MPIException;
import mpi.Op;
import mpi.internal.bridge.TypedSegment;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * The ghost cells around one rank's block of a {@link Grid}, and the messages that fill them.
 *
 * <p>A <em>field</em> is the program's own array or buffer of {@code byte}, {@code char}, {@code
 * short}, {@code int}, {@code long}, {@code float} or {@code double}, with exactly {@link
 * #length()} elements. It holds the block and its ghosts in C order. A buffer's position and limit
 * are ignored. One halo serves any number of fields, of any of these types.
 *
 * <p>Every rank must make the same calls in the same order, with the same element types. Exchanges
 * and accumulations wait for neighbours only, and allocate nothing. They check their arguments
 * before they send, so a rank that throws can call again. Gathers, scatters and checkpoints throw
 * on every rank or on none.
 *
 * <p>A halo runs one call at a time. Different halos are independent of each other.
 */
public final class Halo implements AutoCloseable {
  private final Grid grid;
  private final Ranks comm;
  private final Layout layout;
  private final Stencil stencil;
  private final Exchanger exchanger;
  private final Checkpoints checkpoints;

  Halo(Grid grid, Ranks comm, Layout layout, Stencil stencil) throws MPIException {
    this.grid = grid;
    this.comm = comm;
    this.layout = layout;
    this.stencil = stencil;
    exchanger = new Exchanger(comm, layout, stencil);
    checkpoints = new Checkpoints(comm, layout);
  }

  /**
   * Returns a {@code MemorySegment} as a field of a primitive type, such as {@code double.class}. A
   * native segment needs this for every call but an exchange. A heap one has its array's type.
   */
  public static Object field(Object segment, Class<?> type) throws MPIException {
    return TypedSegment.of(segment, type);
  }

  /** Returns the grid that this halo belongs to. */
  public Grid grid() {
    return grid;
  }

  /** Returns which ghosts are filled. */
  public Stencil stencil() {
    return stencil;
  }

  /** Returns the layers of ghost cells at each end of an axis. */
  public int width(int axis) {
    return layout.widths[axis];
  }

  /** Returns the elements of one cell. Value {@code v} lies at {@code index(...) + v}. */
  public int values() {
    return layout.values;
  }

  /** Returns the elements of a field on this rank, ghosts included. */
  public int length() {
    return layout.length;
  }

  /**
   * Returns the elements from a cell to the next along an axis. For the last axis that is {@link
   * #values()}.
   */
  public int stride(int axis) {
    return layout.stride(axis);
  }

  /** Returns {@link #index(int...)} on a grid of one axis. */
  public int index(int i) {
    Shapes.requireCoordinates(1, layout.widths.length);
    return layout.offset(0, i);
  }

  /** Returns {@link #index(int...)} on a grid of two axes. */
  public int index(int i, int j) {
    Shapes.requireCoordinates(2, layout.widths.length);
    return layout.offset(0, i) + layout.offset(1, j);
  }

  /** Returns {@link #index(int...)} on a grid of three axes. */
  public int index(int i, int j, int k) {
    Shapes.requireCoordinates(3, layout.widths.length);
    return layout.offset(0, i) + layout.offset(1, j) + layout.offset(2, k);
  }

  /**
   * Returns the element of a field at which a cell starts.
   *
   * @param cell global coordinates, which do not wrap: ghosts lie below {@link Grid#start} and from
   *     {@link Grid#end} on
   * @throws IndexOutOfBoundsException if the cell is neither owned nor a ghost on this rank
   * @throws IllegalArgumentException if there are more or fewer coordinates than axes
   */
  public int index(int... cell) {
    Shapes.requireCoordinates(cell.length, layout.widths.length);
    int index = 0;
    for (int axis = 0; axis < cell.length; axis++) {
      index += layout.offset(axis, cell[axis]);
    }
    return index;
  }

  /**
   * Copies owned cells into the ghosts that stand for them. Ghosts beyond an open edge, and corners
   * under {@link Stencil#STAR}, are left as they are.
   *
   * @throws MPIException {@code ERR_BUFFER} on this rank alone, before anything is sent, if the
   *     field has the wrong length or kind; {@code ERR_TYPE} if a neighbour made another call
   */
  public synchronized void exchange(Object field) throws MPIException {
    exchanger.exchangeOne(field);
  }

  /** Exchanges two fields in one set of messages. Their types may differ. */
  public synchronized void exchange(Object first, Object second) throws MPIException {
    exchanger.with(first).and(second).exchange();
  }

  /** Exchanges three fields in one set of messages. Their types may differ. */
  public synchronized void exchange(Object first, Object second, Object third) throws MPIException {
    exchanger.with(first).and(second).and(third).exchange();
  }

  /**
   * Exchanges any number of fields in one set of messages. To allocate nothing, keep them in an
   * array, such as a {@code double[][]}, and pass that.
   */
  public synchronized void exchange(Object... fields) throws MPIException {
    exchanger.withAll(fields).exchange();
  }

  /**
   * Starts an exchange of the owned cells as they are now. The program may read and write the whole
   * field until {@link #exchangeEnd()}, which is when the ghosts change.
   */
  public synchronized void exchangeBegin(Object field) throws MPIException {
    exchanger.with(field).beginExchange();
  }

  /** Starts an exchange of two fields, as {@link #exchangeBegin(Object)} does of one. */
  public synchronized void exchangeBegin(Object first, Object second) throws MPIException {
    exchanger.with(first).and(second).beginExchange();
  }

  /** Starts an exchange of three fields, as {@link #exchangeBegin(Object)} does of one. */
  public synchronized void exchangeBegin(Object first, Object second, Object third)
      throws MPIException {
    exchanger.with(first).and(second).and(third).beginExchange();
  }

  /** Starts an exchange of any number of fields, as {@link #exchangeBegin(Object)} does of one. */
  public synchronized void exchangeBegin(Object... fields) throws MPIException {
    exchanger.withAll(fields).beginExchange();
  }

  /**
   * Waits for the exchange that was begun, and fills the ghosts of its fields.
   *
   * @throws MPIException {@code ERR_REQUEST} if none was begun
   */
  public synchronized void exchangeEnd() throws MPIException {
    exchanger.endExchange();
  }

  /**
   * Combines ghosts into the cells that they stand for: the reverse of an exchange. The ghosts keep
   * their values. The order is fixed, so a run repeats bit for bit. Arithmetic is Java's: a {@code
   * byte} is signed, integers wrap, and {@code MIN} and {@code MAX} are {@code Math}'s.
   *
   * @param op {@code MPI.SUM}, {@code MPI.MIN} or {@code MPI.MAX}
   * @throws MPIException as {@link #exchange(Object)} does, or {@code ERR_OP}
   */
  public synchronized void accumulate(Object field, Op op) throws MPIException {
    accumulateBegin(field, op);
    accumulateEnd();
  }

  /** Accumulates several fields in one set of messages. */
  public synchronized void accumulate(Object[] fields, Op op) throws MPIException {
    accumulateBegin(fields, op);
    accumulateEnd();
  }

  /**
   * Starts to accumulate the ghosts as they are now. The program may read and write the whole field
   * until {@link #accumulateEnd()}, which is when the owned cells change.
   */
  public synchronized void accumulateBegin(Object field, Op op) throws MPIException {
    exchanger.with(field).beginAccumulate(op);
  }

  /** Starts to accumulate several fields, as {@link #accumulateBegin(Object, Op)} does one. */
  public synchronized void accumulateBegin(Object[] fields, Op op) throws MPIException {
    exchanger.withAll(fields).beginAccumulate(op);
  }

  /**
   * Waits for the accumulation that was begun, and combines it into the owned cells.
   *
   * @throws MPIException {@code ERR_REQUEST} if none was begun
   */
  public synchronized void accumulateEnd() throws MPIException {
    exchanger.endAccumulate();
  }

  /**
   * Collects the owned cells of all ranks on one. Collective.
   *
   * @param whole on the root, an array or buffer of the field's type with {@link #values()}
   *     elements for each cell of the grid, in C order and with no ghosts; ignored elsewhere
   * @param root a rank of {@link Grid#comm()}
   */
  public synchronized void gather(Object field, @Nullable Object whole, int root)
      throws MPIException {
    exchanger.requireOpen();
    new Gathering(comm, layout, root).gather(field, whole);
  }

  /**
   * Deals the cells of the whole grid from one rank to their owners, leaving ghosts as they are.
   * Collective. The arguments are those of {@link #gather}.
   */
  public synchronized void scatter(@Nullable Object whole, Object field, int root)
      throws MPIException {
    exchanger.requireOpen();
    new Gathering(comm, layout, root).scatter(whole, field);
  }

  /**
   * Writes the owned cells of all ranks to one NumPy {@code .npy} file, in parallel. Collective.
   *
   * <p>The array has the grid's shape, with one more axis if a cell has several values. The file is
   * written under another name and renamed once it is whole and on disk, so a write that fails or
   * is killed leaves the previous file as it was.
   *
   * @param path the same on every rank, in a folder that all of them see
   * @throws MPIException on every rank, with the cause: {@code ERR_NO_SPACE}, {@code ERR_QUOTA},
   *     {@code ERR_ACCESS}, {@code ERR_NO_SUCH_FILE}, {@code ERR_BAD_FILE} or {@code ERR_IO}
   */
  public synchronized void write(Object field, Path path) throws MPIException {
    exchanger.requireOpen();
    checkpoints.write(field, path);
  }

  /** Does {@link #write(Object, Path)} with the name of a file. */
  public synchronized void write(Object field, String path) throws MPIException {
    exchanger.requireOpen();
    write(field, CheckpointFiles.path(comm, path));
  }

  /**
   * Starts {@link #write(Object, Path)} of the cells as they are now, and returns without waiting
   * for the disk. Collective. The program may go on to change the field, and begin other writes.
   *
   * <p>The file takes its name at {@link #writeEnd()}. Until then a kill leaves the previous one.
   * Closing the halo, using the same path again, and {@code MPI.Finalize} end the writes too.
   */
  public synchronized void writeBegin(Object field, Path path) throws MPIException {
    exchanger.requireOpen();
    checkpoints.beginWrite(field, path);
  }

  /** Does {@link #writeBegin(Object, Path)} with the name of a file. */
  public synchronized void writeBegin(Object field, String path) throws MPIException {
    exchanger.requireOpen();
    writeBegin(field, CheckpointFiles.path(comm, path));
  }

  /**
   * Waits until all writes that were begun are on disk, and gives the files their names.
   * Collective.
   *
   * @throws MPIException as {@link #write(Object, Path)} does, or {@code ERR_REQUEST} if none was
   *     begun
   */
  public synchronized void writeEnd() throws MPIException {
    exchanger.requireOpen();
    checkpoints.endWrites();
  }

  /**
   * Reads the owned cells from a NumPy {@code .npy} file, in parallel, leaving ghosts as they are.
   * Collective. Any number of ranks, or NumPy, may have written the file, in either byte order and
   * in C or Fortran order. Types are never converted.
   *
   * @param path the same on every rank
   * @throws MPIException on every rank, with the field unchanged: {@code ERR_DIMS} for another
   *     shape, {@code ERR_TYPE} for another element type, {@code ERR_IO} for a short or damaged
   *     file, {@code ERR_NO_SUCH_FILE}, {@code ERR_BAD_FILE} or {@code ERR_ACCESS}
   */
  public synchronized void read(Object field, Path path) throws MPIException {
    exchanger.requireOpen();
    checkpoints.read(field, path);
  }

  /** Does {@link #read(Object, Path)} with the name of a file. */
  public synchronized void read(Object field, String path) throws MPIException {
    exchanger.requireOpen();
    read(field, CheckpointFiles.path(comm, path));
  }

  /**
   * Frees the halo's memory and communicator. Collective; a second call does nothing. An exchange
   * that was begun is waited for and its result dropped; a write that was begun is ended.
   */
  @Override
  public synchronized void close() throws MPIException {
    try {
      checkpoints.endAll();
    } finally {
      exchanger.close();
    }
  }

  boolean isClosed() {
    return comm.isNull();
  }
}
