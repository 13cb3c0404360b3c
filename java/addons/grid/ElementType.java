package mpi.grid;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.bridge.Buffers;
import mpi.internal.bridge.Codes.Element;
import mpi.internal.bridge.Segments;
import mpi.internal.bridge.TypedSegment;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/** The element types that a field can have. */
enum ElementType {
  BYTE(Element.BYTE, 1, "i1"),
  CHAR(Element.CHAR, 2, "u2"),
  SHORT(Element.SHORT, 2, "i2"),
  INT(Element.INT, 4, "i4"),
  LONG(Element.LONG, 8, "i8"),
  FLOAT(Element.FLOAT, 4, "f4"),
  DOUBLE(Element.DOUBLE, 8, "f8");

  private static final ElementType[] ALL = values();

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
  static ElementType check(@Nullable Object given, String name, long length, boolean written)
      throws MPIException {
    Object field = typed(given, name);
    if (written && Buffers.isReadOnly(field)) {
      throw Errors.of(Constants.ERR_BUFFER, name + " is read-only");
    }
    ElementType type = find(field);
    if (type == null) {
      throw Errors.of(Constants.ERR_BUFFER, name + " is " + whyUnfit(field));
    }
    long held = Buffers.length(field);
    if (held != length) {
      boolean mayHoldWiderValues = field instanceof ByteBuffer && held > length;
      String hint =
          mayHoldWiderValues ? "; for wider values pass a view like asDoubleBuffer()" : "";
      throw Errors.of(
          Constants.ERR_BUFFER,
          name + " holds " + held + " " + type + "s, but needs " + length + hint);
    }
    return type;
  }

  static @Nullable Object typed(@Nullable Object field, String name) {
    return TypedSegment.resolve(field, name, "Halo.field(segment, double.class) or the like");
  }

  private static @Nullable ElementType find(@Nullable Object field) {
    int code = Buffers.element(field);
    for (ElementType type : ALL) {
      if (type.code == code) {
        return type;
      }
    }
    return null;
  }

  private static String whyUnfit(@Nullable Object field) {
    if (field instanceof Buffer && !((Buffer) field).isDirect()) {
      return "a buffer that is not direct and has no array";
    } else if (field instanceof Buffer || Segments.isOne(field)) {
      return "in a memory segment that is closed or belongs to another thread";
    }
    String given = field == null ? "null" : "a " + field.getClass().getSimpleName();
    return given + ", not a flat array or buffer of numbers";
  }

  long datatype() {
    return Ranks.datatype(code);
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
