package mpi.internal;

import mpi.MPIException;

/** A {@link Step} with a result. */
public interface Task<T> {
  T call() throws MPIException;
}
