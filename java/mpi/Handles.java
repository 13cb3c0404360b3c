package mpi;

import mpi.internal.Lifecycle;
import mpi.internal.Task;
import mpi.internal.bridge.Codes.Handle;
import org.jspecify.annotations.Nullable;

/**
 * The numbers by which the native library knows objects. It checks them, so a null or a freed
 * object is passed on, to be refused there under the argument's name.
 */
final class Handles {
  /** MPI's null handle, which is also what a freed object holds. */
  static final long NULL = Handle.NULL;

  /** The last arrays of send and of receive types, so that a repeated call allocates nothing. */
  private static final ThreadLocal<long[][]> REUSED = new ThreadLocal<>();

  private Handles() {}

  static long of(@Nullable Comm comm) {
    return comm == null ? Handle.JAVA_NULL : comm.handle;
  }

  static long of(@Nullable Datatype type) {
    return type == null ? Handle.JAVA_NULL : type.handle;
  }

  static long of(@Nullable Group group) {
    return group == null ? Handle.JAVA_NULL : group.handle;
  }

  static long of(@Nullable Info info) {
    return info == null ? Handle.JAVA_NULL : info.handle;
  }

  /** Valid until this thread's next call for the same side, 0 or 1. */
  static long @Nullable [] of(Datatype @Nullable [] types, int side) {
    if (types == null) {
      return null;
    }
    long[][] reused = REUSED.get();
    if (reused == null) {
      reused = new long[2][0];
      REUSED.set(reused);
    }
    if (reused[side].length != types.length) {
      reused[side] = new long[types.length];
    }
    for (int i = 0; i < types.length; i++) {
      reused[side][i] = of(types[i]);
    }
    return reused[side];
  }

  /** A handle's {@code toString}. */
  static String describe(Object object, boolean isNull, Task<String, MPIException> details) {
    String text;
    try {
      text = isNull ? "null" : details.call();
    } catch (MPIException unusableNow) {
      text = Lifecycle.isRunning() ? "not usable now" : "MPI is not running";
    }
    return object.getClass().getSimpleName() + "[" + text + "]";
  }

  /** For {@code clone}, which cannot throw a checked exception. */
  static <T> T cloned(Task<T, MPIException> dup) {
    try {
      return dup.call();
    } catch (MPIException e) {
      throw new RuntimeException(e.getMessage(), e);
    }
  }
}
