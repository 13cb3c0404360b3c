package mpi.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import mpi.Comm;

/** Lets the library's other packages pass a communicator to a native, with no public getter. */
public final class CommHandles {
  private static final VarHandle HANDLE = findHandle();

  private CommHandles() {}

  /** The number by which the native library knows a communicator. */
  public static long of(Comm comm) {
    return (long) HANDLE.get(comm);
  }

  private static VarHandle findHandle() {
    try {
      return MethodHandles.privateLookupIn(Comm.class, MethodHandles.lookup())
          .findVarHandle(Comm.class, "handle", long.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
