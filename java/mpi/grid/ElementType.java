package mpi.grid;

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
import java.util.Locale;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.Errors;
import org.jspecify.annotations.Nullable;

/** The element types that a field can have. The native side knows them by {@link #code}. */
enum ElementType {
  BYTE(0, 1, "i1"),
  CHAR(1, 2, "u2"),
  SHORT(2, 2, "i2"),
  INT(3, 4, "i4"),
  LONG(4, 8, "i8"),
  FLOAT(5, 4, "f4"),
  DOUBLE(6, 8, "f8");

  final int code;
  final int bytes;

  /** NumPy's name for the type, without a byte order. */
  final String typeCode;

  ElementType(int code, int bytes, String typeCode) {
    this.code = code;
    this.bytes = bytes;
    this.typeCode = typeCode;
  }

  /** The type of an array or buffer that must have exactly {@code length} elements. */
  static ElementType check(@Nullable Object field, String name, long length, boolean written)
      throws MPIException {
    ElementType type = find(field);
    if (field == null || type == null) {
      String given = field == null ? "null" : "a " + field.getClass().getSimpleName();
      throw Errors.of(
          MPI.ERR_BUFFER, name + " is " + given + ", not a flat array or buffer of numbers");
    }
    boolean isBuffer = field instanceof Buffer;
    int held = isBuffer ? ((Buffer) field).capacity() : Array.getLength(field);
    if (held != length) {
      boolean mayHoldWiderValues = field instanceof ByteBuffer && held > length;
      String hint =
          mayHoldWiderValues ? "; for wider values pass a view like asDoubleBuffer()" : "";
      throw Errors.of(
          MPI.ERR_BUFFER, name + " holds " + held + " " + type + "s, but needs " + length + hint);
    }
    if (isBuffer && written && ((Buffer) field).isReadOnly()) {
      throw Errors.of(MPI.ERR_BUFFER, name + " is read-only");
    }
    if (isBuffer && !((Buffer) field).isDirect() && !((Buffer) field).hasArray()) {
      throw Errors.of(MPI.ERR_BUFFER, name + " is a buffer that is not direct and has no array");
    }
    return type;
  }

  /** As {@link #check}, for a call that must understand the values and not only move them. */
  static ElementType checkValues(@Nullable Object field, String name, long length, boolean written)
      throws MPIException {
    ElementType type = check(field, name, length, written);
    if (field != null && type.isSwapped(field)) {
      throw Errors.of(
          MPI.ERR_BUFFER,
          name + " is not in native byte order; MPI.newDoubleBuffer and its kin are");
    }
    return type;
  }

  private static @Nullable ElementType find(@Nullable Object field) {
    if (field instanceof double[] || field instanceof DoubleBuffer) {
      return DOUBLE;
    } else if (field instanceof float[] || field instanceof FloatBuffer) {
      return FLOAT;
    } else if (field instanceof int[] || field instanceof IntBuffer) {
      return INT;
    } else if (field instanceof long[] || field instanceof LongBuffer) {
      return LONG;
    } else if (field instanceof short[] || field instanceof ShortBuffer) {
      return SHORT;
    } else if (field instanceof char[] || field instanceof CharBuffer) {
      return CHAR;
    }
    return field instanceof byte[] || field instanceof ByteBuffer ? BYTE : null;
  }

  /** Whether a field of this type is a view in the byte order that this machine does not use. */
  boolean isSwapped(Object field) {
    return field instanceof Buffer && !order(field).equals(ByteOrder.nativeOrder());
  }

  private ByteOrder order(Object buffer) {
    switch (this) {
      case CHAR:
        return ((CharBuffer) buffer).order();
      case SHORT:
        return ((ShortBuffer) buffer).order();
      case INT:
        return ((IntBuffer) buffer).order();
      case LONG:
        return ((LongBuffer) buffer).order();
      case FLOAT:
        return ((FloatBuffer) buffer).order();
      case DOUBLE:
        return ((DoubleBuffer) buffer).order();
      default:
        return ByteOrder.nativeOrder();
    }
  }

  Datatype datatype() {
    Datatype[] byCode = {MPI.BYTE, MPI.CHAR, MPI.SHORT, MPI.INT, MPI.LONG, MPI.FLOAT, MPI.DOUBLE};
    return byCode[code];
  }

  /** NumPy's name for the type in this machine's byte order. */
  String descr() {
    boolean little = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
    return (bytes == 1 ? "|" : little ? "<" : ">") + typeCode;
  }

  /** Java has no unsigned byte, so NumPy's is read bit for bit, as programs do with images. */
  boolean canRead(String storedTypeCode) {
    return storedTypeCode.equals(typeCode) || (this == BYTE && storedTypeCode.equals("u1"));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
