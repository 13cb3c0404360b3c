package mpi.internal;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** Takes a buffer argument apart into the three values that {@code bridge/buffer.rs} reads. */
public final class Buffers {
  // Element types. Half the number is the base-2 logarithm of the width.
  public static final int BYTE = 0;
  public static final int BOOLEAN = 1;
  public static final int CHAR = 2;
  public static final int SHORT = 3;
  public static final int INT = 4;
  public static final int FLOAT = 5;
  public static final int LONG = 6;
  public static final int DOUBLE = 7;
  public static final int UNUSABLE = -1;

  private static final int DIRECT = 1 << 3;
  private static final int HEAP = 1 << 4;
  private static final int READ_ONLY = 1 << 5;
  private static final int SWAPPED = 1 << 6;

  // Why an object is no buffer.
  private static final int NULL = 1 << 8;
  private static final int NESTED = 2 << 8;
  private static final int UNRELATED = 3 << 8;
  private static final int INACCESSIBLE = 4 << 8;
  private static final int CLOSED = 5 << 8;

  private static final boolean HAS_SEGMENTS = Runtime.version().feature() >= 19;

  private Buffers() {}

  /** The object that holds the data: a heap buffer's array, else the argument itself. */
  public static @Nullable Object base(@Nullable Object buffer) {
    if (buffer instanceof Buffer && ((Buffer) buffer).hasArray()) {
      return ((Buffer) buffer).array();
    }
    return buffer;
  }

  /** The offset in the array in the high half and the capacity in the low, both in elements. */
  static long range(@Nullable Object buffer) {
    if (buffer instanceof Buffer) {
      Buffer nio = (Buffer) buffer;
      return (nio.hasArray() ? (long) nio.arrayOffset() << 32 : 0) | nio.capacity();
    }
    return buffer != null && buffer.getClass().isArray() ? Array.getLength(buffer) : 0;
  }

  static int traits(@Nullable Object buffer) {
    return buffer instanceof Buffer ? bufferTraits((Buffer) buffer) : arrayTraits(buffer);
  }

  /** The element type, or {@link #UNUSABLE} if no call could move data through the object. */
  public static int element(@Nullable Object buffer) {
    int traits = traits(buffer);
    return traits >= NULL ? UNUSABLE : traits & 7;
  }

  /** Whether this is a view in the byte order that this machine does not use. */
  public static boolean isSwapped(@Nullable Object buffer) {
    return (traits(buffer) & SWAPPED) != 0;
  }

  /** The capacity in elements, or 0 if the object is no buffer. */
  public static int capacity(@Nullable Object buffer) {
    return buffer instanceof Buffer ? ((Buffer) buffer).capacity() : (int) range(buffer);
  }

  /** The capacity in bytes, or 0 if the object is no buffer. */
  public static long bytes(@Nullable Object buffer) {
    return (long) (int) range(buffer) << ((traits(buffer) & 7) / 2);
  }

  private static int arrayTraits(@Nullable Object array) {
    if (array instanceof double[]) return DOUBLE;
    if (array instanceof int[]) return INT;
    if (array instanceof byte[]) return BYTE;
    if (array instanceof long[]) return LONG;
    if (array instanceof float[]) return FLOAT;
    if (array instanceof char[]) return CHAR;
    if (array instanceof short[]) return SHORT;
    if (array instanceof boolean[]) return BOOLEAN;
    if (array instanceof Object[]) return NESTED;
    return array == null ? NULL : UNRELATED;
  }

  private static int bufferTraits(Buffer buffer) {
    if (!buffer.isDirect()) {
      return buffer.hasArray() ? HEAP | arrayTraits(buffer.array()) : INACCESSIBLE;
    }
    if (HAS_SEGMENTS && isClosed(buffer)) {
      return CLOSED;
    }
    return DIRECT | (buffer.isReadOnly() ? READ_ONLY : 0) | directType(buffer);
  }

  private static int directType(Buffer buffer) {
    if (buffer instanceof DoubleBuffer) return ordered(DOUBLE, ((DoubleBuffer) buffer).order());
    if (buffer instanceof ByteBuffer) return BYTE;
    if (buffer instanceof IntBuffer) return ordered(INT, ((IntBuffer) buffer).order());
    if (buffer instanceof LongBuffer) return ordered(LONG, ((LongBuffer) buffer).order());
    if (buffer instanceof FloatBuffer) return ordered(FLOAT, ((FloatBuffer) buffer).order());
    if (buffer instanceof ShortBuffer) return ordered(SHORT, ((ShortBuffer) buffer).order());
    return ordered(CHAR, ((CharBuffer) buffer).order());
  }

  private static int ordered(int type, ByteOrder order) {
    return order == ByteOrder.nativeOrder() ? type : type | SWAPPED;
  }

  /** A view of a closed {@code Arena} still has its address; only a read reveals it. */
  private static boolean isClosed(Buffer buffer) {
    if (buffer.capacity() == 0) {
      return false;
    }
    try {
      readFirst(buffer.limit() > 0 ? buffer : buffer.duplicate().clear());
      return false;
    } catch (RuntimeException closedOrConfined) {
      return true;
    }
  }

  private static void readFirst(Buffer buffer) {
    if (buffer instanceof DoubleBuffer) ((DoubleBuffer) buffer).get(0);
    else if (buffer instanceof ByteBuffer) ((ByteBuffer) buffer).get(0);
    else if (buffer instanceof IntBuffer) ((IntBuffer) buffer).get(0);
    else if (buffer instanceof LongBuffer) ((LongBuffer) buffer).get(0);
    else if (buffer instanceof FloatBuffer) ((FloatBuffer) buffer).get(0);
    else if (buffer instanceof ShortBuffer) ((ShortBuffer) buffer).get(0);
    else ((CharBuffer) buffer).get(0);
  }
}
