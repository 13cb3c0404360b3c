package mpi;

import java.nio.Buffer;
import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Form;
import mpi.internal.bridge.VirtualThreads;
import mpi.internal.natives.PointNatives;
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
    match(source, tag, comm, true);
    return Status.ofLastCall();
  }

  /** As {@link #mProbe}, but returns null instead of waiting. */
  public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
    match(source, tag, comm, false);
    return isNull() ? null : Status.ofLastCall();
  }

  private void match(int source, int tag, Comm comm, boolean wait) throws MPIException {
    if (!isNull() && !fromProcNull) {
      throw Failures.raise(MPI.ERR_REQUEST, "this object still holds a message; receive it first");
    }
    if (!isNull()) {
      mRecv(null, 0, MPI.BYTE);
    }
    long on = Handles.of(comm);
    if (wait && VirtualThreads.parks()) {
      VirtualThreads.parkUntil(() -> hold(PointNatives.matchMessage(on, source, tag, false)));
    } else {
      hold(PointNatives.matchMessage(on, source, tag, wait));
    }
    fromProcNull = source == MPI.PROC_NULL;
  }

  private boolean hold(long matched) {
    handle = matched;
    return !isNull();
  }

  /** Receives the message into room for {@code count} items. If that is too little, it stays. */
  public Status mRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return mRecv(buf, (long) count, type);
  }

  /** As {@link #mRecv(Object, int, Datatype) mRecv}, with a large count. */
  public Status mRecv(@Nullable Object buf, long count, Datatype type) throws MPIException {
    PointNatives.receiveMatched(handle, buf, 0, count, Handles.of(type), Form.BLOCKING);
    handle = Handles.NULL;
    return Status.ofLastCall();
  }

  /** Starts {@link #mRecv}. */
  public Request imRecv(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return imRecv(buf, (long) count, type);
  }

  /** Starts {@link #mRecv(Object, long, Datatype) mRecv}. */
  public Request imRecv(@Nullable Object buf, long count, Datatype type) throws MPIException {
    long request =
        PointNatives.receiveMatched(handle, buf, 0, count, Handles.of(type), Form.NONBLOCKING);
    handle = Handles.NULL;
    return new Request(request);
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
