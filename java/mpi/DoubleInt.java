package mpi;

/**
 * The layout of {@link MPI#DOUBLE_INT}: a {@code double} value and an {@code int} index, for {@link
 * MPI#MINLOC} and {@link MPI#MAXLOC}. The one instance is {@link MPI#doubleInt}.
 */
public final class DoubleInt extends Struct {
  private final int valueField = addDouble();
  private final int indexField = addInt();

  DoubleInt() {}

  @Override
  protected DoubleInt.Data newData() {
    return new DoubleInt.Data();
  }

  /** One pair in a buffer. */
  public final class Data extends Struct.Data {
    /** Makes an unbound pair; {@code getData} gives a bound one. */
    public Data() {}

    /** Returns the value. */
    public double getValue() {
      return getDouble(valueField);
    }

    /** Returns the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Sets the value. */
    public void putValue(double v) {
      putDouble(valueField, v);
    }

    /** Sets the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }

    @Override
    public String toString() {
      return "DoubleInt[value=" + getValue() + ", index=" + getIndex() + "]";
    }
  }
}
