package mpi;

/**
 * The layout of {@link MPI#INT2}: an {@code int} value and an {@code int} index, for {@link
 * MPI#MINLOC} and {@link MPI#MAXLOC}. The one instance is {@link MPI#int2}.
 */
public final class Int2 extends Struct {
  private final int valueField = addInt();
  private final int indexField = addInt();

  Int2() {}

  @Override
  protected Int2.Data newData() {
    return new Int2.Data();
  }

  /** One pair in a buffer. */
  public final class Data extends Struct.Data {
    /** Makes an unbound pair; {@code getData} gives a bound one. */
    public Data() {}

    /** Returns the value. */
    public int getValue() {
      return getInt(valueField);
    }

    /** Returns the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Sets the value. */
    public void putValue(int v) {
      putInt(valueField, v);
    }

    /** Sets the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }

    @Override
    public String toString() {
      return "Int2[value=" + getValue() + ", index=" + getIndex() + "]";
    }
  }
}
