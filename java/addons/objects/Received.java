package mpi.objects;

import org.jspecify.annotations.Nullable;

/**
 * A received value, with the rank and tag that it came with.
 *
 * @param <T> the type of the value
 */
public final class Received<T extends @Nullable Object> {
  private final T value;
  private final int source;
  private final int tag;

  Received(T value, int source, int tag) {
    this.value = value;
    this.source = source;
    this.tag = tag;
  }

  /** Returns the value; null from {@code MPI.PROC_NULL}. */
  public T value() {
    return value;
  }

  /** Returns the rank that sent it. */
  public int source() {
    return source;
  }

  /** Returns the tag that it was sent with. */
  public int tag() {
    return tag;
  }

  @Override
  public String toString() {
    return "Received[source=" + source + ", tag=" + tag + ", value=" + value + "]";
  }
}
