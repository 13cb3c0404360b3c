package mpi.tasks;

import java.nio.file.Path;
import java.util.Optional;
import mpi.Comm;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.FilterFacts;
import mpi.internal.loader.Settings;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import mpi.internal.transport.Wire;
import org.jspecify.annotations.Nullable;

/** Starts a pool on all ranks together, or on none, and gives each its part. */
final class Startup {
  private Startup() {}

  static <E extends Exception> void run(Comm comm, @Nullable Path file, TaskPool.Body<E> body)
      throws MPIException, E {
    if (comm == null || Ranks.of(comm).isNull()) {
      throw Errors.of(Constants.ERR_COMM, "comm is null or has been freed");
    }
    if (Ranks.of(comm).isInter()) {
      throw Errors.of(Constants.ERR_COMM, "comm is an intercommunicator; merge it first");
    }
    Ranks ranks = Ranks.of(comm).dupThatThrows();
    try {
      boolean leads = ranks.getRank() == 0;
      Progress progress = Agreement.result(ranks, () -> check(body));
      boolean isFiltered = ranks.min(FilterFacts.jvmFilter() == null ? 1 : 0) == 0;
      Scope scope = new Scope(isFiltered, body.getClass().getClassLoader());
      Optional<Journal> journal =
          Agreement.result(
              ranks,
              () -> leads && file != null ? Optional.of(Journal.open(file)) : Optional.empty());
      Wire wire = Wire.inBackground(ranks);
      if (leads) {
        int size = ranks.getSize();
        Crew crew =
            size == 1
                ? new Crew.OneThread(new Worker(scope.forWorker()))
                : new Crew.OtherRanks(wire, size);
        lead(new Master(scope, crew, journal.orElse(null), progress), body);
      } else {
        new Worker(scope).serve(wire);
      }
    } finally {
      ranks.free();
    }
  }

  private static Progress check(TaskPool.Body<?> body) throws MPIException {
    if (body == null) {
      throw Errors.of(Constants.ERR_ARG, "body is null");
    }
    try {
      return new Progress(Settings.choice("progress", "auto", "always", "never"));
    } catch (IllegalArgumentException e) {
      throw Errors.of(Constants.ERR_ARG, String.valueOf(e.getMessage()), e);
    }
  }

  private static <E extends Exception> void lead(Master master, TaskPool.Body<E> body)
      throws MPIException, E {
    try {
      body.run(new TaskPool(master));
    } catch (Throwable failure) {
      master.endAfter(failure);
      throw failure;
    }
    master.end();
  }
}
