package mpi.internal.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.Step;
import mpi.internal.Task;
import org.jspecify.annotations.Nullable;

/** Makes the ranks of a collective call fail together, so that none is left waiting. */
public final class Agreement {
  private Agreement() {}

  /** Returns this rank's result of a task, unless it threw on any rank. */
  public static <T> T result(Ranks comm, Task<T, MPIException> task) throws MPIException {
    List<T> result = new ArrayList<>();
    together(comm, () -> result.add(task.call()));
    return result.get(0);
  }

  /** Runs a step, and throws on every rank what it threw on the lowest. */
  public static void together(Ranks comm, Step<MPIException> step) throws MPIException {
    MPIException own = null;
    try {
      step.run();
    } catch (MPIException e) {
      own = e;
    } catch (OutOfMemoryError e) {
      own = Errors.outOfMemory(e);
    }
    share(comm, own);
  }

  /** Throws on every rank the failure of the lowest that has one. */
  public static void share(Ranks comm, @Nullable MPIException own) throws MPIException {
    int failed = lowestRank(comm, own != null);
    if (failed < 0) {
      return;
    }
    int[] errorClass = {own == null ? 0 : own.getErrorClass()};
    comm.bcast(errorClass, 1, failed);
    String cause = broadcast(comm, own == null ? "" : Errors.causeOf(own), failed);
    if (own != null && Errors.causeOf(own).equals(cause)) {
      throw own;
    }
    throw Errors.of(errorClass[0], "on rank " + failed + ", " + cause);
  }

  /** Throws {@code ERR_ARG} on every rank unless all describe their arguments alike. */
  public static void requireSame(Ranks comm, String arguments) throws MPIException {
    String first = broadcast(comm, arguments, 0);
    int other = lowestRank(comm, !first.equals(arguments));
    if (other >= 0) {
      String theirs = broadcast(comm, arguments, other);
      throw Errors.of(
          Constants.ERR_ARG,
          "the ranks disagree: rank 0 has " + first + ", but rank " + other + " has " + theirs);
    }
  }

  /** Returns the root's text on every rank. */
  public static String broadcast(Ranks comm, String text, int root) throws MPIException {
    byte[] own = text.getBytes(UTF_8);
    int[] length = {own.length};
    comm.bcast(length, 1, root);
    byte[] bytes = comm.getRank() == root ? own : new byte[length[0]];
    comm.bcast(bytes, bytes.length, root);
    return new String(bytes, UTF_8);
  }

  /** The lowest rank on which a condition holds, or -1. */
  private static int lowestRank(Ranks comm, boolean condition) throws MPIException {
    int rank = comm.min(condition ? comm.getRank() : Integer.MAX_VALUE);
    return rank == Integer.MAX_VALUE ? -1 : rank;
  }
}
