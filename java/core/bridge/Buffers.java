package mpi.internal.bridge;

import static mpi.internal.bridge.Codes.Traits.DIRECT;
import static mpi.internal.bridge.Codes.Traits.ELEMENT;
import static mpi.internal.bridge.Codes.Traits.FLAW_SHIFT;
import static mpi.internal.bridge.Codes.Traits.HEAP;
import static mpi.internal.bridge.Codes.Traits.READ_ONLY;
import static mpi.internal.bridge.Codes.Traits.SEGMENT;
import static mpi.internal.bridge.Codes.Traits.STORED_SHIFT;
import static mpi.internal.bridge.Codes.Traits.SWAPPED;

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
import mpi.internal.bridge.Codes.Element;
import mpi.internal.bridge.Codes.Flaw;
import mpi.internal.bridge.Codes.Limits;
import org.jspecify.annotations.Nullable;

/** Takes a buffer argument apart into the values that the native library reads. */
public final class Buffers {
  /** From {@link #element}. */
  public static final int UNUSABLE = -1;

  /** The traits that a buffer can have whose data is in an array, besides its element. */
  private static final int OF_HEAP = HEAP | SWAPPED;

  private Buffers() {}

  public static int traits(@Nullable Object buffer) {
    if (buffer instanceof Buffer) {
      return bufferTraits((Buffer) buffer);
    }
    return buffer != null && Segments.isOne(buffer) ? segmentTraits(buffer) : arrayTraits(buffer);
  }

  /**
   * The object that holds the data: the array of a heap buffer or segment, else the argument
   * itself.
   */
  public static @Nullable Object base(@Nullable Object buffer, int traits) {
    if ((traits & HEAP) == 0 || buffer == null) {
      return buffer;
    }
    return (traits & SEGMENT) != 0 ? Segments.array(buffer) : ((Buffer) buffer).array();
  }

  /**
   * The index in the array in the high half and the capacity in the low, both in elements. For a
   * segment, only its length.
   */
  public static long range(@Nullable Object buffer, int traits) {
    if (buffer instanceof Buffer) {
      Buffer nio = (Buffer) buffer;
      return ((traits & HEAP) != 0 ? (long) nio.arrayOffset() << 32 : 0) | nio.capacity();
    }
    if (buffer == null) {
      return 0;
    }
    return traits <= ELEMENT
        ? Array.getLength(buffer)
        : (traits & SEGMENT) != 0 ? Segments.bytes(buffer) >> ((traits & ELEMENT) / 2) : 0;
  }

  /** Where a segment starts in memory or in its array; 0 for any other buffer. */
  public static long segmentAddress(@Nullable Object buffer, int traits) {
    return (traits & SEGMENT) != 0 && buffer != null ? Segments.address(buffer) : 0;
  }

  /** The bits of an array's element at the offset, if it has one; else {@link #segmentAddress}. */
  public static long first(
      @Nullable Object buffer, @Nullable Object base, int traits, long range, int offset) {
    if ((traits & ~OF_HEAP) > ELEMENT || offset < 0 || offset >= (int) range) {
      return segmentAddress(buffer, traits);
    }
    int at = (int) (range >> 32) + offset;
    if (base instanceof double[]) return Double.doubleToRawLongBits(((double[]) base)[at]);
    if (base instanceof int[]) return ((int[]) base)[at];
    if (base instanceof byte[]) return ((byte[]) base)[at];
    if (base instanceof long[]) return ((long[]) base)[at];
    if (base instanceof float[]) return Float.floatToRawIntBits(((float[]) base)[at]);
    if (base instanceof char[]) return ((char[]) base)[at];
    if (base instanceof short[]) return ((short[]) base)[at];
    return base instanceof boolean[] && ((boolean[]) base)[at] ? 1 : 0;
  }

  /** The inverse of {@link #first}. */
  static void setFirst(@Nullable Object base, long range, int offset, long bits) {
    int at = (int) (range >> 32) + offset;
    if (base instanceof double[]) ((double[]) base)[at] = Double.longBitsToDouble(bits);
    else if (base instanceof int[]) ((int[]) base)[at] = (int) bits;
    else if (base instanceof byte[]) ((byte[]) base)[at] = (byte) bits;
    else if (base instanceof long[]) ((long[]) base)[at] = bits;
    else if (base instanceof float[]) ((float[]) base)[at] = Float.intBitsToFloat((int) bits);
    else if (base instanceof char[]) ((char[]) base)[at] = (char) bits;
    else if (base instanceof short[]) ((short[]) base)[at] = (short) bits;
    else if (base instanceof boolean[]) ((boolean[]) base)[at] = bits != 0;
  }

  /** Whether this is in an array, and so large that a call might want to pin it. */
  public static boolean isLarge(int traits, long range) {
    return (traits & DIRECT) == 0 && bytes(traits, range) > Limits.ALWAYS_COPIED;
  }

  /** The code of the element type, or {@link #UNUSABLE} if no data can move through the object. */
  public static int element(@Nullable Object buffer) {
    int traits = traits(buffer);
    return traits >> FLAW_SHIFT != Flaw.NONE ? UNUSABLE : traits & ELEMENT;
  }

  public static boolean isReadOnly(@Nullable Object buffer) {
    return buffer instanceof Buffer
        ? ((Buffer) buffer).isReadOnly()
        : (traits(buffer) & READ_ONLY) != 0;
  }

  /** Whether this is a typed view in the byte order that this machine does not use. */
  public static boolean isSwapped(@Nullable Object buffer) {
    return !(buffer instanceof ByteBuffer) && (traits(buffer) & SWAPPED) != 0;
  }

  /** As {@link #length}, up to the largest {@code int}. */
  public static int capacity(@Nullable Object buffer) {
    return (int) Math.min(length(buffer), Integer.MAX_VALUE);
  }

  /**
   * The capacity in elements, which in a bare segment are bytes; or 0 if the object is no buffer.
   */
  public static long length(@Nullable Object buffer) {
    int traits = traits(buffer);
    return length(traits, range(buffer, traits));
  }

  private static long length(int traits, long range) {
    return (traits & SEGMENT) != 0 ? range : (int) range;
  }

  /** The capacity in bytes, or 0 if the object is no buffer. */
  public static long bytes(@Nullable Object buffer) {
    int traits = traits(buffer);
    return bytes(traits, range(buffer, traits));
  }

  private static long bytes(int traits, long range) {
    return length(traits, range) << ((traits & ELEMENT) / 2);
  }

  private static int arrayTraits(@Nullable Object array) {
    if (array instanceof double[]) return Element.DOUBLE;
    if (array instanceof int[]) return Element.INT;
    if (array instanceof byte[]) return Element.BYTE;
    if (array instanceof long[]) return Element.LONG;
    if (array instanceof float[]) return Element.FLOAT;
    if (array instanceof char[]) return Element.CHAR;
    if (array instanceof short[]) return Element.SHORT;
    if (array instanceof boolean[]) return Element.BOOLEAN;
    if (array instanceof Object[]) return Flaw.NESTED << FLAW_SHIFT;
    return (array == null ? Flaw.NULL : Flaw.UNRELATED) << FLAW_SHIFT;
  }

  private static int segmentTraits(Object segment) {
    Object array = Segments.array(segment);
    int traits =
        SEGMENT | Segments.element(segment) | (Segments.isReadOnly(segment) ? READ_ONLY : 0);
    if (array != null) {
      return traits | HEAP | arrayTraits(array) << STORED_SHIFT;
    }
    Object session = Segments.session(segment);
    boolean isUsable = session != null && BufferInternals.isUsable(session);
    return isUsable ? traits | DIRECT : Flaw.CLOSED << FLAW_SHIFT;
  }

  private static int bufferTraits(Buffer buffer) {
    if (!buffer.isDirect()) {
      return buffer.hasArray() ? HEAP | heapType(buffer) : Flaw.INACCESSIBLE << FLAW_SHIFT;
    }
    if (Arenas.isInOne(buffer) && isClosed(buffer)) {
      return Flaw.CLOSED << FLAW_SHIFT;
    }
    return DIRECT | (buffer.isReadOnly() ? READ_ONLY : 0) | directType(buffer);
  }

  private static int heapType(Buffer buffer) {
    return buffer instanceof ByteBuffer
        ? ordered(Element.BYTE, ((ByteBuffer) buffer).order())
        : arrayTraits(buffer.array());
  }

  /**
   * {@code slice}, {@code duplicate} and {@code MemorySegment.asByteBuffer} give the default order
   * whatever the memory holds, so such a buffer is native if what it was cut from is.
   */
  private static boolean hasOtherOrder(ByteBuffer direct) {
    if (direct.order() == ByteOrder.nativeOrder() || Arenas.isInOne(direct)) {
      return false;
    }
    Object parent = BufferInternals.attachment(direct);
    return !(parent instanceof ByteBuffer) || hasOtherOrder((ByteBuffer) parent);
  }

  private static int directType(Buffer buffer) {
    if (buffer instanceof DoubleBuffer)
      return ordered(Element.DOUBLE, ((DoubleBuffer) buffer).order());
    if (buffer instanceof ByteBuffer)
      return hasOtherOrder((ByteBuffer) buffer) ? Element.BYTE | SWAPPED : Element.BYTE;
    if (buffer instanceof IntBuffer) return ordered(Element.INT, ((IntBuffer) buffer).order());
    if (buffer instanceof LongBuffer) return ordered(Element.LONG, ((LongBuffer) buffer).order());
    if (buffer instanceof FloatBuffer)
      return ordered(Element.FLOAT, ((FloatBuffer) buffer).order());
    if (buffer instanceof ShortBuffer)
      return ordered(Element.SHORT, ((ShortBuffer) buffer).order());
    return ordered(Element.CHAR, ((CharBuffer) buffer).order());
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
