package mpi;

/**
 * The layout of {@link MPI#SHORT_INT}: a {@code short} value and an {@code int} index, for {@link
 * MPI#MINLOC} and {@link MPI#MAXLOC}. The one instance is {@link MPI#shortInt}.
 */
public final class ShortInt extends Struct {
  private final int valueField = addShort();
  private final int indexField = setOffset(Integer.BYTES).addInt();

  ShortInt() {}

  @Override
  protected ShortInt.Data newData() {
    return new ShortInt.Data();
  }

  /** One pair in a buffer. */
  public final class Data extends Struct.Data {
    /** Makes an unbound pair; {@code getData} gives a bound one. */
    public Data() {}

    /** Returns the value. */
    public short getValue() {
      return getShort(valueField);
    }

    /** Returns the index. */
    public int getIndex() {
      return getInt(indexField);
    }

    /** Sets the value. */
    public void putValue(short v) {
      putShort(valueField, v);
    }

    /** Sets the index. */
    public void putIndex(int v) {
      putInt(indexField, v);
    }

    @Override
    public String toString() {
      return "ShortInt[value=" + getValue() + ", index=" + getIndex() + "]";
    }
  }
}
