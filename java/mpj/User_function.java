package mpi;

/** A program's own way to combine data; see {@link Op#Op(User_function, boolean)}. */
public abstract class User_function {
  /** For subclasses. */
  public User_function() {}

  /**
   * Sets {@code inoutvec = invec op inoutvec}, where {@code invec} comes from the lower ranks. The
   * arrays are of the caller's class and hold the whole vector. The function may make local queries
   * only, and what it throws comes out of the reduction.
   */
  public abstract void Call(
      Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype)
      throws MPIException;
}
