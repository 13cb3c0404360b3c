package mpi.internal;

import java.nio.ByteBuffer;

/** What the native library calls to run a user's operation, for one reduction. */
public interface Combiner {
  /** A direct buffer of at least this size, which stays reachable until the reduction is over. */
  ByteBuffer operands(int bytes);

  /**
   * Combines {@code count} items at byte 0 of that buffer into those at byte {@code second}. Each
   * operand is {@code bytes} long. Returns whether it succeeded.
   */
  boolean combine(int count, int bytes, int second);
}
