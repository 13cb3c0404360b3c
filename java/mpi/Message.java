package mpi;

import java.nio.Buffer;
import mpi.internal.Errors;
import mpi.internal.PointNatives;
import org.jspecify.annotations.Nullable;

/**
 * A message that a probe has reserved, so that no other thread can receive it. The object is null
 * at first and after each receive, and can be used again.
 */
public final class Message {
  private volatile long handle = Handles.NULL;
  private boolean fromProcNull;

  /** A null message. */
  public Message() {}

  /** Tells whether no message is held. */
  public boolean isNull() {
    return handle == Handles.NULL;
  }

  /** Tells whether the message held comes from {@link MPI#PROC_NULL}. */
  public boolean isNoProc() {
    return !isNull() && fromProcNull;
  }

  /** Waits for a matching message and reserves it. */
  public Status mProbe(int source, int tag, Comm comm) throws MPIException {
    return Status.of(match(source, tag, comm, true));
  }

  /** As {@link #mProbe}, but returns null instead of waiting. */
  public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
    return Status.ofOptional(match(source, tag, comm, false));
  }

  private long match(int source, int tag, Comm comm, boolean wait) throws MPIException {
    if (!isNull() && !fromProcNull) {
      throw Errors.of(MPI.ERR_REQUEST, "this object still holds a message; receive it first");
    }
    if (!isNull()) {
      mRecv(null, 0, MPI.BYTE);
    }
    long[] matched = PointNatives.matchMessage(Handles.of(comm), source, tag, wait);
    fromProcNull = source == MPI.PROC_NULL;
    handle = matched[0];
    return matched[1];
  }

  /** Receives the message into room for {@code count} items. If that is too little, it stays. */
  public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    Status status = Status.of(PointNatives.receiveMatched(handle, buf, count, Handles.of(type)));
    handle = Handles.NULL;
    return status;
  }

  /** Starts {@link #mRecv}. */
  public Request imRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    long address = PointNatives.postMatched(handle, buf, count, Handles.of(type));
    handle = Handles.NULL;
    return Request.started(address, null, buf);
  }

  /** Starts {@link #mRecv}. */
  public Request imRecv(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return imRecv((Object) buf, count, type);
  }

  @Override
  public String toString() {
    return isNull() ? "Message[null]" : fromProcNull ? "Message[PROC_NULL]" : "Message[matched]";
  }
}
