package mpi.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Lets the add-ons use the communicators of either spelling, with no public getter. The defaults
 * suit a spelling whose ranks and tags are MPI's own.
 */
public abstract class CommHandles {
  private static volatile @Nullable CommHandles access;

  /** {@code Comm} calls this as it is initialised, which is before there is any communicator. */
  public static void provide(CommHandles given) {
    access = given;
  }

  public static CommHandles get() {
    return Objects.requireNonNull(access);
  }

  /** The number by which the native library knows a communicator. */
  public abstract long handleOf(Object comm);

  /** The spelling's object for a Cartesian communicator that has been made of {@code parent}. */
  public abstract Object wrapGrid(long handle, Object parent);

  /** Frees a communicator, unless it has been freed. */
  public abstract void close(Object comm);

  public int rankToMpi(int rank) {
    return rank;
  }

  public int rankFromMpi(int rank) {
    return rank;
  }

  public int tagToMpi(int tag) {
    return tag;
  }

  public int tagFromMpi(int tag) {
    return tag;
  }
}
