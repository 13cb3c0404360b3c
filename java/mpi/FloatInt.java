package mpi;

/**
 * The layout of {@link MPI#FLOAT_INT}: a {@code float} value and an {@code int} index, for {@link
 * MPI#MINLOC} and {@link MPI#MAXLOC}. The one instance is {@link MPI#floatInt}.
 */
public final class FloatInt extends Struct {
  private final int valueField = addFloat();
  private final int indexField = addInt();

  FloatInt() {}

  @Override
  protected FloatInt.Data newData() {
    return new FloatInt.Data();
  }

  /** One pair in a buffer. */
  public final class Data extends Struct.Data {
    /** Makes an unbound pair; {@code getData} gives a bound one. */
    public Data() {}

    /** Returns the value. */
    public float getValue() {
      return getFloat(valueField);
    }

    /** Returns the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Sets the value. */
    public void putValue(float v) {
      putFloat(valueField, v);
    }

    /** Sets the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }

    @Override
    public String toString() {
      return "FloatInt[value=" + getValue() + ", index=" + getIndex() + "]";
    }
  }
}
