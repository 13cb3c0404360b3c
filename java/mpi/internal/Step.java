package mpi.internal;

import mpi.MPIException;

/** Work that may fail as an MPI call does. */
public interface Step {
  void run() throws MPIException;
}
