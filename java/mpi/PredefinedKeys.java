package mpi;

import java.util.Set;
import mpi.internal.natives.CommNatives;
import org.jspecify.annotations.Nullable;

/** The attributes that MPI itself puts on communicators. */
final class PredefinedKeys {
  private static final Set<Integer> KEYS =
      Set.of(
          MPI.TAG_UB,
          MPI.HOST,
          MPI.IO,
          MPI.WTIME_IS_GLOBAL,
          MPI.APPNUM,
          MPI.LASTUSEDCODE,
          MPI.UNIVERSE_SIZE);

  private PredefinedKeys() {}

  static boolean contains(int key) {
    return KEYS.contains(key);
  }

  static @Nullable Object get(Comm comm, int key) throws MPIException {
    int[] found = CommNatives.attribute(comm.handle, key);
    if (found.length == 0) {
      return null;
    }
    return key == MPI.WTIME_IS_GLOBAL ? (Object) (found[0] != 0) : (Object) found[0];
  }
}
