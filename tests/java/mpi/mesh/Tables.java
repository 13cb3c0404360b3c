package mpi.mesh;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.lang.reflect.Array;
import java.util.List;
import java.util.Random;
import mpi.MPI;
import mpi.Op;

/** Tables of every numeric type, and plain Java's idea of what the kernels do to them. */
final class Tables {
  static final List<Class<?>> TYPES =
      List.of(
          byte.class, short.class, char.class, int.class, long.class, float.class, double.class);
  static final List<Op> OPS = List.of(MPI.SUM, MPI.MIN, MPI.MAX, MPI.REPLACE);

  private static final double[] SPECIAL = {
    0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
  };

  private Tables() {}

  static Object random(Random random, Class<?> type, int length) {
    Object table = Array.newInstance(type, length);
    for (int i = 0; i < length; i++) {
      if (isReal(table)) {
        int kind = random.nextInt(60);
        setReal(
            table,
            i,
            kind < SPECIAL.length ? SPECIAL[kind] : Math.scalb(random.nextDouble() - 0.5, kind));
      } else {
        setWhole(table, i, random.nextLong());
      }
    }
    return table;
  }

  static Object copy(Object table) {
    int length = Array.getLength(table);
    Object copy = Array.newInstance(table.getClass().getComponentType(), length);
    System.arraycopy(table, 0, copy, 0, length);
    return copy;
  }

  static void combineRow(Object source, int from, Object target, int to, int rowLength, Op op) {
    int which = OPS.indexOf(op);
    for (int column = 0; column < rowLength; column++) {
      int at = to * rowLength + column;
      if (isReal(target)) {
        // A sum of floats made in double precision and rounded again is the float sum.
        double a = Array.getDouble(target, at);
        double b = Array.getDouble(source, from * rowLength + column);
        setReal(target, at, new double[] {a + b, Math.min(a, b), Math.max(a, b), b}[which]);
      } else {
        long a = Array.getLong(target, at);
        long b = Array.getLong(source, from * rowLength + column);
        setWhole(target, at, new long[] {a + b, Math.min(a, b), Math.max(a, b), b}[which]);
      }
    }
  }

  static void assertSame(Object expected, Object actual, String what) {
    assertArrayEquals(new Object[] {expected}, new Object[] {actual}, what);
  }

  private static boolean isReal(Object table) {
    return table instanceof double[] || table instanceof float[];
  }

  private static void setReal(Object table, int at, double value) {
    if (table instanceof float[]) {
      ((float[]) table)[at] = (float) value;
    } else {
      ((double[]) table)[at] = value;
    }
  }

  private static void setWhole(Object table, int at, long value) {
    if (table instanceof byte[]) {
      ((byte[]) table)[at] = (byte) value;
    } else if (table instanceof short[]) {
      ((short[]) table)[at] = (short) value;
    } else if (table instanceof char[]) {
      ((char[]) table)[at] = (char) value;
    } else if (table instanceof int[]) {
      ((int[]) table)[at] = (int) value;
    } else {
      ((long[]) table)[at] = value;
    }
  }
}
