package mpi;

import static mpi.internal.bridge.Codes.FileAccess.AT_OFFSET;
import static mpi.internal.bridge.Codes.FileAccess.OWN_POINTER;
import static mpi.internal.bridge.Codes.FileAccess.SHARED;
import static mpi.internal.bridge.Codes.FileAccess.WRITE;

import org.jspecify.annotations.Nullable;

/** The overloads of {@link File} for large counts. */
abstract class LargeFileCalls {
  final long handle;
  final FileCalls calls;

  LargeFileCalls(long handle) {
    this.handle = handle;
    calls = new FileCalls(handle);
  }

  /** As {@link File#readAt(long, Object, int, Datatype) readAt}, with a large count. */
  public Status readAt(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return calls.alone(AT_OFFSET, offset, buf, count, type);
  }

  /** As {@link File#iReadAt(long, Object, int, Datatype) iReadAt}, with a large count. */
  public Request iReadAt(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return calls.start(AT_OFFSET, offset, buf, count, type);
  }

  /** As {@link File#readAtAll(long, Object, int, Datatype) readAtAll}, with a large count. */
  public Status readAtAll(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return calls.together(AT_OFFSET, offset, buf, count, type);
  }

  /**
   * As {@link File#readAtAllBegin(long, Object, int, Datatype) readAtAllBegin}, with a large count.
   */
  public void readAtAllBegin(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    calls.begin("readAtAll", AT_OFFSET, offset, buf, count, type);
  }

  /** As {@link File#iReadAtAll(long, Object, int, Datatype) iReadAtAll}, with a large count. */
  public Request iReadAtAll(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return calls.startCollective(AT_OFFSET, offset, buf, count, type);
  }

  /** As {@link File#read(Object, int, Datatype) read}, with a large count. */
  public Status read(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.alone(OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#iRead(Object, int, Datatype) iRead}, with a large count. */
  public Request iRead(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.start(OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#readAll(Object, int, Datatype) readAll}, with a large count. */
  public Status readAll(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.together(OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#readAllBegin(Object, int, Datatype) readAllBegin}, with a large count. */
  public void readAllBegin(@Nullable Object buf, long count, Datatype type) throws MPIException {
    calls.begin("readAll", OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#iReadAll(Object, int, Datatype) iReadAll}, with a large count. */
  public Request iReadAll(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.startCollective(OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#readShared(Object, int, Datatype) readShared}, with a large count. */
  public Status readShared(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.alone(SHARED, 0, buf, count, type);
  }

  /** As {@link File#iReadShared(Object, int, Datatype) iReadShared}, with a large count. */
  public Request iReadShared(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.start(SHARED, 0, buf, count, type);
  }

  /** As {@link File#readOrdered(Object, int, Datatype) readOrdered}, with a large count. */
  public Status readOrdered(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.together(SHARED, 0, buf, count, type);
  }

  /**
   * As {@link File#readOrderedBegin(Object, int, Datatype) readOrderedBegin}, with a large count.
   */
  public void readOrderedBegin(@Nullable Object buf, long count, Datatype type)
      throws MPIException {
    calls.begin("readOrdered", SHARED, 0, buf, count, type);
  }

  /** As {@link File#writeAt(long, Object, int, Datatype) writeAt}, with a large count. */
  public Status writeAt(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return calls.alone(WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /** As {@link File#iWriteAt(long, Object, int, Datatype) iWriteAt}, with a large count. */
  public Request iWriteAt(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return calls.start(WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /** As {@link File#writeAtAll(long, Object, int, Datatype) writeAtAll}, with a large count. */
  public Status writeAtAll(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return calls.together(WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /**
   * As {@link File#writeAtAllBegin(long, Object, int, Datatype) writeAtAllBegin}, with a large
   * count.
   */
  public void writeAtAllBegin(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    calls.begin("writeAtAll", WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /** As {@link File#iWriteAtAll(long, Object, int, Datatype) iWriteAtAll}, with a large count. */
  public Request iWriteAtAll(long offset, @Nullable Object buf, long count, Datatype type)
      throws MPIException {
    return calls.startCollective(WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /** As {@link File#write(Object, int, Datatype) write}, with a large count. */
  public Status write(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.alone(WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#iWrite(Object, int, Datatype) iWrite}, with a large count. */
  public Request iWrite(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.start(WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#writeAll(Object, int, Datatype) writeAll}, with a large count. */
  public Status writeAll(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.together(WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#writeAllBegin(Object, int, Datatype) writeAllBegin}, with a large count. */
  public void writeAllBegin(@Nullable Object buf, long count, Datatype type) throws MPIException {
    calls.begin("writeAll", WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#iWriteAll(Object, int, Datatype) iWriteAll}, with a large count. */
  public Request iWriteAll(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.startCollective(WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** As {@link File#writeShared(Object, int, Datatype) writeShared}, with a large count. */
  public Status writeShared(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.alone(WRITE | SHARED, 0, buf, count, type);
  }

  /** As {@link File#iWriteShared(Object, int, Datatype) iWriteShared}, with a large count. */
  public Request iWriteShared(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.start(WRITE | SHARED, 0, buf, count, type);
  }

  /** As {@link File#writeOrdered(Object, int, Datatype) writeOrdered}, with a large count. */
  public Status writeOrdered(@Nullable Object buf, long count, Datatype type) throws MPIException {
    return calls.together(WRITE | SHARED, 0, buf, count, type);
  }

  /**
   * As {@link File#writeOrderedBegin(Object, int, Datatype) writeOrderedBegin}, with a large count.
   */
  public void writeOrderedBegin(@Nullable Object buf, long count, Datatype type)
      throws MPIException {
    calls.begin("writeOrdered", WRITE | SHARED, 0, buf, count, type);
  }
}
