package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import mpi.internal.Failures;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a record in a byte buffer, with the datatype that sends it.
 *
 * <p>A subclass adds its fields in order, keeps their offsets, and gives them names in a subclass
 * of {@link Data}. Fields are not aligned; {@link #setOffset} leaves a gap. Primitive fields may be
 * added before {@code MPI.Init}. The first use of the type, the extent or a record fixes the
 * layout, and a later change throws {@link AssertionError}.
 */
// The result types of getData are inferred from the caller, as existing programs expect.
@SuppressWarnings("TypeParameterUnusedInFormals")
public abstract class Struct {
  private final List<Field> fields = new ArrayList<>();
  private int nextOffset;
  private int extent;

  // Written after extent, so a thread that sees the type also sees the extent.
  private volatile @Nullable Datatype type;

  /** Starts a layout with no fields. */
  public Struct() {}

  /** Returns a new record, which {@code getData} then binds to its place in a buffer. */
  protected abstract Data newData();

  /** Returns the committed datatype of one record. Every call returns the same object. */
  public final Datatype getType() throws MPIException {
    Datatype known = type;
    return known != null ? known : define();
  }

  /** Returns the distance between records in bytes, with the padding that MPI adds at the end. */
  public final int getExtent() throws MPIException {
    getType();
    return extent;
  }

  /** Returns a live view of the first record of a buffer, whatever its position. */
  public final <T extends Data> T getData(ByteBuffer buffer) throws MPIException {
    return getData(buffer, 0);
  }

  /** Returns a live view of the record at {@code index}, in records from the buffer's start. */
  public final <T extends Data> T getData(ByteBuffer buffer, int index) throws MPIException {
    long start = (long) index * getExtent();
    int capacity = present(buffer).capacity();
    if (index < 0 || start > capacity) {
      throw Failures.raise(
          MPI.ERR_BUFFER,
          "record " + index + " starts at byte " + start + ", but the buffer holds " + capacity);
    }
    return bind(buffer, (int) start);
  }

  /** Returns a live view of the first record of an array, in native byte order. */
  public final <T extends Data> T getData(byte[] array) throws MPIException {
    return getData(array, 0);
  }

  /** Returns a live view of the record at {@code index}, in records, in native byte order. */
  public final <T extends Data> T getData(byte[] array, int index) throws MPIException {
    return getData(ByteBuffer.wrap(present(array)).order(ByteOrder.nativeOrder()), index);
  }

  /**
   * Places the next field at {@code offset} bytes, and returns this layout.
   *
   * @throws IllegalArgumentException if the fields so far reach past that offset
   */
  public final Struct setOffset(int offset) {
    synchronized (fields) {
      checkOpen();
      if (offset < nextOffset) {
        throw new IllegalArgumentException(
            "offset " + offset + " lies before byte " + nextOffset + ", where the layout ends");
      }
      nextOffset = offset;
    }
    return this;
  }

  /** Adds one {@code byte} and returns the field's offset in bytes. */
  public final int addByte() {
    return addByte(1);
  }

  /** Adds {@code length} {@code byte}s and returns the field's offset in bytes. */
  public final int addByte(int length) {
    return add(Primitive.BYTE, Byte.BYTES, length);
  }

  /** Adds one {@code char} and returns the field's offset in bytes. */
  public final int addChar() {
    return addChar(1);
  }

  /** Adds {@code length} {@code char}s and returns the field's offset in bytes. */
  public final int addChar(int length) {
    return add(Primitive.CHAR, Character.BYTES, length);
  }

  /** Adds one {@code short} and returns the field's offset in bytes. */
  public final int addShort() {
    return addShort(1);
  }

  /** Adds {@code length} {@code short}s and returns the field's offset in bytes. */
  public final int addShort(int length) {
    return add(Primitive.SHORT, Short.BYTES, length);
  }

  /** Adds one {@code int} and returns the field's offset in bytes. */
  public final int addInt() {
    return addInt(1);
  }

  /** Adds {@code length} {@code int}s and returns the field's offset in bytes. */
  public final int addInt(int length) {
    return add(Primitive.INT, Integer.BYTES, length);
  }

  /** Adds one {@code long} and returns the field's offset in bytes. */
  public final int addLong() {
    return addLong(1);
  }

  /** Adds {@code length} {@code long}s and returns the field's offset in bytes. */
  public final int addLong(int length) {
    return add(Primitive.LONG, Long.BYTES, length);
  }

  /** Adds one {@code float} and returns the field's offset in bytes. */
  public final int addFloat() {
    return addFloat(1);
  }

  /** Adds {@code length} {@code float}s and returns the field's offset in bytes. */
  public final int addFloat(int length) {
    return add(Primitive.FLOAT, Float.BYTES, length);
  }

  /** Adds one {@code double} and returns the field's offset in bytes. */
  public final int addDouble() {
    return addDouble(1);
  }

  /** Adds {@code length} {@code double}s and returns the field's offset in bytes. */
  public final int addDouble(int length) {
    return add(Primitive.DOUBLE, Double.BYTES, length);
  }

  /** Adds one nested record and returns the field's offset in bytes. */
  public final int addStruct(Struct struct) throws MPIException {
    return addStruct(struct, 1);
  }

  /** Adds {@code length} nested records and returns the field's offset in bytes. */
  public final int addStruct(Struct struct, int length) throws MPIException {
    if (struct == null) {
      throw Failures.raise(MPI.ERR_TYPE, "struct is null");
    }
    return addData(struct.getType(), length);
  }

  /** Adds one item of a datatype and returns the field's offset in bytes. */
  public final int addData(Datatype type) throws MPIException {
    return addData(type, 1);
  }

  /** Adds {@code length} items of a datatype and returns the field's offset in bytes. */
  public final int addData(Datatype type, int length) throws MPIException {
    long itemBytes = itemBytes(type);
    try {
      return add(() -> type, itemBytes, length);
    } catch (IllegalArgumentException e) {
      throw Failures.raise(MPI.ERR_COUNT, String.valueOf(e.getMessage()));
    }
  }

  @Override
  public String toString() {
    synchronized (fields) {
      String size = type == null ? "" : ", extent=" + extent + " bytes";
      return getClass().getName() + "[fields=" + fields.size() + size + "]";
    }
  }

  private int add(Supplier<Datatype> itemType, long itemBytes, int length) {
    synchronized (fields) {
      checkOpen();
      int offset = nextOffset;
      long end = offset + itemBytes * length;
      if (length < 0) {
        throw new IllegalArgumentException("length " + length + " is negative");
      }
      if (end > Integer.MAX_VALUE) {
        throw new IllegalArgumentException(
            "length " + length + " ends the record at byte " + end + ", past any buffer");
      }
      fields.add(new Field(itemType, offset, length));
      nextOffset = (int) end;
      return offset;
    }
  }

  private void checkOpen() {
    if (type != null) {
      throw new AssertionError("the layout cannot change once its datatype has been made");
    }
  }

  private Datatype define() throws MPIException {
    synchronized (fields) {
      Datatype known = type;
      if (known != null) {
        return known;
      }
      Datatype made =
          Datatype.createStruct(
              fields.stream().mapToInt(field -> field.length).toArray(),
              fields.stream().mapToInt(field -> field.offset).toArray(),
              fields.stream().map(field -> field.type.get()).toArray(Datatype[]::new));
      made.commit();
      extent = (int) itemBytes(made);
      type = made;
      return made;
    }
  }

  @SuppressWarnings("unchecked") // The caller's own cast checks what newData made.
  private <T extends Data> T bind(ByteBuffer buffer, int start) {
    Data data = newData();
    data.buffer = buffer;
    data.start = start;
    return (T) data;
  }

  private boolean hasElement(@Nullable Datatype itemType, int offset, int index) {
    for (Field field : fields) {
      if (field.offset == offset && index < field.length && field.type.get() == itemType) {
        return index >= 0;
      }
    }
    return false;
  }

  private static long itemBytes(@Nullable Datatype type) throws MPIException {
    if (type == null || type.isNull()) {
      throw Failures.raise(MPI.ERR_TYPE, "type is null or has been freed");
    }
    long bytes = type.byteExtent();
    if (bytes < 0 || bytes > Integer.MAX_VALUE) {
      throw Failures.raise(MPI.ERR_TYPE, "an extent of " + bytes + " bytes cannot lie in a record");
    }
    return bytes;
  }

  private static <B> B present(@Nullable B buffer) throws MPIException {
    if (buffer == null) {
      throw Failures.raise(MPI.ERR_BUFFER, "the buffer is null");
    }
    return buffer;
  }

  private static final class Field {
    // Looked up late: MPI's static initialiser makes layouts before its datatypes exist.
    final Supplier<Datatype> type;
    final int offset;
    final int length;

    Field(Supplier<Datatype> type, int offset, int length) {
      this.type = type;
      this.offset = offset;
      this.length = length;
    }
  }

  /**
   * A live view of one record. Accessors take the offset that {@code addX} returned, ignore the
   * buffer's position and use its byte order. With {@code -ea} they check the field's type and the
   * index against the layout.
   */
  public abstract class Data {
    private @Nullable ByteBuffer buffer;
    private int start;

    /** Makes an unbound record; {@code getData} gives a bound one. */
    public Data() {}

    /** Returns a buffer that starts at this record: the buffer itself at byte 0, else a slice. */
    public final ByteBuffer getBuffer() {
      return from(start);
    }

    /** Returns a buffer that starts at the item of {@code type} at byte offset {@code field}. */
    protected final ByteBuffer getBuffer(Datatype type, int field) {
      return from(locate(type, 0, field, 0));
    }

    /** Returns a buffer that starts at item {@code index} of those at byte offset {@code field}. */
    protected final ByteBuffer getBuffer(Datatype type, int field, int index) throws MPIException {
      return from(locate(type, itemBytes(type), field, index));
    }

    /** Returns a live view of the nested record at byte offset {@code field}. */
    protected final <S extends Struct, D extends Struct.Data> D getData(S struct, int field) {
      return getData(struct, field, 0);
    }

    /** Returns a live view of record {@code index} of those at byte offset {@code field}. */
    protected final <S extends Struct, D extends Struct.Data> D getData(
        S struct, int field, int index) {
      Struct nested = struct;
      if (nested.type == null) {
        throw new IllegalArgumentException(nested + " has not been added with addStruct");
      }
      return nested.bind(bound(), locate(nested.type, nested.extent, field, index));
    }

    /** Returns the {@code byte} at byte offset {@code field}. */
    protected final byte getByte(int field) {
      return getByte(field, 0);
    }

    /** Returns element {@code index} of the {@code byte}s at byte offset {@code field}. */
    protected final byte getByte(int field, int index) {
      return bound().get(locate(MPI.BYTE, Byte.BYTES, field, index));
    }

    /** Sets the {@code byte} at byte offset {@code field}. */
    protected final void putByte(int field, byte v) {
      putByte(field, 0, v);
    }

    /** Sets element {@code index} of the {@code byte}s at byte offset {@code field}. */
    protected final void putByte(int field, int index, byte v) {
      bound().put(locate(MPI.BYTE, Byte.BYTES, field, index), v);
    }

    /** Returns the {@code char} at byte offset {@code field}. */
    protected final char getChar(int field) {
      return getChar(field, 0);
    }

    /** Returns element {@code index} of the {@code char}s at byte offset {@code field}. */
    protected final char getChar(int field, int index) {
      return bound().getChar(locate(MPI.CHAR, Character.BYTES, field, index));
    }

    /** Sets the {@code char} at byte offset {@code field}. */
    protected final void putChar(int field, char v) {
      putChar(field, 0, v);
    }

    /** Sets element {@code index} of the {@code char}s at byte offset {@code field}. */
    protected final void putChar(int field, int index, char v) {
      bound().putChar(locate(MPI.CHAR, Character.BYTES, field, index), v);
    }

    /** Returns the {@code short} at byte offset {@code field}. */
    protected final short getShort(int field) {
      return getShort(field, 0);
    }

    /** Returns element {@code index} of the {@code short}s at byte offset {@code field}. */
    protected final short getShort(int field, int index) {
      return bound().getShort(locate(MPI.SHORT, Short.BYTES, field, index));
    }

    /** Sets the {@code short} at byte offset {@code field}. */
    protected final void putShort(int field, short v) {
      putShort(field, 0, v);
    }

    /** Sets element {@code index} of the {@code short}s at byte offset {@code field}. */
    protected final void putShort(int field, int index, short v) {
      bound().putShort(locate(MPI.SHORT, Short.BYTES, field, index), v);
    }

    /** Returns the {@code int} at byte offset {@code field}. */
    protected final int getInt(int field) {
      return getInt(field, 0);
    }

    /** Returns element {@code index} of the {@code int}s at byte offset {@code field}. */
    protected final int getInt(int field, int index) {
      return bound().getInt(locate(MPI.INT, Integer.BYTES, field, index));
    }

    /** Sets the {@code int} at byte offset {@code field}. */
    protected final void putInt(int field, int v) {
      putInt(field, 0, v);
    }

    /** Sets element {@code index} of the {@code int}s at byte offset {@code field}. */
    protected final void putInt(int field, int index, int v) {
      bound().putInt(locate(MPI.INT, Integer.BYTES, field, index), v);
    }

    /** Returns the {@code long} at byte offset {@code field}. */
    protected final long getLong(int field) {
      return getLong(field, 0);
    }

    /** Returns element {@code index} of the {@code long}s at byte offset {@code field}. */
    protected final long getLong(int field, int index) {
      return bound().getLong(locate(MPI.LONG, Long.BYTES, field, index));
    }

    /** Sets the {@code long} at byte offset {@code field}. */
    protected final void putLong(int field, long v) {
      putLong(field, 0, v);
    }

    /** Sets element {@code index} of the {@code long}s at byte offset {@code field}. */
    protected final void putLong(int field, int index, long v) {
      bound().putLong(locate(MPI.LONG, Long.BYTES, field, index), v);
    }

    /** Returns the {@code float} at byte offset {@code field}. */
    protected final float getFloat(int field) {
      return getFloat(field, 0);
    }

    /** Returns element {@code index} of the {@code float}s at byte offset {@code field}. */
    protected final float getFloat(int field, int index) {
      return bound().getFloat(locate(MPI.FLOAT, Float.BYTES, field, index));
    }

    /** Sets the {@code float} at byte offset {@code field}. */
    protected final void putFloat(int field, float v) {
      putFloat(field, 0, v);
    }

    /** Sets element {@code index} of the {@code float}s at byte offset {@code field}. */
    protected final void putFloat(int field, int index, float v) {
      bound().putFloat(locate(MPI.FLOAT, Float.BYTES, field, index), v);
    }

    /** Returns the {@code double} at byte offset {@code field}. */
    protected final double getDouble(int field) {
      return getDouble(field, 0);
    }

    /** Returns element {@code index} of the {@code double}s at byte offset {@code field}. */
    protected final double getDouble(int field, int index) {
      return bound().getDouble(locate(MPI.DOUBLE, Double.BYTES, field, index));
    }

    /** Sets the {@code double} at byte offset {@code field}. */
    protected final void putDouble(int field, double v) {
      putDouble(field, 0, v);
    }

    /** Sets element {@code index} of the {@code double}s at byte offset {@code field}. */
    protected final void putDouble(int field, int index, double v) {
      bound().putDouble(locate(MPI.DOUBLE, Double.BYTES, field, index), v);
    }

    private ByteBuffer bound() {
      if (buffer == null) {
        throw new IllegalStateException("this record has no buffer; get one from getData");
      }
      return buffer;
    }

    private ByteBuffer from(int offset) {
      return offset == 0 ? bound() : Slices.slice(bound().duplicate(), offset);
    }

    private int locate(@Nullable Datatype itemType, long itemBytes, int field, int index) {
      assert hasElement(itemType, field, index)
          : "the field at byte " + field + " has no element " + index + " of " + itemType;
      long offset = (long) start + field + itemBytes * index;
      if (offset < 0 || offset > bound().capacity()) {
        throw new IndexOutOfBoundsException(
            "byte " + offset + " is outside a buffer of " + bound().capacity());
      }
      return (int) offset;
    }
  }
}
