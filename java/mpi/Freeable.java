package mpi;

/** Something that holds a resource of MPI's. Garbage collection does not free it. */
public interface Freeable {
  /** Releases the resource. */
  void free() throws MPIException;
}
