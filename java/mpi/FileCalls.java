package mpi;

import mpi.internal.Errors;
import mpi.internal.FileNatives;
import mpi.internal.SlowClose;
import org.jspecify.annotations.Nullable;

/** A file's reads and writes in their several forms, and the split collective under way. */
final class FileCalls {
  // The bits of "how"; see bridge/file.rs.
  static final int OWN_POINTER = 0;
  static final int WRITE = 1;
  static final int AT_OFFSET = 2;
  static final int SHARED = 4;

  private final long handle;
  private volatile @Nullable Split split;

  FileCalls(long handle) {
    this.handle = handle;
  }

  Status alone(int how, long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return Status.of(FileNatives.access(handle, how, offset, buf, count, Handles.of(type)));
  }

  Status together(int how, long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    checkNoSplit();
    return Status.of(FileNatives.accessTogether(handle, how, offset, buf, count, Handles.of(type)));
  }

  Request start(int how, long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    long address = FileNatives.start(handle, how, offset, buf, count, Handles.of(type));
    return Request.started(address, null, null);
  }

  Request startCollective(int how, long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    checkNoSplit();
    return start(how, offset, buf, count, type);
  }

  void begin(String call, int how, long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    split = new Split(call, together(how, offset, buf, count, type));
  }

  Status end(String call) throws MPIException {
    FileNatives.amode(handle);
    Split begun = split;
    if (begun == null || !begun.call.equals(call)) {
      String instead = begun == null ? "" : "; " + begun;
      throw Errors.of(MPI.ERR_REQUEST, call + "Begin has not been called" + instead);
    }
    split = null;
    return begun.status;
  }

  void checkNoSplit() throws MPIException {
    Split begun = split;
    if (begun != null) {
      throw Errors.of(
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
    SlowClose.run(() -> FileNatives.close(handle));
    Split begun = split;
    split = null;
    if (begun != null) {
      throw Errors.of(MPI.ERR_PENDING, "the file is closed and its data moved, but " + begun);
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
