package mpi.internal;

/** Work that may fail as an MPI call does. */
public interface Step<E extends Exception> {
  void run() throws E;
}
