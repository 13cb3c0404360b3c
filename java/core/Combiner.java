package mpi.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import mpi.internal.bridge.Mailbox;
import org.jspecify.annotations.Nullable;

/**
 * What the native library calls to run a user's function, for one reduction. The operands are in
 * memory that Java owns, so a function that keeps them can do no harm.
 */
public abstract class Combiner {
  private static final int MOST_KEPT_BYTES = 2 << 20;
  private static final ThreadLocal<@Nullable ByteBuffer> SPARE = new ThreadLocal<>();

  private @Nullable ByteBuffer operands;

  /** Sets {@code inOut = in op inOut}. What it throws comes out of the reduction. */
  protected abstract void combine(ByteBuffer in, ByteBuffer inOut, int count) throws Exception;

  /** A direct buffer of at least this size, into which the native library copies both operands. */
  final ByteBuffer operands(int bytes) {
    ByteBuffer buffer = bytes > MOST_KEPT_BYTES ? operands : SPARE.get();
    if (buffer == null || buffer.capacity() < bytes) {
      buffer = ByteBuffer.allocateDirect(bytes);
      if (bytes <= MOST_KEPT_BYTES) {
        SPARE.set(buffer);
      }
    }
    operands = buffer;
    return buffer;
  }

  /**
   * Combines {@code count} items at byte 0 into those at {@code second}, each {@code bytes} long.
   */
  final void combine(int count, int bytes, int second) throws Exception {
    Mailbox interrupted = Mailbox.setAside();
    try {
      combine(operand(0, bytes), operand(second, bytes), count);
    } finally {
      Mailbox.restore(interrupted);
    }
  }

  private ByteBuffer operand(int start, int bytes) {
    ByteBuffer all = Objects.requireNonNull(operands).duplicate();
    return all.limit(start + bytes).position(start).slice().order(ByteOrder.nativeOrder());
  }
}
