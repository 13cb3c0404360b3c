package mpi;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import mpi.internal.bridge.Codes.Limits;

/**
 * Makes direct buffers, and views that start inside an array or a buffer. Needs no MPI.
 *
 * <p>A view is cut from a duplicate, so threads that slice one buffer each get the part they asked
 * for.
 */
final class Slices {
  private Slices() {}

  static ByteBuffer newByteBuffer(int capacity) {
    return allocate(capacity, Byte.BYTES);
  }

  static CharBuffer newCharBuffer(int capacity) {
    return allocate(capacity, Character.BYTES).asCharBuffer();
  }

  static ShortBuffer newShortBuffer(int capacity) {
    return allocate(capacity, Short.BYTES).asShortBuffer();
  }

  static IntBuffer newIntBuffer(int capacity) {
    return allocate(capacity, Integer.BYTES).asIntBuffer();
  }

  static LongBuffer newLongBuffer(int capacity) {
    return allocate(capacity, Long.BYTES).asLongBuffer();
  }

  static FloatBuffer newFloatBuffer(int capacity) {
    return allocate(capacity, Float.BYTES).asFloatBuffer();
  }

  static DoubleBuffer newDoubleBuffer(int capacity) {
    return allocate(capacity, Double.BYTES).asDoubleBuffer();
  }

  static ByteBuffer slice(byte[] array, int offset) {
    return ByteBuffer.wrap(array, offset, elementsFrom(offset, array.length))
        .slice()
        .order(ByteOrder.nativeOrder());
  }

  static ByteBuffer slice(ByteBuffer buffer, int offset) {
    return moveTo(buffer, offset)
        .duplicate()
        .position(offset)
        .slice()
        .order(ByteOrder.nativeOrder());
  }

  static CharBuffer slice(char[] array, int offset) {
    return CharBuffer.wrap(array, offset, elementsFrom(offset, array.length)).slice();
  }

  static CharBuffer slice(CharBuffer buffer, int offset) {
    return moveTo(buffer, offset).duplicate().position(offset).slice();
  }

  static ShortBuffer slice(short[] array, int offset) {
    return ShortBuffer.wrap(array, offset, elementsFrom(offset, array.length)).slice();
  }

  static ShortBuffer slice(ShortBuffer buffer, int offset) {
    return moveTo(buffer, offset).duplicate().position(offset).slice();
  }

  static IntBuffer slice(int[] array, int offset) {
    return IntBuffer.wrap(array, offset, elementsFrom(offset, array.length)).slice();
  }

  static IntBuffer slice(IntBuffer buffer, int offset) {
    return moveTo(buffer, offset).duplicate().position(offset).slice();
  }

  static LongBuffer slice(long[] array, int offset) {
    return LongBuffer.wrap(array, offset, elementsFrom(offset, array.length)).slice();
  }

  static LongBuffer slice(LongBuffer buffer, int offset) {
    return moveTo(buffer, offset).duplicate().position(offset).slice();
  }

  static FloatBuffer slice(float[] array, int offset) {
    return FloatBuffer.wrap(array, offset, elementsFrom(offset, array.length)).slice();
  }

  static FloatBuffer slice(FloatBuffer buffer, int offset) {
    return moveTo(buffer, offset).duplicate().position(offset).slice();
  }

  static DoubleBuffer slice(double[] array, int offset) {
    return DoubleBuffer.wrap(array, offset, elementsFrom(offset, array.length)).slice();
  }

  static DoubleBuffer slice(DoubleBuffer buffer, int offset) {
    return moveTo(buffer, offset).duplicate().position(offset).slice();
  }

  private static ByteBuffer allocate(int capacity, int elementBytes) {
    int most = Integer.MAX_VALUE / elementBytes;
    if (capacity < 0 || capacity > most) {
      throw new IllegalArgumentException(
          "capacity " + capacity + " is outside 0.." + most + ", the range of a direct buffer");
    }
    int bytes = capacity * elementBytes;
    // A ByteBuffer stays whole, since programs free those through their cleaners.
    boolean isWorthAligning = bytes >= 2048 && bytes < Integer.MAX_VALUE - Limits.ALIGNMENT;
    return elementBytes > 1 && isWorthAligning ? aligned(bytes) : inNativeOrder(bytes);
  }

  private static ByteBuffer inNativeOrder(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  /**
   * Large buffers otherwise tend to lie 16 bytes apart in their pages, where some processors copy
   * twenty times more slowly. The parent's limit of 0 tells the native library of the padding.
   */
  private static ByteBuffer aligned(int bytes) {
    ByteBuffer parent = inNativeOrder(bytes + Limits.ALIGNMENT);
    int start = -parent.alignmentOffset(0, Limits.ALIGNMENT) & (Limits.ALIGNMENT - 1);
    ByteBuffer part = parent.position(start).limit(start + bytes).slice();
    parent.limit(0);
    return part.order(ByteOrder.nativeOrder());
  }

  private static int elementsFrom(int offset, int length) {
    if (offset < 0 || offset > length) {
      throw new IndexOutOfBoundsException(
          "offset " + offset + " is outside an array of " + length + " elements");
    }
    return length - offset;
  }

  /** Programs rely on the source being left at the offset, with its limit at the capacity. */
  private static <B extends Buffer> B moveTo(B buffer, int offset) {
    if (offset < 0 || offset > buffer.capacity()) {
      throw new IllegalArgumentException(
          "offset " + offset + " is outside a buffer of " + buffer.capacity() + " elements");
    }
    buffer.clear().position(offset);
    return buffer;
  }
}
