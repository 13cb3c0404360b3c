package mpi;

/**
 * The layout of {@link MPI#LONG_INT}: a {@code long} value and an {@code int} index, for {@link
 * MPI#MINLOC} and {@link MPI#MAXLOC}. The one instance is {@link MPI#longInt}.
 */
public final class LongInt extends Struct {
  private final int valueField = addLong();
  private final int indexField = addInt();

  LongInt() {}

  @Override
  protected LongInt.Data newData() {
    return new LongInt.Data();
  }

  /** One pair in a buffer. */
  public final class Data extends Struct.Data {
    /** Makes an unbound pair; {@code getData} gives a bound one. */
    public Data() {}

    /** Returns the value. */
    public long getValue() {
      return getLong(valueField);
    }

    /** Returns the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Sets the value. */
    public void putValue(long v) {
      putLong(valueField, v);
    }

    /** Sets the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }

    @Override
    public String toString() {
      return "LongInt[value=" + getValue() + ", index=" + getIndex() + "]";
    }
  }
}
