package mpi.mesh;

import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.internal.Constants;
import mpi.internal.bridge.Codes.RowOperation;
import mpi.internal.bridge.TypedSegment;
import mpi.internal.loader.Settings;
import mpi.internal.natives.MeshNatives;
import mpi.internal.support.Errors;
import org.jspecify.annotations.Nullable;

/**
 * Takes and updates rows by index, within one process. MPI need not be started.
 *
 * <p>A table is a flat array or buffer of bytes, shorts, chars, ints, longs, floats or doubles, in
 * which row {@code r} is the {@code rowLength} elements from {@code r * rowLength}. Both tables of
 * a call have the same element type. If they overlap, the source is read first.
 *
 * <p>A large call is shared among {@link #workers()} threads. The result is the same, bit for bit,
 * for any number of them. A call that is refused has written nothing.
 */
public final class Rows {
  static final int REPLACE = RowOperation.REPLACE;
  private static final int MOST_WORKERS = 256;

  /** 0 until first needed. Threads that race to set it agree on the value. */
  private static int workers;

  private Rows() {}

  /**
   * Returns a {@code MemorySegment} as a table of a primitive type, such as {@code double.class}. A
   * native segment needs this. A heap one has its array's type.
   */
  public static Object table(Object segment, Class<?> type) throws MPIException {
    return TypedSegment.of(segment, type);
  }

  static @Nullable Object typed(@Nullable Object table, String name) {
    return TypedSegment.resolve(table, name, "Rows.table(segment, double.class) or the like");
  }

  /**
   * Copies row {@code indices[i]} of {@code source} to row {@code i} of {@code target}.
   *
   * @param indices in rows, in any order, with any repeats
   * @param rowLength in elements
   */
  public static void take(Object source, int[] indices, Object target, int rowLength)
      throws MPIException {
    Arguments.present(indices, "indices");
    MeshNatives.transfer(
        typed(source, "source"),
        indices,
        typed(target, "target"),
        null,
        rowLength,
        REPLACE,
        workers());
  }

  /**
   * Combines row {@code i} of {@code source} into row {@code indices[i]} of {@code target}, as a
   * loop over ascending {@code i} would. The arithmetic is Java's: bytes are signed, whole numbers
   * wrap, and the least and greatest are those of {@link Math#min} and {@link Math#max}.
   *
   * @param indices in rows, in any order, with any repeats; sorted ones are fastest
   * @param rowLength in elements
   * @param op {@code MPI.SUM}, {@code MPI.MIN}, {@code MPI.MAX} or {@code MPI.REPLACE}
   */
  public static void update(Object source, int[] indices, Object target, int rowLength, Op op)
      throws MPIException {
    Arguments.present(indices, "indices");
    MeshNatives.transfer(
        typed(source, "source"),
        null,
        typed(target, "target"),
        indices,
        rowLength,
        code(op),
        workers());
  }

  /**
   * Returns the most threads that a call uses, the caller's included. That is the setting {@code
   * rows.workers}, or else the number of cores that this rank may run on and that other ranks on
   * its host do not need.
   */
  public static int workers() {
    if (workers == 0) {
      long setting = Settings.number("rows.workers", 0);
      workers = (int) Math.min(MOST_WORKERS, setting == 0 ? MeshNatives.spareCores() : setting);
    }
    return workers;
  }

  /** The number by which the kernels know an operation. */
  static int code(@Nullable Op op) throws MPIException {
    if (MPI.SUM.equals(op)) {
      return RowOperation.SUM;
    } else if (MPI.MIN.equals(op)) {
      return RowOperation.MIN;
    } else if (MPI.MAX.equals(op)) {
      return RowOperation.MAX;
    } else if (MPI.REPLACE.equals(op)) {
      return REPLACE;
    }
    throw Errors.of(
        Constants.ERR_OP, "op is " + op + ", but rows combine with MPI.SUM, MIN, MAX or REPLACE");
  }
}
