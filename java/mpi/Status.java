package mpi;

import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.bridge.Codes.Measure;
import mpi.internal.bridge.Mailbox;
import mpi.internal.natives.DatatypeNatives;

/** What a receive, a probe or a file access reports: from whom, with which tag, and how much. */
public final class Status {
  private final int source;
  private final int tag;
  private long bytes;
  private boolean cancelled;
  private int index;

  private Status(int source, int tag, long bytes, boolean cancelled) {
    this.source = source;
    this.tag = tag;
    this.bytes = bytes;
    this.cancelled = cancelled;
  }

  /** The status of the call that this thread has just made. */
  static Status ofLastCall() {
    return of(Mailbox.current(), Mailbox.STATUS);
  }

  static Status of(Mailbox mailbox, int report) {
    return new Status(
        mailbox.source(report),
        mailbox.tag(report),
        mailbox.bytes(report),
        mailbox.isCancelled(report));
  }

  static Status empty() {
    return new Status(MPI.ANY_SOURCE, MPI.ANY_TAG, 0, false);
  }

  Status at(int arrayIndex) {
    index = arrayIndex;
    return this;
  }

  /** Returns the sender's rank. */
  public int getSource() {
    return source;
  }

  /** Returns the message's tag. */
  public int getTag() {
    return tag;
  }

  /** Returns {@link MPI#SUCCESS}: an operation that failed throws instead of giving a status. */
  public int getError() {
    return MPI.SUCCESS;
  }

  /** Returns the request's index after an Any or Some call, and otherwise 0. */
  public int getIndex() {
    return index;
  }

  /** Returns the number of items of the datatype, or {@link MPI#UNDEFINED} if it is not whole. */
  public int getCount(Datatype datatype) throws MPIException {
    return narrow(getLongCount(datatype));
  }

  /** As {@link #getCount}, for numbers beyond an {@code int}. */
  public long getLongCount(Datatype datatype) throws MPIException {
    long size = DatatypeNatives.measure(Handles.of(datatype), Measure.SIZE);
    return size == 0 ? 0 : bytes % size == 0 ? bytes / size : MPI.UNDEFINED;
  }

  /** Returns the number of basic elements, which counts those of a partial item too. */
  public int getElements(Datatype datatype) throws MPIException {
    return narrow(DatatypeNatives.elementsIn(Handles.of(datatype), bytes));
  }

  /** As {@link #getElements}, for numbers beyond an {@code int}. */
  public Count getElementsX(Datatype datatype) throws MPIException {
    return new Count(DatatypeNatives.elementsIn(Handles.of(datatype), bytes));
  }

  /** Makes this status report {@code count} basic elements of the datatype. */
  public void setElements(Datatype datatype, int count) throws MPIException {
    bytes = DatatypeNatives.bytesIn(Handles.of(datatype), count);
  }

  /** As {@link #setElements}, for numbers beyond an {@code int}. */
  public void setElementsX(Datatype datatype, Count count) throws MPIException {
    if (count == null) {
      throw Failures.raise(MPI.ERR_COUNT, "count is null");
    }
    bytes = DatatypeNatives.bytesIn(Handles.of(datatype), count.getCount());
  }

  /** Tells whether the operation was cancelled. */
  public boolean isCancelled() throws MPIException {
    Lifecycle.checkRunning();
    return cancelled;
  }

  boolean wasCancelled() {
    return cancelled;
  }

  /** Sets what {@link #isCancelled} returns. */
  public void setCancelled(boolean flag) throws MPIException {
    Lifecycle.checkRunning();
    cancelled = flag;
  }

  private static int narrow(long count) {
    return count > Integer.MAX_VALUE ? MPI.UNDEFINED : (int) count;
  }

  @Override
  public String toString() {
    String from = source == MPI.ANY_SOURCE ? "ANY_SOURCE" : rankText(source);
    String label = tag == MPI.ANY_TAG ? "ANY_TAG" : Integer.toString(tag);
    String end = cancelled ? " bytes, cancelled]" : " bytes]";
    return "Status[source " + from + ", tag " + label + ", " + bytes + end;
  }

  static String rankText(int rank) {
    return rank == MPI.PROC_NULL ? "PROC_NULL" : Integer.toString(rank);
  }
}
