package mpi.tasks;

import java.util.concurrent.CompletionException;

/**
 * A task has failed. The cause is a copy of what it threw, with the worker's stack.
 *
 * <p>A map and a future's {@code join} throw this. A future's {@code get} throws an {@link
 * java.util.concurrent.ExecutionException} with the same cause.
 */
public final class TaskException extends CompletionException {
  private static final long serialVersionUID = 1L;

  private final int rank;
  private final long index;

  TaskException(Failure failure, long index) {
    super(
        (index < 0 ? "a task" : "the task for input " + index)
            + " "
            + failure.event
            + " on rank "
            + failure.rank
            + ": "
            + Failure.firstLine(Failure.trace(failure.cause)),
        failure.cause);
    rank = failure.rank;
    this.index = index;
  }

  /** Returns the rank on which it failed, in the pool's communicator. */
  public int rank() {
    return rank;
  }

  /** Returns the position of the input in its map, or -1 for a task that was submitted. */
  public long index() {
    return index;
  }
}
