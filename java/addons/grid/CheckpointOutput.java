package mpi.grid;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.Step;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/** A file that all ranks fill together, and that replaces the old one only once it is whole. */
final class CheckpointOutput {
  /** Writes bytes of the file. It throws on all ranks or none. */
  interface FileStep {
    void run(SharedFile file) throws MPIException;
  }

  private final Ranks comm;
  private final Path path;
  private final String attempt;

  private Path partial = Path.of("");
  private @Nullable SharedFile file;

  /** Only rank 0 has one. */
  private @Nullable Replacement replacement;

  CheckpointOutput(Ranks comm, Path path) {
    this.comm = comm;
    this.path = path;
    attempt = "cannot write " + path;
  }

  /**
   * MPI opens a file by its name, which means nothing in a zip or another file system of Java's.
   */
  static void requireOrdinary(@Nullable Path path) throws MPIException {
    if (path == null) {
      throw Errors.of(Constants.ERR_ARG, "path is null");
    }
    if (!path.getFileSystem().equals(FileSystems.getDefault())) {
      throw Errors.of(Constants.ERR_BAD_FILE, path.toUri() + " is not an ordinary file");
    }
  }

  void write(FileStep contents) throws MPIException {
    begin(contents);
    end(file -> {});
  }

  /** Makes the new file, and starts to fill it. After a failure there is nothing to end. */
  void begin(FileStep contents) throws MPIException {
    try {
      partial = Path.of(Agreement.broadcast(comm, Agreement.result(comm, this::create), 0));
      Agreement.together(comm, () -> requireVisible(partial));
      onFile(
          () -> {
            SharedFile opened = new SharedFile(comm, partial, /* writes= */ true);
            file = opened;
            contents.run(opened);
          });
    } catch (Throwable e) {
      tidyUp();
      throw e;
    }
  }

  /** Finishes filling the new file, and gives it its name. */
  void end(FileStep rest) throws MPIException {
    SharedFile opened = Objects.requireNonNull(file);
    try {
      onFile(
          () -> {
            rest.run(opened);
            // A network file system may report a full disk only now.
            Agreement.together(comm, opened::sync);
            Agreement.together(comm, opened::close);
          });
      Agreement.together(comm, this::commit);
    } finally {
      tidyUp();
    }
  }

  private void tidyUp() throws MPIException {
    try {
      if (file != null) {
        file.close();
      }
    } finally {
      if (replacement != null) {
        replacement.discard();
      }
    }
  }

  private String create() throws MPIException {
    if (comm.getRank() != 0) {
      return "";
    }
    try {
      replacement = new Replacement(path);
      return replacement.partial.toString();
    } catch (IOException e) {
      throw Errors.ofFile(attempt, e);
    }
  }

  private void requireVisible(Path partial) throws MPIException {
    try {
      FileChannel.open(partial, StandardOpenOption.WRITE).close();
    } catch (IOException e) {
      throw Errors.ofFile(attempt + ", whose folder every rank must share", e);
    }
  }

  /** Puts the program's name for the file into a failure. */
  private void onFile(Step<MPIException> step) throws MPIException {
    try {
      step.run();
    } catch (MPIException e) {
      String cause = Errors.causeOf(e).replace('"' + partial.toString() + "\": ", "");
      throw Errors.of(e.getErrorClass(), attempt + ": " + cause, e);
    }
  }

  static void writeAt(SharedFile file, long offset, byte[] bytes, int count) throws MPIException {
    try {
      if (count > 0 && file.writeAt(offset, bytes, count) != count) {
        throw Errors.of(Constants.ERR_IO, "the file took only a part of " + count + " bytes");
      }
    } catch (MPIException e) {
      // The system gives no reason for a write that stops short, but does for one past that point.
      if (e.getErrorClass() == Constants.ERR_IO) {
        file.writeAt(offset + count - 1, bytes, 1);
      }
      throw e;
    }
  }

  private void commit() throws MPIException {
    try {
      if (replacement != null) {
        replacement.commit();
      }
    } catch (IOException e) {
      throw Errors.ofFile(attempt, e);
    }
  }
}
