package mpi.grid;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.Step;
import mpi.internal.Unfinished;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/** A halo's checkpoints, and the writes that have begun and not ended. */
final class Checkpoints {
  private final Ranks comm;
  private final Layout layout;
  private final List<Begun> begun = new ArrayList<>();

  Checkpoints(Ranks comm, Layout layout) {
    this.comm = comm;
    this.layout = layout;
  }

  void write(Object field, Path path) throws MPIException {
    endIfBegun(path);
    new CheckpointWriter(comm, layout, path).write(field);
  }

  void beginWrite(Object field, Path path) throws MPIException {
    endIfBegun(path);
    CheckpointWriter writer = new CheckpointWriter(comm, layout, path);
    writer.begin(field, /* behind= */ true);
    Begun write = new Begun(writer);
    begun.add(write);
    Unfinished.add(write);
  }

  void read(Object field, Path path) throws MPIException {
    endIfBegun(path);
    new CheckpointReader(comm, layout, path).read(field);
  }

  /** The ranks decide together, since it is not yet known that their paths are the same. */
  private void endIfBegun(@Nullable Path path) throws MPIException {
    if (!begun.isEmpty()
        && comm.min(begun.stream().anyMatch(it -> it.writer.isFor(path)) ? 0 : 1) == 0) {
      endAll();
    }
  }

  void endWrites() throws MPIException {
    if (begun.isEmpty()) {
      throw Errors.of(Constants.ERR_REQUEST, "no write has been begun on this halo");
    }
    endAll();
  }

  /** One that fails does not take the others with it. */
  void endAll() throws MPIException {
    MPIException first = null;
    while (!begun.isEmpty()) {
      try {
        begun.get(0).run();
      } catch (MPIException e) {
        first = Errors.first(first, e);
      }
    }
    if (first != null) {
      throw first;
    }
  }

  /** A write that has begun. Running it ends it. */
  private final class Begun implements Step<MPIException> {
    final CheckpointWriter writer;

    Begun(CheckpointWriter writer) {
      this.writer = writer;
    }

    @Override
    public void run() throws MPIException {
      begun.remove(this);
      Unfinished.remove(this);
      writer.end();
    }
  }
}
