package mpi.grid;

import java.util.Map;
import java.util.Objects;

/** The elements of any primitive array, as bits. */
final class Primitives {
  /** NumPy's name for each type, whose digit is the width in bytes. */
  static final Map<Class<?>, String> TYPE_CODES =
      Map.of(
          boolean[].class, "b1",
          byte[].class, "i1",
          char[].class, "u2",
          short[].class, "i2",
          int[].class, "i4",
          long[].class, "i8",
          float[].class, "f4",
          double[].class, "f8");

  private Primitives() {}

  static String typeCode(Class<?> arrayType) {
    return Objects.requireNonNull(TYPE_CODES.get(arrayType));
  }

  static int bytes(Class<?> arrayType) {
    return typeCode(arrayType).charAt(1) - '0';
  }

  /** The bits above the element's width mean nothing. */
  static long get(Object array, int at) {
    if (array instanceof double[]) return Double.doubleToRawLongBits(((double[]) array)[at]);
    if (array instanceof long[]) return ((long[]) array)[at];
    if (array instanceof float[]) return Float.floatToRawIntBits(((float[]) array)[at]);
    if (array instanceof int[]) return ((int[]) array)[at];
    if (array instanceof short[]) return ((short[]) array)[at];
    if (array instanceof char[]) return ((char[]) array)[at];
    if (array instanceof byte[]) return ((byte[]) array)[at];
    return ((boolean[]) array)[at] ? 1 : 0;
  }

  /** The bits above the element's width are ignored. */
  static void set(Object array, int at, long bits) {
    if (array instanceof double[]) ((double[]) array)[at] = Double.longBitsToDouble(bits);
    else if (array instanceof long[]) ((long[]) array)[at] = bits;
    else if (array instanceof float[]) ((float[]) array)[at] = Float.intBitsToFloat((int) bits);
    else if (array instanceof int[]) ((int[]) array)[at] = (int) bits;
    else if (array instanceof short[]) ((short[]) array)[at] = (short) bits;
    else if (array instanceof char[]) ((char[]) array)[at] = (char) bits;
    else if (array instanceof byte[]) ((byte[]) array)[at] = (byte) bits;
    else ((boolean[]) array)[at] = (byte) bits != 0;
  }
}
