package mpi.internal;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import mpi.internal.bridge.Codes.Element;

/** The primitive type whose arrays a datatype describes. */
public enum BaseType {
  BYTE(byte.class, Element.BYTE),
  BOOLEAN(boolean.class, Element.BOOLEAN),
  CHAR(char.class, Element.CHAR),
  SHORT(short.class, Element.SHORT),
  INT(int.class, Element.INT),
  FLOAT(float.class, Element.FLOAT),
  LONG(long.class, Element.LONG),
  DOUBLE(double.class, Element.DOUBLE);

  private static final BaseType[] ALL = values();

  public final Class<?> element;

  /** In bytes. */
  public final int width;

  /** A code of {@code Element}. */
  public final int code;

  BaseType(Class<?> element, int code) {
    this.element = element;
    this.code = code;
    width = 1 << (code / 2);
  }

  /** The type with this code of {@code Element}. */
  public static BaseType of(long code) {
    for (BaseType type : ALL) {
      if (type.code == code) {
        return type;
      }
    }
    throw new AssertionError(code);
  }

  /** Fills an array of this type from the start of a buffer. */
  public void read(ByteBuffer from, Object array) {
    get(whole(from), array, 0, Array.getLength(array));
  }

  public void write(Object array, ByteBuffer to) {
    put(whole(to), array, 0, Array.getLength(array));
  }

  /** Reads elements at the buffer's position, which stays. */
  public void get(ByteBuffer from, Object array, int start, int count) {
    if (this == DOUBLE) from.asDoubleBuffer().get((double[]) array, start, count);
    else if (this == FLOAT) from.asFloatBuffer().get((float[]) array, start, count);
    else if (this == LONG) from.asLongBuffer().get((long[]) array, start, count);
    else if (this == INT) from.asIntBuffer().get((int[]) array, start, count);
    else if (this == SHORT) from.asShortBuffer().get((short[]) array, start, count);
    else if (this == CHAR) from.asCharBuffer().get((char[]) array, start, count);
    else if (this == BYTE) from.duplicate().get((byte[]) array, start, count);
    else {
      for (int i = 0; i < count; i++) {
        ((boolean[]) array)[start + i] = from.get(from.position() + i) != 0;
      }
    }
  }

  /** Writes elements at the buffer's position, which stays. */
  public void put(ByteBuffer to, Object array, int start, int count) {
    if (this == DOUBLE) to.asDoubleBuffer().put((double[]) array, start, count);
    else if (this == FLOAT) to.asFloatBuffer().put((float[]) array, start, count);
    else if (this == LONG) to.asLongBuffer().put((long[]) array, start, count);
    else if (this == INT) to.asIntBuffer().put((int[]) array, start, count);
    else if (this == SHORT) to.asShortBuffer().put((short[]) array, start, count);
    else if (this == CHAR) to.asCharBuffer().put((char[]) array, start, count);
    else if (this == BYTE) to.duplicate().put((byte[]) array, start, count);
    else {
      for (int i = 0; i < count; i++) {
        to.put(to.position() + i, (byte) (((boolean[]) array)[start + i] ? 1 : 0));
      }
    }
  }

  private static ByteBuffer whole(ByteBuffer buffer) {
    return buffer.duplicate().clear().order(ByteOrder.nativeOrder());
  }
}
