package mpi.internal;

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

  public final Class<?> element;

  /** In bytes. */
  public final int width;

  private final int code;

  BaseType(Class<?> element, int code) {
    this.element = element;
    this.code = code;
    width = 1 << (code / 2);
  }

  /** The type with this code of {@code Element}. */
  public static BaseType of(long code) {
    for (BaseType type : values()) {
      if (type.code == code) {
        return type;
      }
    }
    throw new AssertionError(code);
  }

  /** Fills an array of this type from the start of a buffer. */
  public void read(ByteBuffer from, Object array) {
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

  public void write(Object array, ByteBuffer to) {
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
