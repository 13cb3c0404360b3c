package mpi;

import mpi.internal.face.messages.Transfer;
import mpi.internal.face.objects.Label;
import mpi.internal.face.types.TypeMap;

/** What a receive has got, or a probe has found. */
public class Status {
  /** The sender's rank. */
  public int source = MPI.ANY_SOURCE;

  /** The message's tag. */
  public int tag = MPI.ANY_TAG;

  /** The request's place in the array that was waited for or tested, or {@code UNDEFINED}. */
  public int index = MPI.UNDEFINED;

  /**
   * The number of items, or {@code UNDEFINED} if the last is not whole. A probe does not know the
   * datatype, so after one this is {@code UNDEFINED} until {@link #Get_count} has been told it.
   */
  public int count;

  /** The number of array elements. After a probe it is like {@link #count}. */
  public int numEls;

  private long bytes;
  private boolean isCancelled;
  private boolean isUntyped;

  /** Makes an empty status. */
  public Status() {}

  Status(Transfer over) {
    source = over.source;
    tag = over.tag;
    bytes = over.bytes;
    isCancelled = over.isCancelled;
    TypeMap type = over.type();
    if (type != null) {
      setCounts(type);
    } else if (bytes > 0) {
      isUntyped = true;
      count = MPI.UNDEFINED;
      numEls = MPI.UNDEFINED;
    }
  }

  /** Returns the number of items of a datatype, or {@code UNDEFINED} if the last is not whole. */
  public int Get_count(Datatype datatype) throws MPIException {
    return items(told(datatype));
  }

  /** Returns the number of array elements. */
  public int Get_elements(Datatype datatype) throws MPIException {
    return narrow(elements(told(datatype)));
  }

  /** Tells whether {@link Request#Cancel} has succeeded. */
  public boolean Test_cancelled() throws MPIException {
    return isCancelled;
  }

  private TypeMap told(Datatype datatype) {
    TypeMap type = Datatype.required("datatype", datatype);
    if (isUntyped) {
      setCounts(type);
    }
    return type;
  }

  private void setCounts(TypeMap type) {
    numEls = narrow(elements(type));
    count = type.size == 1 ? numEls : items(type);
  }

  private int items(TypeMap type) {
    long elements = elements(type);
    if (type.size == 0) {
      return 0;
    }
    return elements >= 0 && elements % type.size == 0
        ? narrow(elements / type.size)
        : MPI.UNDEFINED;
  }

  private long elements(TypeMap type) {
    if (type.holdsObjects()) {
      return Label.objectsIn(bytes);
    }
    int width = type.base.width;
    return (bytes & (width - 1)) == 0 ? bytes >> Integer.numberOfTrailingZeros(width) : -1;
  }

  private static int narrow(long number) {
    return number < 0 || number > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) number;
  }

  @Override
  public String toString() {
    String end = isCancelled ? ", cancelled]" : "]";
    return "Status[source " + source + ", tag " + tag + ", count " + count + end;
  }
}
