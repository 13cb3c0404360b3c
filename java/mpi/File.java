package mpi;

import static mpi.internal.bridge.Codes.FileAccess.AT_OFFSET;
import static mpi.internal.bridge.Codes.FileAccess.OWN_POINTER;
import static mpi.internal.bridge.Codes.FileAccess.SHARED;
import static mpi.internal.bridge.Codes.FileAccess.WRITE;

import java.nio.Buffer;
import mpi.internal.natives.FileNatives;
import org.jspecify.annotations.Nullable;

/**
 * A file that the ranks of a communicator have open together.
 *
 * <p>Each rank sees the file through a {@linkplain #setView view}. Offsets and file pointers count
 * the view's <em>etypes</em>, which are bytes until a view is set. Counts are items of the datatype
 * given with them.
 *
 * <p>A read stops at the end of the file: its status tells how much arrived, and the rest of the
 * buffer is untouched. A write stores everything or throws, and a collective call that fails once
 * under way throws on every rank.
 *
 * <p>A nonblocking call returns at once, and the wait for its request reports any failure. A rank's
 * calls on one file take effect in the order in which it made them. Nonblocking calls at the shared
 * pointer, and split collectives, do their work before they return.
 */
public final class File extends LargeFileCalls implements AutoCloseable {
  private final String name;
  private volatile FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");

  /** Opens a file with no hints. Collective. */
  public File(Comm comm, String filename, int amode) throws MPIException {
    this(comm, filename, amode, MPI.INFO_NULL);
  }

  /**
   * Opens a file. Collective.
   *
   * @param comm an intracommunicator, which may be freed afterwards
   * @param filename names the same file on all ranks
   * @param amode one of {@link MPI#MODE_RDONLY}, {@link MPI#MODE_WRONLY} and {@link MPI#MODE_RDWR},
   *     or-ed with flags such as {@link MPI#MODE_CREATE}; the same on all ranks
   * @param info hints, or {@link MPI#INFO_NULL}
   */
  public File(Comm comm, String filename, int amode, Info info) throws MPIException {
    super(FileNatives.open(Handles.of(comm), filename, amode, Handles.of(info)));
    name = filename;
  }

  /** Deletes a file. One rank should call this. */
  public static void delete(String filename) throws MPIException {
    delete(filename, MPI.INFO_NULL);
  }

  /** Deletes a file, with hints. One rank should call this. */
  public static void delete(String filename, Info info) throws MPIException {
    FileNatives.delete(filename, Handles.of(info));
  }

  /**
   * Closes the file once other threads' calls on it have ended. Collective; closing again does
   * nothing. Its requests stay valid.
   */
  @Override
  public void close() throws MPIException {
    calls.close();
  }

  /** Returns the mode that the file was opened with. */
  public int getAMode() throws MPIException {
    return FileNatives.amode(handle);
  }

  /** Returns a new group of the ranks that opened the file. */
  public Group getGroup() throws MPIException {
    return new Group(FileNatives.group(handle));
  }

  /** Returns the size in bytes. */
  public long getSize() throws MPIException {
    return FileNatives.size(handle);
  }

  /** Cuts or extends the file to {@code size} bytes. Collective. */
  public void setSize(long size) throws MPIException {
    FileNatives.setSize(handle, size);
  }

  /** Reserves storage for the first {@code size} bytes, keeping what they hold. Collective. */
  public void preallocate(long size) throws MPIException {
    FileNatives.preallocate(handle, size);
  }

  /** Returns a new info with the hints in use. */
  public Info getInfo() throws MPIException {
    return new Info(FileNatives.info(handle));
  }

  /** Sets hints. Collective. */
  public void setInfo(Info info) throws MPIException {
    FileNatives.setInfo(handle, Handles.of(info));
  }

  /** Tells whether overlapping accesses by different ranks are atomic. */
  public boolean getAtomicity() throws MPIException {
    return FileNatives.isAtomic(handle);
  }

  /** Sets whether overlapping accesses by different ranks are atomic. Collective. */
  public void setAtomicity(boolean atomicity) throws MPIException {
    FileNatives.setAtomic(handle, atomicity);
  }

  /** Hands all that was written to the storage device. Collective. */
  public void sync() throws MPIException {
    FileNatives.sync(handle);
  }

  /** Returns the error handler, as a new object. A file starts with {@link MPI#ERRORS_RETURN}. */
  public Errhandler getErrhandler() throws MPIException {
    return new Errhandler(FileNatives.errhandler(handle));
  }

  /** Sets the error handler. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    FileNatives.setErrhandler(handle, Errhandler.code(errhandler));
  }

  /** Ends the job if the error handler is fatal, and otherwise just returns. */
  public void callErrhandler(int errorCode) throws MPIException {
    getErrhandler().call(errorCode);
  }

  /** Returns the view, with the objects that were last given to {@link #setView}. */
  public FileView getView() {
    return view;
  }

  /** Sets the view with no hints, from {@code disp} bytes into the file. Collective. */
  public void setView(long disp, Datatype etype, Datatype filetype, String datarep)
      throws MPIException {
    setView(disp, etype, filetype, datarep, MPI.INFO_NULL);
  }

  /**
   * Chooses the part of the file that this rank sees, and puts both file pointers at its start.
   * Collective. The datatypes may be freed afterwards.
   *
   * @param disp where the view starts, in bytes; {@link MPI#DISPLACEMENT_CURRENT} if the file was
   *     opened with {@link MPI#MODE_SEQUENTIAL}
   * @param etype the unit of offsets, of the same size on all ranks
   * @param filetype the pattern of etypes and gaps that repeats from {@code disp}
   * @param datarep "native", "internal" (the same), or "external32" (big-endian)
   * @param info hints, or {@link MPI#INFO_NULL}
   */
  public void setView(long disp, Datatype etype, Datatype filetype, String datarep, Info info)
      throws MPIException {
    calls.checkNoSplit();
    long start =
        FileNatives.setView(
            handle, disp, Handles.of(etype), Handles.of(filetype), datarep, Handles.of(info));
    view = new FileView(start, etype, filetype, datarep);
  }

  /** Returns a type's extent in the file, in base elements, which is its extent in memory. */
  public int getTypeExtent(Datatype type) throws MPIException {
    FileNatives.checkType(handle, Handles.of(type));
    return type.getExtent();
  }

  /** Returns the place in the file, in bytes, of {@code offset} etypes into the view. */
  public long getByteOffset(long offset) throws MPIException {
    return FileNatives.byteOffset(handle, offset);
  }

  /** Returns this rank's own file pointer, in etypes. */
  public long getPosition() throws MPIException {
    return FileNatives.pointer(handle);
  }

  /**
   * Moves this rank's own file pointer to {@code offset} etypes from {@link MPI#SEEK_SET}, {@link
   * MPI#SEEK_CUR} or {@link MPI#SEEK_END}.
   */
  public void seek(long offset, int whence) throws MPIException {
    FileNatives.seek(handle, offset, whence);
  }

  /** Returns the shared file pointer, in etypes. */
  public long getPositionShared() throws MPIException {
    return FileNatives.sharedPointer(handle);
  }

  /** As {@link #seek}, in etypes, for the shared file pointer. Collective. */
  public void seekShared(long offset, int whence) throws MPIException {
    FileNatives.seekShared(handle, offset, whence);
  }

  /** Reads up to {@code count} items at {@code offset} etypes into the view. */
  public Status readAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return calls.alone(AT_OFFSET, offset, buf, count, type);
  }

  /** The form of {@link #readAt} that waits for no other rank and returns a request. */
  public Request iReadAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return calls.start(AT_OFFSET, offset, buf, count, type);
  }

  /** The form of {@link #readAt} that waits for no other rank and returns a request. */
  public Request iReadAt(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iReadAt(offset, (Object) buf, count, type);
  }

  /** As {@link #readAt}, but collective. */
  public Status readAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return calls.together(AT_OFFSET, offset, buf, count, type);
  }

  /** Begins {@link #readAtAll}, which {@link #readAtAllEnd} ends. Collective. */
  public void readAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    calls.begin("readAtAll", AT_OFFSET, offset, buf, count, type);
  }

  /** Ends what {@link #readAtAllBegin} began on {@code buf}, and returns its status. */
  public Status readAtAllEnd(@Nullable Object buf) throws MPIException {
    return calls.end("readAtAll");
  }

  /** The form of {@link #readAtAll} that waits for no other rank and returns a request. */
  public Request iReadAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return calls.startCollective(AT_OFFSET, offset, buf, count, type);
  }

  /** The form of {@link #readAtAll} that waits for no other rank and returns a request. */
  public Request iReadAtAll(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iReadAtAll(offset, (Object) buf, count, type);
  }

  /** Reads up to {@code count} items at this rank's own file pointer, and advances it. */
  public Status read(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.alone(OWN_POINTER, 0, buf, count, type);
  }

  /** The form of {@link #read} that waits for no other rank and returns a request. */
  public Request iRead(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.start(OWN_POINTER, 0, buf, count, type);
  }

  /** The form of {@link #read} that waits for no other rank and returns a request. */
  public Request iRead(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iRead((Object) buf, count, type);
  }

  /** As {@link #read}, but collective. */
  public Status readAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.together(OWN_POINTER, 0, buf, count, type);
  }

  /** Begins {@link #readAll}, which {@link #readAllEnd} ends. Collective. */
  public void readAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    calls.begin("readAll", OWN_POINTER, 0, buf, count, type);
  }

  /** Ends what {@link #readAllBegin} began on {@code buf}, and returns its status. */
  public Status readAllEnd(@Nullable Object buf) throws MPIException {
    return calls.end("readAll");
  }

  /** The form of {@link #readAll} that waits for no other rank and returns a request. */
  public Request iReadAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.startCollective(OWN_POINTER, 0, buf, count, type);
  }

  /** The form of {@link #readAll} that waits for no other rank and returns a request. */
  public Request iReadAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iReadAll((Object) buf, count, type);
  }

  /**
   * Reads up to {@code count} items at the shared file pointer, and advances it in the same step.
   */
  public Status readShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.alone(SHARED, 0, buf, count, type);
  }

  /** The form of {@link #readShared} that waits for no other rank and returns a request. */
  public Request iReadShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.start(SHARED, 0, buf, count, type);
  }

  /** The form of {@link #readShared} that waits for no other rank and returns a request. */
  public Request iReadShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iReadShared((Object) buf, count, type);
  }

  /** As {@link #readShared}, but collective, with the ranks' items in rank order. */
  public Status readOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.together(SHARED, 0, buf, count, type);
  }

  /** Begins {@link #readOrdered}, which {@link #readOrderedEnd} ends. Collective. */
  public void readOrderedBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    calls.begin("readOrdered", SHARED, 0, buf, count, type);
  }

  /** Ends what {@link #readOrderedBegin} began on {@code buf}, and returns its status. */
  public Status readOrderedEnd(@Nullable Object buf) throws MPIException {
    return calls.end("readOrdered");
  }

  /** Writes {@code count} items at {@code offset} etypes into the view. */
  public Status writeAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return calls.alone(WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /** The form of {@link #writeAt} that waits for no other rank and returns a request. */
  public Request iWriteAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return calls.start(WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /** The form of {@link #writeAt} that waits for no other rank and returns a request. */
  public Request iWriteAt(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iWriteAt(offset, (Object) buf, count, type);
  }

  /** As {@link #writeAt}, but collective. */
  public Status writeAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return calls.together(WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /** Begins {@link #writeAtAll}, which {@link #writeAtAllEnd} ends. Collective. */
  public void writeAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    calls.begin("writeAtAll", WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /** Ends what {@link #writeAtAllBegin} began on {@code buf}, and returns its status. */
  public Status writeAtAllEnd(@Nullable Object buf) throws MPIException {
    return calls.end("writeAtAll");
  }

  /** The form of {@link #writeAtAll} that waits for no other rank and returns a request. */
  public Request iWriteAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return calls.startCollective(WRITE | AT_OFFSET, offset, buf, count, type);
  }

  /** The form of {@link #writeAtAll} that waits for no other rank and returns a request. */
  public Request iWriteAtAll(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iWriteAtAll(offset, (Object) buf, count, type);
  }

  /** Writes {@code count} items at this rank's own file pointer, and advances it. */
  public Status write(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.alone(WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** The form of {@link #write} that waits for no other rank and returns a request. */
  public Request iWrite(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.start(WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** The form of {@link #write} that waits for no other rank and returns a request. */
  public Request iWrite(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iWrite((Object) buf, count, type);
  }

  /** As {@link #write}, but collective. */
  public Status writeAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.together(WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** Begins {@link #writeAll}, which {@link #writeAllEnd} ends. Collective. */
  public void writeAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    calls.begin("writeAll", WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** Ends what {@link #writeAllBegin} began on {@code buf}, and returns its status. */
  public Status writeAllEnd(@Nullable Object buf) throws MPIException {
    return calls.end("writeAll");
  }

  /** The form of {@link #writeAll} that waits for no other rank and returns a request. */
  public Request iWriteAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.startCollective(WRITE | OWN_POINTER, 0, buf, count, type);
  }

  /** The form of {@link #writeAll} that waits for no other rank and returns a request. */
  public Request iWriteAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iWriteAll((Object) buf, count, type);
  }

  /** Writes {@code count} items at the shared file pointer, and advances it in the same step. */
  public Status writeShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.alone(WRITE | SHARED, 0, buf, count, type);
  }

  /** The form of {@link #writeShared} that waits for no other rank and returns a request. */
  public Request iWriteShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.start(WRITE | SHARED, 0, buf, count, type);
  }

  /** The form of {@link #writeShared} that waits for no other rank and returns a request. */
  public Request iWriteShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iWriteShared((Object) buf, count, type);
  }

  /** As {@link #writeShared}, but collective, with the ranks' items in rank order. */
  public Status writeOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return calls.together(WRITE | SHARED, 0, buf, count, type);
  }

  /** Begins {@link #writeOrdered}, which {@link #writeOrderedEnd} ends. Collective. */
  public void writeOrderedBegin(@Nullable Object buf, int count, Datatype type)
      throws MPIException {
    calls.begin("writeOrdered", WRITE | SHARED, 0, buf, count, type);
  }

  /** Ends what {@link #writeOrderedBegin} began on {@code buf}, and returns its status. */
  public Status writeOrderedEnd(@Nullable Object buf) throws MPIException {
    return calls.end("writeOrdered");
  }

  @Override
  public String toString() {
    return Handles.describe(
        this, false, () -> name + ", " + (calls.isOpen() ? modeNames(getAMode()) : "closed"));
  }

  private static String modeNames(int amode) {
    return ((amode & MPI.MODE_RDONLY) != 0 ? "RDONLY" : "")
        + ((amode & MPI.MODE_WRONLY) != 0 ? "WRONLY" : "")
        + ((amode & MPI.MODE_RDWR) != 0 ? "RDWR" : "")
        + ((amode & MPI.MODE_CREATE) != 0 ? "|CREATE" : "")
        + ((amode & MPI.MODE_EXCL) != 0 ? "|EXCL" : "")
        + ((amode & MPI.MODE_APPEND) != 0 ? "|APPEND" : "")
        + ((amode & MPI.MODE_SEQUENTIAL) != 0 ? "|SEQUENTIAL" : "")
        + ((amode & MPI.MODE_DELETE_ON_CLOSE) != 0 ? "|DELETE_ON_CLOSE" : "")
        + ((amode & MPI.MODE_UNIQUE_OPEN) != 0 ? "|UNIQUE_OPEN" : "");
  }
}
