package mpi.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets the add-ons pass a communicator to a native, with no public getter. */
public abstract class CommHandles {
  private static volatile @Nullable CommHandles access;

  /** {@code Comm} calls this as it is initialised, which is before there is any communicator. */
  public static void provide(CommHandles given) {
    access = given;
  }

  /** The number by which the native library knows a communicator. */
  public static long of(Object comm) {
    return Objects.requireNonNull(access).handleOf(comm);
  }

  protected abstract long handleOf(Object comm);
}
