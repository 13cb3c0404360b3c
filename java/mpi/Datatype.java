package mpi;

import java.util.Arrays;
import mpi.internal.Attributes;
import mpi.internal.BaseType;
import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.bridge.Codes.Measure;
import mpi.internal.natives.DatatypeNatives;
import mpi.internal.natives.EnvironmentNatives;
import org.jspecify.annotations.Nullable;

/**
 * The layout of one item of a message. A derived type must be {@linkplain #commit committed} before
 * it is used to communicate.
 *
 * <p>Each type has a <em>base type</em>, the primitive that its arrays hold: a derived type's is
 * that of its old type, and a struct's or a pair's is {@code byte}. Sizes and bounds are reported
 * in base elements, truncated.
 */
public final class Datatype implements Freeable, AutoCloseable, Cloneable {
  long handle;
  private final Attributes attributes = new Attributes(Datatype.class);

  /** Kept, as a pending user operation needs it even after the type is freed. */
  private @Nullable BaseType base;

  Datatype(long handle) {
    this.handle = handle;
  }

  Datatype(String predefinedName) {
    this(EnvironmentNatives.predefined(predefinedName));
  }

  /** Returns a type of {@code count} items in a row. */
  public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
    return new Datatype(DatatypeNatives.contiguous(count, Handles.of(oldType)));
  }

  /** As {@link #createContiguous(int, Datatype) createContiguous}, with a large count. */
  public static Datatype createContiguous(long count, Datatype oldType) throws MPIException {
    return new Datatype(DatatypeNatives.contiguous(count, Handles.of(oldType)));
  }

  /** Returns {@code count} blocks of {@code blockLength} items, {@code stride} extents apart. */
  public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    long old = Handles.of(oldType);
    return new Datatype(DatatypeNatives.vector(count, blockLength, stride, false, old));
  }

  /** As {@link #createVector(int, int, int, Datatype) createVector}, with large numbers. */
  public static Datatype createVector(long count, long blockLength, long stride, Datatype oldType)
      throws MPIException {
    return new Datatype(
        DatatypeNatives.vector(count, blockLength, stride, false, Handles.of(oldType)));
  }

  /** As {@link #createVector}, with the stride in bytes. */
  public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    long old = Handles.of(oldType);
    return new Datatype(DatatypeNatives.vector(count, blockLength, stride, true, old));
  }

  /** As {@link #createHVector(int, int, int, Datatype) createHVector}, with large numbers. */
  public static Datatype createHVector(long count, long blockLength, long stride, Datatype oldType)
      throws MPIException {
    return new Datatype(
        DatatypeNatives.vector(count, blockLength, stride, true, Handles.of(oldType)));
  }

  /** Returns blocks of these numbers of items, at displacements in extents of the old type. */
  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    long old = Handles.of(oldType);
    return new Datatype(DatatypeNatives.indexed(blockLengths, displacements, false, old));
  }

  /**
   * As {@link #createIndexed(int[], int[], Datatype) createIndexed}, with displacements in an
   * {@code int[]} or a {@code long[]}.
   */
  public static Datatype createIndexed(int[] blockLengths, Object displacements, Datatype oldType)
      throws MPIException {
    return new Datatype(
        DatatypeNatives.indexed(blockLengths, displacements, false, Handles.of(oldType)));
  }

  /** As {@link #createIndexed}, with the displacements in bytes. */
  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    long old = Handles.of(oldType);
    return new Datatype(DatatypeNatives.indexed(blockLengths, displacements, true, old));
  }

  /**
   * As {@link #createHIndexed(int[], int[], Datatype) createHIndexed}, with displacements in an
   * {@code int[]} or a {@code long[]}.
   */
  public static Datatype createHIndexed(int[] blockLengths, Object displacements, Datatype oldType)
      throws MPIException {
    return new Datatype(
        DatatypeNatives.indexed(blockLengths, displacements, true, Handles.of(oldType)));
  }

  /** Returns a block of {@code blockLength} items at each displacement, given in extents. */
  public static Datatype createIndexedBlock(int blockLength, int[] displacements, Datatype oldType)
      throws MPIException {
    return createIndexed(equalLengths(blockLength, displacements), displacements, oldType);
  }

  /** As {@link #createIndexedBlock}, with the displacements in bytes. */
  public static Datatype createHIndexedBlock(int blockLength, int[] displacements, Datatype oldType)
      throws MPIException {
    return createHIndexed(equalLengths(blockLength, displacements), displacements, oldType);
  }

  private static int[] equalLengths(int blockLength, int @Nullable [] displacements)
      throws MPIException {
    Lifecycle.checkRunning();
    if (displacements == null) {
      throw Failures.raise(MPI.ERR_ARG, "displacements is null");
    }
    if (blockLength < 0) {
      throw Failures.raise(MPI.ERR_COUNT, "blockLength " + blockLength + " is negative");
    }
    int[] lengths = new int[displacements.length];
    Arrays.fill(lengths, blockLength);
    return lengths;
  }

  /** Returns blocks of these numbers of items of their own types, at displacements in bytes. */
  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    long[] parts = Handles.of(types, 0);
    return new Datatype(DatatypeNatives.structure(blockLengths, displacements, parts));
  }

  /**
   * As {@link #createStruct(int[], int[], Datatype[]) createStruct}, with displacements in an
   * {@code int[]} or a {@code long[]}.
   */
  public static Datatype createStruct(int[] blockLengths, Object displacements, Datatype[] types)
      throws MPIException {
    return new Datatype(
        DatatypeNatives.structure(blockLengths, displacements, Handles.of(types, 0)));
  }

  /** Returns the same data with another lower bound and extent, both in bytes. */
  public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
    return new Datatype(DatatypeNatives.resized(Handles.of(oldType), lb, extent));
  }

  /** As {@link #createResized(Datatype, int, int) createResized}, with large numbers. */
  public static Datatype createResized(Datatype oldType, long lb, long extent) throws MPIException {
    return new Datatype(DatatypeNatives.resized(Handles.of(oldType), lb, extent));
  }

  /**
   * Returns a box within an array of several axes; its extent is the whole array's.
   *
   * @param sizes the array's length along each axis, in items of the old type
   * @param subsizes the box's length along each axis, in items
   * @param starts the box's first index along each axis
   * @param order {@link MPI#ORDER_C} if the last axis is contiguous, else {@link MPI#ORDER_FORTRAN}
   */
  public static Datatype createSubarray(
      int[] sizes, int[] subsizes, int[] starts, int order, Datatype oldType) throws MPIException {
    long old = Handles.of(oldType);
    return new Datatype(DatatypeNatives.subarray(sizes, subsizes, starts, order, old));
  }

  /**
   * Returns one rank's share of an array that is distributed over a grid of processes.
   *
   * @param size the number of processes
   * @param rank the process whose share it is, counted in row-major order
   * @param sizes the array's length along each axis, in items of the old type
   * @param distributions an {@code MPI.DISTRIBUTE_} constant for each axis
   * @param arguments each axis's block length in items, or {@link MPI#DISTRIBUTE_DFLT_DARG}
   * @param processes the number of processes along each axis
   * @param order {@link MPI#ORDER_C} or {@link MPI#ORDER_FORTRAN}
   */
  public static Datatype createDarray(
      int size,
      int rank,
      int[] sizes,
      int[] distributions,
      int[] arguments,
      int[] processes,
      int order,
      Datatype oldType)
      throws MPIException {
    long old = Handles.of(oldType);
    return new Datatype(
        DatatypeNatives.darray(size, rank, sizes, distributions, arguments, processes, order, old));
  }

  /** Returns a copy, with the same attributes, that is committed if this is. */
  public Datatype dup() throws MPIException {
    Datatype copy = new Datatype(DatatypeNatives.dup(handle));
    attributes.copyTo(copy.attributes);
    return copy;
  }

  /** As {@link #dup}, with a failure as a {@link RuntimeException}. */
  @Override
  public Datatype clone() {
    return Handles.cloned(this::dup);
  }

  /** Makes the type ready for communication. */
  public void commit() throws MPIException {
    DatatypeNatives.commit(handle);
  }

  /** Returns the data in one item, in base elements, or {@link MPI#UNDEFINED} past an int. */
  public int getSize() throws MPIException {
    long size = getLongSize();
    return size > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) size;
  }

  /** As {@link #getSize}, for numbers beyond an {@code int}. */
  public long getLongSize() throws MPIException {
    return DatatypeNatives.measure(handle, Measure.SIZE) / base().width;
  }

  /** Returns the lower bound, in base elements. */
  public int getLb() throws MPIException {
    return elements(Measure.LB);
  }

  /** Returns the step from one item to the next, in base elements. */
  public int getExtent() throws MPIException {
    return elements(Measure.EXTENT);
  }

  /** As {@link #getExtent}, for numbers beyond an {@code int}. */
  public long getLongExtent() throws MPIException {
    return DatatypeNatives.measure(handle, Measure.EXTENT) / base().width;
  }

  /** Returns the offset of an item's first data, in base elements. */
  public int getTrueLb() throws MPIException {
    return elements(Measure.TRUE_LB);
  }

  /** Returns the span of an item's data, in base elements. */
  public int getTrueExtent() throws MPIException {
    return elements(Measure.TRUE_EXTENT);
  }

  private int elements(int measure) throws MPIException {
    long elements = DatatypeNatives.measure(handle, measure) / base().width;
    if (elements != (int) elements) {
      throw Failures.raise(MPI.ERR_COUNT, "the result, " + elements + ", does not fit an int");
    }
    return (int) elements;
  }

  long byteExtent() throws MPIException {
    return DatatypeNatives.measure(handle, Measure.EXTENT);
  }

  BaseType base() {
    BaseType known = base;
    if (known == null) {
      known = BaseType.of(DatatypeNatives.measure(handle, Measure.BASE));
      base = known;
    }
    return known;
  }

  /** Returns the name: MPI's own for a predefined type, and empty until set for a derived one. */
  public String getName() throws MPIException {
    return DatatypeNatives.name(handle);
  }

  /** Sets the name, cut to fewer than {@link MPI#MAX_OBJECT_NAME} bytes. */
  public void setName(String name) throws MPIException {
    DatatypeNatives.setName(handle, name);
  }

  /** Returns a new key for attributes of datatypes. */
  public static int createKeyval() throws MPIException {
    return Attributes.createKey(Datatype.class);
  }

  /** Frees a key. */
  public static void freeKeyval(int keyval) throws MPIException {
    Attributes.freeKey(Datatype.class, keyval);
  }

  /** Stores a serialized snapshot of a value. */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    liveAttributes().set(keyval, value);
  }

  /** Returns a new copy of the stored value, or null if there is none. */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    return liveAttributes().get(keyval);
  }

  /** Removes an attribute. */
  public void deleteAttr(int keyval) throws MPIException {
    liveAttributes().delete(keyval);
  }

  private Attributes liveAttributes() throws MPIException {
    DatatypeNatives.measure(handle, Measure.SIZE);
    return attributes;
  }

  /** Tells whether this is {@link MPI#DATATYPE_NULL} or has been freed. */
  public boolean isNull() {
    return handle == Handles.NULL;
  }

  /** Frees a derived type. Operations under way and types made from it are not affected. */
  @Override
  public void free() throws MPIException {
    Lifecycle.checkRunning();
    close();
  }

  /** As {@link #free}; closing twice is harmless. */
  @Override
  public void close() throws MPIException {
    if (!isNull()) {
      DatatypeNatives.free(handle);
      handle = Handles.NULL;
    }
  }

  @Override
  public String toString() {
    return Handles.describe(this, isNull(), this::details);
  }

  private String details() throws MPIException {
    String name = getName();
    return (name.isEmpty() ? "derived from " + base() : name)
        + ", size "
        + DatatypeNatives.measure(handle, Measure.SIZE)
        + " bytes, extent "
        + byteExtent()
        + " bytes";
  }
}
