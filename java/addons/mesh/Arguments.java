package mpi.mesh;

import mpi.Comm;
import mpi.Intracomm;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/** The checks that this package's calls share. */
final class Arguments {
  private Arguments() {}

  static MPIException bad(String cause) {
    return Errors.of(Constants.ERR_ARG, cause);
  }

  static <T> T present(@Nullable T value, String name) throws MPIException {
    if (value == null) {
      throw bad(name + " is null");
    }
    return value;
  }

  /** A copy of an array that must have {@code length} entries, one for each of {@code what}. */
  static int[] copy(int @Nullable [] values, String name, long length, String what)
      throws MPIException {
    int[] given = present(values, name);
    if (given.length != length) {
      throw bad(name + " has " + given.length + " entries, but there are " + length + " " + what);
    }
    return given.clone();
  }

  static Ranks intracomm(@Nullable Comm comm) throws MPIException {
    if (!(comm instanceof Intracomm)) {
      throw Errors.of(
          Constants.ERR_COMM, "comm is " + (comm == null ? "null" : "not an Intracomm"));
    }
    return Ranks.of(comm);
  }
}
