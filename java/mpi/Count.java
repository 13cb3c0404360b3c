package mpi;

import org.jspecify.annotations.Nullable;

/** A 64-bit count, as in {@link Status#getElementsX}. Counts compare by value. */
// Existing programs pass a Count as a Comparable of any type, which only the raw type allows.
@SuppressWarnings({"rawtypes", "ComparableType"})
public final class Count implements Comparable {
  private long count;

  /** Makes a count with the given value. */
  public Count(long count) {
    this.count = count;
  }

  /** Returns the value. */
  public long getCount() {
    return count;
  }

  /** Sets the value. */
  public void setCount(long count) {
    this.count = count;
  }

  /**
   * Orders counts by value.
   *
   * @throws ClassCastException if {@code obj} is not a {@code Count}
   */
  @Override
  public int compareTo(Object obj) {
    return Long.compare(count, ((Count) obj).count);
  }

  @Override
  public boolean equals(@Nullable Object obj) {
    return obj instanceof Count && ((Count) obj).count == count;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(count);
  }

  @Override
  public String toString() {
    return Long.toString(count);
  }
}
