package mpi;

import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Form;
import mpi.internal.natives.FileNatives;
import org.jspecify.annotations.Nullable;

/** A file's reads and writes in their several forms, and the split collective under way. */
final class FileCalls {
  private final long handle;
  private volatile @Nullable Split split;

  FileCalls(long handle) {
    this.handle = handle;
  }

  Status alone(int how, long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    FileNatives.access(handle, how, offset, buf, 0, count, Handles.of(type), Form.BLOCKING);
    return Status.ofLastCall();
  }

  Status together(int how, long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    checkNoSplit();
    FileNatives.accessTogether(handle, how, offset, buf, 0, count, Handles.of(type));
    return Status.ofLastCall();
  }

  Request start(int how, long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return new Request(
        FileNatives.access(handle, how, offset, buf, 0, count, Handles.of(type), Form.NONBLOCKING));
  }

  Request startCollective(int how, long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    checkNoSplit();
    return start(how, offset, buf, count, type);
  }

  void begin(String call, int how, long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    split = new Split(call, together(how, offset, buf, count, type));
  }

  Status end(String call) throws MPIException {
    FileNatives.amode(handle);
    Split begun = split;
    if (begun == null || !begun.call.equals(call)) {
      String instead = begun == null ? "" : "; " + begun;
      throw Failures.raise(MPI.ERR_REQUEST, call + "Begin has not been called" + instead);
    }
    split = null;
    return begun.status;
  }

  void checkNoSplit() throws MPIException {
    Split begun = split;
    if (begun != null) {
      throw Failures.raise(
          MPI.ERR_PENDING,
          begun + "; the call has not happened on this rank, and other ranks may be waiting in it");
    }
  }

  boolean isOpen() {
    return FileNatives.isOpen(handle);
  }

  /** Closes even during a split collective, since the other ranks would wait for this one. */
  synchronized void close() throws MPIException {
    if (!isOpen()) {
      return;
    }
    FileNatives.close(handle);
    Split begun = split;
    split = null;
    if (begun != null) {
      throw Failures.raise(MPI.ERR_PENDING, "the file is closed and its data moved, but " + begun);
    }
  }

  private static final class Split {
    final String call;
    final Status status;

    Split(String call, Status status) {
      this.call = call;
      this.status = status;
    }

    @Override
    public String toString() {
      return call + "Begin still awaits " + call + "End";
    }
  }
}
