package mpi.grid;

import static mpi.internal.bridge.Codes.FileAccess.AT_OFFSET;
import static mpi.internal.bridge.Codes.FileAccess.WRITE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.MPIException;
import mpi.internal.Requests;
import mpi.internal.bridge.Codes.Element;
import mpi.internal.bridge.Codes.Form;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.bridge.Mailbox;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.FileNatives;
import mpi.internal.support.Ranks;

/** A file that all ranks have open, and of which each reads or writes its own bytes. */
final class SharedFile implements AutoCloseable {
  private final long handle;
  private final List<Long> started = new ArrayList<>();

  SharedFile(Ranks comm, Path path, boolean writes) throws MPIException {
    int mode = EnvironmentNatives.constant(writes ? "MODE_WRONLY" : "MODE_RDONLY");
    handle = FileNatives.open(comm.handle(), path.toString(), mode, Handle.NULL);
  }

  long getSize() throws MPIException {
    return FileNatives.size(handle);
  }

  /** Returns how many bytes there were. */
  long readAt(long offset, byte[] bytes, int count) throws MPIException {
    return access(AT_OFFSET, offset, bytes, count);
  }

  /** Returns how many bytes the file has taken. */
  long writeAt(long offset, byte[] bytes, int count) throws MPIException {
    return access(WRITE | AT_OFFSET, offset, bytes, count);
  }

  private long access(int how, long offset, byte[] bytes, int count) {
    long type = Ranks.datatype(Element.BYTE);
    FileNatives.access(handle, how, offset, bytes, 0, count, type, Form.BLOCKING);
    return Mailbox.current().bytes(Mailbox.STATUS);
  }

  /** The bytes are copied, and may be changed at once. */
  void startWriteAt(long offset, byte[] bytes, int count) throws MPIException {
    long type = Ranks.datatype(Element.BYTE);
    int how = WRITE | AT_OFFSET;
    started.add(FileNatives.access(handle, how, offset, bytes, 0, count, type, Form.NONBLOCKING));
  }

  /** Hands what has been started to the device, without waiting. */
  void startSync() throws MPIException {
    started.add(FileNatives.startSync(handle));
  }

  /** Ends all that has been started, and throws the first failure. */
  void awaitWrites() throws MPIException {
    long[] requests = started.stream().mapToLong(Long::longValue).toArray();
    started.clear();
    Requests.waitAll(requests);
  }

  void sync() throws MPIException {
    FileNatives.sync(handle);
  }

  @Override
  public void close() throws MPIException {
    if (FileNatives.isOpen(handle)) {
      FileNatives.close(handle);
      started.forEach(Requests::free);
    }
  }
}
