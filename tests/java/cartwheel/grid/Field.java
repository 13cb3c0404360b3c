package cartwheel.grid;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.Random;
import mpi.MPI;

/** A field of any element type and storage, whose elements tests see as longs. */
final class Field {
  static final List<Class<?>> TYPES =
      List.of(
          byte.class, char.class, short.class, int.class, long.class, float.class, double.class);

  enum Storage {
    ARRAY,
    DIRECT,
    /** A heap buffer that starts in the middle of its array. */
    SLICE
  }

  private static final int SLICE_OFFSET = 3;

  final Class<?> type;

  /** What is handed to the halo. */
  final Object data;

  Field(Class<?> type, Storage storage, int length) {
    this.type = type;
    if (storage == Storage.ARRAY) {
      data = Array.newInstance(type, length);
    } else {
      data = storage == Storage.DIRECT ? direct(length) : slice(length + SLICE_OFFSET);
    }
  }

  static Field random(Random random, Class<?> type, int length) {
    return new Field(type, List.of(Storage.values()).get(random.nextInt(3)), length);
  }

  private Buffer direct(int length) {
    Buffer[] ofEachType = {
      MPI.newByteBuffer(type == byte.class ? length : 0),
      MPI.newCharBuffer(type == char.class ? length : 0),
      MPI.newShortBuffer(type == short.class ? length : 0),
      MPI.newIntBuffer(type == int.class ? length : 0),
      MPI.newLongBuffer(type == long.class ? length : 0),
      MPI.newFloatBuffer(type == float.class ? length : 0),
      MPI.newDoubleBuffer(type == double.class ? length : 0)
    };
    return ofEachType[TYPES.indexOf(type)];
  }

  private Buffer slice(int length) {
    Buffer[] ofEachType = {
      ByteBuffer.allocate(length),
      CharBuffer.allocate(length),
      ShortBuffer.allocate(length),
      IntBuffer.allocate(length),
      LongBuffer.allocate(length),
      FloatBuffer.allocate(length),
      DoubleBuffer.allocate(length)
    };
    return ofEachType[TYPES.indexOf(type)].position(SLICE_OFFSET).slice();
  }

  /** What is read back after a value has been stored. */
  long narrow(long value) {
    if (type == byte.class) {
      return (byte) value;
    } else if (type == char.class) {
      return (char) value;
    } else if (type == short.class) {
      return (short) value;
    }
    return type == int.class ? (int) value : value;
  }

  long get(int index) {
    if (!(data instanceof Buffer)) {
      return (long) Array.getDouble(data, index);
    } else if (data instanceof ByteBuffer) {
      return ((ByteBuffer) data).get(index);
    } else if (data instanceof CharBuffer) {
      return ((CharBuffer) data).get(index);
    } else if (data instanceof ShortBuffer) {
      return ((ShortBuffer) data).get(index);
    } else if (data instanceof IntBuffer) {
      return ((IntBuffer) data).get(index);
    } else if (data instanceof LongBuffer) {
      return ((LongBuffer) data).get(index);
    } else if (data instanceof FloatBuffer) {
      return (long) ((FloatBuffer) data).get(index);
    }
    return (long) ((DoubleBuffer) data).get(index);
  }

  /** Stores a value, which a float must hold exactly. */
  void set(int index, int value) {
    if (data instanceof byte[]) {
      Array.setByte(data, index, (byte) value);
    } else if (data instanceof char[]) {
      Array.setChar(data, index, (char) value);
    } else if (data instanceof short[]) {
      Array.setShort(data, index, (short) value);
    } else if (!(data instanceof Buffer)) {
      Array.setInt(data, index, value);
    } else if (data instanceof ByteBuffer) {
      ((ByteBuffer) data).put(index, (byte) value);
    } else if (data instanceof CharBuffer) {
      ((CharBuffer) data).put(index, (char) value);
    } else if (data instanceof ShortBuffer) {
      ((ShortBuffer) data).put(index, (short) value);
    } else if (data instanceof IntBuffer) {
      ((IntBuffer) data).put(index, value);
    } else if (data instanceof LongBuffer) {
      ((LongBuffer) data).put(index, value);
    } else if (data instanceof FloatBuffer) {
      ((FloatBuffer) data).put(index, (float) value);
    } else {
      ((DoubleBuffer) data).put(index, value);
    }
  }
}
