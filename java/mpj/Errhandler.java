package mpi;

/** What a mistake does: {@link MPI#ERRORS_RETURN} or {@link MPI#ERRORS_ARE_FATAL}. */
public class Errhandler {
  final boolean isFatal;

  Errhandler(boolean isFatal) {
    this.isFatal = isFatal;
  }

  @Override
  public String toString() {
    return isFatal ? "ERRORS_ARE_FATAL" : "ERRORS_RETURN";
  }
}
