package mpi.grid;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;

/** A {@code .npy} file that all ranks have open, and whose header they know. */
final class CheckpointInput {
  /** Reads what follows the header. It throws on all ranks or none. */
  interface Body {
    void readFrom(CheckpointInput input) throws MPIException;
  }

  private final SharedFile file;
  private final Path path;
  private final long size;
  final NpyHeader header;

  /** Collective. */
  static void read(Ranks comm, Path path, Body body) throws MPIException {
    Path absolute = Path.of(Agreement.broadcast(comm, path.toAbsolutePath().toString(), 0));
    Agreement.together(comm, () -> requireReadable(absolute, path));
    try (SharedFile file = new SharedFile(comm, absolute, /* writes= */ false)) {
      body.readFrom(new CheckpointInput(comm, file, path));
    }
  }

  private static void requireReadable(Path file, Path asGiven) throws MPIException {
    try {
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new FileSystemException(null, null, Errors.NOT_A_FILE);
      }
      FileChannel.open(file).close();
    } catch (IOException e) {
      throw Errors.ofFile("cannot read " + asGiven, e);
    }
  }

  /** Every rank parses the same bytes, so all throw or none. */
  private CheckpointInput(Ranks comm, SharedFile file, Path path) throws MPIException {
    this.file = file;
    this.path = path;
    long[] sizeOnFirst = {Agreement.result(comm, file::getSize)};
    comm.bcast(sizeOnFirst, 1, 0);
    size = sizeOnFirst[0];
    byte[] start = new byte[(int) Math.min(size, NpyHeader.MAX_BYTES)];
    Agreement.together(comm, () -> readAt(0, start, comm.getRank() == 0 ? start.length : 0));
    comm.bcast(start, start.length, 0);
    try {
      header = NpyHeader.parse(start);
    } catch (IOException e) {
      throw Errors.of(Constants.ERR_IO, path + " " + e.getMessage());
    }
  }

  void requireItems(long count, int itemBytes) throws MPIException {
    if ((size - header.length) / itemBytes < count) {
      BigInteger data = BigInteger.valueOf(count).multiply(BigInteger.valueOf(itemBytes));
      BigInteger needed = data.add(BigInteger.valueOf(header.length));
      throw Errors.of(
          Constants.ERR_IO, path + " is too short: it has " + size + " bytes, but needs " + needed);
    }
  }

  /** The offset counts from the end of the header. */
  void readData(long offset, byte[] bytes, int count) throws MPIException {
    readAt(header.length + offset, bytes, count);
  }

  private void readAt(long offset, byte[] bytes, int count) throws MPIException {
    if (count > 0 && file.readAt(offset, bytes, count) != count) {
      throw Errors.of(Constants.ERR_IO, path + " is too short: it shrank while it was being read");
    }
  }
}
