package mpi.internal;

/** A {@link Step} with a result. */
public interface Task<T, E extends Exception> {
  T call() throws E;
}
