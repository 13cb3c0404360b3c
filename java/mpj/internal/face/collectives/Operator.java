package mpi.internal.face.collectives;

import static mpi.internal.Constants.ERR_OP;

import java.lang.reflect.Array;
import java.util.Objects;
import mpi.internal.BaseType;
import mpi.internal.Failures;
import mpi.internal.bridge.Codes.OpCode;
import mpi.internal.face.types.Region;
import mpi.internal.face.types.TypeMap;
import mpi.internal.natives.ReductionNatives;
import org.jspecify.annotations.Nullable;

/** What stands behind an {@code Op}. */
public final class Operator {
  /** A program's function, bound to the caller's datatype. Both arrays start at {@code offset}. */
  public interface Function {
    void call(Object in, Object inOut, int offset, int count);
  }

  private final String name;
  private final @Nullable Function function;
  private int code = OpCode.JAVA_NULL;

  /** A predefined one. */
  public Operator(String name) {
    this.name = name;
    function = null;
  }

  public Operator(Function function, boolean commutes) {
    name = "a user function";
    this.function = function;
    code = commutes ? OpCode.USER_COMMUTATIVE : OpCode.USER_ORDERED;
  }

  int code() {
    if (code == OpCode.JAVA_NULL) {
      code = locates() ? OpCode.USER_COMMUTATIVE : ReductionNatives.opCode(name);
    }
    return code;
  }

  /** MPI's pairs have an {@code int} as the index, and this spelling's the value's own type. */
  private boolean locates() {
    return name.endsWith("LOC");
  }

  boolean runsInJava() {
    return code() < 0;
  }

  /** Whether the engine, to which bytes are unsigned, would get a wrong result. */
  boolean needsSign(TypeMap type) {
    return type.base == BaseType.BYTE && (name.equals("MAX") || name.equals("MIN"));
  }

  /** Checks what the engine cannot. */
  void check(TypeMap type) {
    if (function != null) {
      return;
    }
    if (type.holdsObjects()) {
      throw undefined(type, "; make an Op of a User_function");
    }
    if (type.base == BaseType.BOOLEAN && (name.equals("SUM") || locates())) {
      throw undefined(type, "");
    }
    if (runsInJava() && type.size % 2 != 0) {
      throw undefined(type, "; it takes pairs, such as MPI.INT2 or MPI.DOUBLE2");
    }
  }

  private RuntimeException undefined(TypeMap type, String hint) {
    return Failures.raise(ERR_OP, "op " + name + " is not defined on " + type + hint);
  }

  /** Sets {@code inOut = in op inOut}. Both are the elements of {@code shape} without gaps. */
  void apply(Object in, Object inOut, Region shape) {
    if (function == null) {
      locate(in, inOut, name.equals("MAXLOC") ? 1 : -1);
    } else if (shape.type().isDense && !shape.type().holdsObjects()) {
      function.call(in, inOut, 0, (int) shape.count);
    } else {
      int length = Array.getLength(in);
      Region left = shape.blankCopy();
      Region right = shape.blankCopy();
      left.place(in, 0, length);
      right.place(inOut, 0, length);
      function.call(
          Objects.requireNonNull(left.array),
          Objects.requireNonNull(right.array),
          left.offset,
          (int) shape.count);
      System.arraycopy(right.elements(), 0, inOut, 0, length);
    }
  }

  private static void locate(Object in, Object inOut, int sign) {
    for (int at = 0, length = Array.getLength(in); at < length; at += 2) {
      int order = sign * compare(in, inOut, at);
      if (order > 0 || (order == 0 && compare(in, inOut, at + 1) < 0)) {
        System.arraycopy(in, at, inOut, at, 2);
      }
    }
  }

  private static int compare(Object left, Object right, int at) {
    // Adding zero makes the two zeros a tie.
    if (left instanceof double[]) {
      return Double.compare(((double[]) left)[at] + 0.0, ((double[]) right)[at] + 0.0);
    } else if (left instanceof float[]) {
      return Float.compare(((float[]) left)[at] + 0f, ((float[]) right)[at] + 0f);
    } else if (left instanceof int[]) {
      return Integer.compare(((int[]) left)[at], ((int[]) right)[at]);
    }
    return Long.compare(Array.getLong(left, at), Array.getLong(right, at));
  }
}
