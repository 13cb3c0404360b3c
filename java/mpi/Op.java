package mpi;

import java.util.Objects;
import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.bridge.Codes.OpCode;
import mpi.internal.bridge.Pinning;
import mpi.internal.natives.ReductionNatives;
import org.jspecify.annotations.Nullable;

/** How a reduction combines values: one of {@link MPI}'s constants, or a {@link UserFunction}. */
public final class Op implements Freeable, AutoCloseable {
  private final String name;
  private final @Nullable UserFunction function;
  private final boolean commute;
  private volatile int code;
  private volatile boolean used;

  Op(String name) {
    this.name = name;
    function = null;
    commute = true;
    code = ReductionNatives.opCode(name);
    used = true;
  }

  /** An associative operation. Unless it commutes, values are combined in rank order. */
  public Op(UserFunction function, boolean commute) {
    this.function = Objects.requireNonNull(function, "new Op: function is null");
    this.commute = commute;
    name = function.getClass().getName();
    code = commute ? OpCode.USER_COMMUTATIVE : OpCode.USER_ORDERED;
    Pinning.noteUserOperation();
  }

  static int code(@Nullable Op op) {
    return op == null ? OpCode.JAVA_NULL : op.code;
  }

  /** One use of a user's operation, or null for any other. */
  static @Nullable UserReduction combiner(@Nullable Op op, @Nullable Datatype type) {
    if (op == null || op.function == null || type == null || type.isNull()) {
      return null;
    }
    op.used = true;
    return new UserReduction(op.function, type);
  }

  /** Tells whether the order of the operands is free. */
  public boolean isCommutative() {
    return commute;
  }

  /** Tells whether this is a user's operation that has not been used yet, or has been freed. */
  public boolean isNull() {
    return !used || code == OpCode.FREED;
  }

  /** Frees a user's operation. Reductions under way are not affected. */
  @Override
  public void free() throws MPIException {
    Lifecycle.checkRunning();
    if (function == null) {
      throw Failures.raise(MPI.ERR_OP, "the predefined operation " + name + " cannot be freed");
    }
    code = OpCode.FREED;
  }

  /** As {@link #free}; closing twice is harmless. */
  @Override
  public void close() throws MPIException {
    if (code != OpCode.FREED) {
      free();
    }
  }

  @Override
  public String toString() {
    return "Op["
        + name
        + (code == OpCode.FREED ? ", freed]" : commute ? "]" : ", not commutative]");
  }
}
