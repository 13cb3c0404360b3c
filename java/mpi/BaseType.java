package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The primitive type whose arrays a datatype describes, in the order of {@code Buffers}. */
enum BaseType {
  BYTE(byte.class),
  BOOLEAN(boolean.class),
  CHAR(char.class),
  SHORT(short.class),
  INT(int.class),
  FLOAT(float.class),
  LONG(long.class),
  DOUBLE(double.class);

  final Class<?> element;

  /** In bytes. */
  final int width;

  @SuppressWarnings("EnumOrdinal") // The order is the contract with the native library.
  BaseType(Class<?> element) {
    this.element = element;
    width = 1 << (ordinal() / 2);
  }

  /** Fills an array of this type from the start of a buffer. */
  void read(ByteBuffer from, Object array) {
    ByteBuffer bytes = whole(from);
    if (array instanceof double[]) bytes.asDoubleBuffer().get((double[]) array);
    else if (array instanceof float[]) bytes.asFloatBuffer().get((float[]) array);
    else if (array instanceof long[]) bytes.asLongBuffer().get((long[]) array);
    else if (array instanceof int[]) bytes.asIntBuffer().get((int[]) array);
    else if (array instanceof short[]) bytes.asShortBuffer().get((short[]) array);
    else if (array instanceof char[]) bytes.asCharBuffer().get((char[]) array);
    else if (array instanceof byte[]) bytes.get((byte[]) array);
    else {
      boolean[] flags = (boolean[]) array;
      for (int i = 0; i < flags.length; i++) {
        flags[i] = bytes.get(i) != 0;
      }
    }
  }

  void write(Object array, ByteBuffer to) {
    ByteBuffer bytes = whole(to);
    if (array instanceof double[]) bytes.asDoubleBuffer().put((double[]) array);
    else if (array instanceof float[]) bytes.asFloatBuffer().put((float[]) array);
    else if (array instanceof long[]) bytes.asLongBuffer().put((long[]) array);
    else if (array instanceof int[]) bytes.asIntBuffer().put((int[]) array);
    else if (array instanceof short[]) bytes.asShortBuffer().put((short[]) array);
    else if (array instanceof char[]) bytes.asCharBuffer().put((char[]) array);
    else if (array instanceof byte[]) bytes.put((byte[]) array);
    else {
      for (boolean flag : (boolean[]) array) {
        bytes.put((byte) (flag ? 1 : 0));
      }
    }
  }

  private static ByteBuffer whole(ByteBuffer buffer) {
    return buffer.duplicate().clear().order(ByteOrder.nativeOrder());
  }
}
