package mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicReference;
import mpi.internal.Combiner;
import org.jspecify.annotations.Nullable;

/**
 * One reduction with a user's function, and what the function threw. The operands are in memory
 * that Java owns, so a function that keeps them can do no harm.
 */
final class UserReduction implements Combiner {
  private static final int MOST_KEPT_BYTES = 2 << 20;
  private static final AtomicReference<@Nullable ByteBuffer> SPARE = new AtomicReference<>();

  private final UserFunction function;
  private final Datatype type;
  private final BaseType base;
  private @Nullable ByteBuffer operands;
  private volatile @Nullable Throwable thrown;

  UserReduction(UserFunction function, Datatype type) throws MPIException {
    this.function = function;
    this.type = type;
    base = type.base();
  }

  @Override
  public ByteBuffer operands(int bytes) {
    ByteBuffer buffer = operands == null ? SPARE.getAndSet(null) : operands;
    if (buffer == null || buffer.capacity() < bytes) {
      buffer = ByteBuffer.allocateDirect(bytes);
    }
    operands = buffer;
    return buffer;
  }

  @Override
  public boolean combine(int count, int bytes, int second) {
    if (thrown != null) {
      return false;
    }
    try {
      ByteBuffer in = operand(0, bytes);
      ByteBuffer inOut = operand(second, bytes);
      if (base == BaseType.BOOLEAN) {
        function.callOnArrays(in, inOut, count, type);
      } else {
        function.call(in, inOut, count, type);
      }
      return true;
    } catch (Throwable e) {
      thrown = e;
      return false;
    }
  }

  private ByteBuffer operand(int start, int bytes) {
    ByteBuffer window = operands(0).duplicate().limit(start + bytes).position(start);
    return window.slice().order(ByteOrder.nativeOrder());
  }

  /** Call when MPI has finished. Returns what the function threw. */
  @Nullable Throwable end() {
    if (operands != null && operands.capacity() <= MOST_KEPT_BYTES) {
      SPARE.set(operands);
    }
    operands = null;
    return thrown;
  }

  /** Throws a failure as it is, if there is one. */
  static void rethrow(@Nullable Throwable failure) throws MPIException {
    if (failure instanceof MPIException) {
      throw (MPIException) failure;
    } else if (failure instanceof RuntimeException) {
      throw (RuntimeException) failure;
    } else if (failure instanceof Error) {
      throw (Error) failure;
    } else if (failure != null) {
      throw new MPIException(failure);
    }
  }
}
