package mpi;

import static mpi.internal.Constants.ERR_OP;

import mpi.internal.Failures;
import mpi.internal.face.collectives.Operator;
import org.jspecify.annotations.Nullable;

/** The operation of a reduction: one of {@link MPI}'s, or a program's function. */
public class Op {
  private final String name;
  private final @Nullable Operator predefined;
  private final @Nullable User_function function;
  private final boolean commute;

  Op(String name) {
    this.name = name;
    predefined = new Operator(name);
    function = null;
    commute = true;
  }

  /** Makes an associative operation. One that does not commute is applied in rank order. */
  public Op(User_function function, boolean commute) throws MPIException {
    if (function == null) {
      throw Failures.raise(ERR_OP, "function is null");
    }
    name = function.getClass().getName();
    predefined = null;
    this.function = function;
    this.commute = commute;
  }

  static Operator on(@Nullable Op op, Datatype datatype) {
    if (op != null && op.predefined != null) {
      return op.predefined;
    }
    if (op == null || op.function == null) {
      throw Failures.raise(ERR_OP, "op is null");
    }
    User_function function = op.function;
    return new Operator(
        (in, inOut, offset, count) -> function.Call(in, offset, inOut, offset, count, datatype),
        op.commute);
  }

  @Override
  public String toString() {
    return name;
  }
}
