package mpi;

import java.util.function.Supplier;

/**
 * The datatype of a struct's primitive field, fetched late because MPI's own initialiser builds the
 * pairs. Lambdas would do, but the first one adds 20 ms to every start.
 */
enum Primitive implements Supplier<Datatype> {
  BYTE,
  CHAR,
  SHORT,
  INT,
  LONG,
  FLOAT,
  DOUBLE;

  @Override
  public Datatype get() {
    switch (this) {
      case BYTE:
        return MPI.BYTE;
      case CHAR:
        return MPI.CHAR;
      case SHORT:
        return MPI.SHORT;
      case INT:
        return MPI.INT;
      case LONG:
        return MPI.LONG;
      case FLOAT:
        return MPI.FLOAT;
      case DOUBLE:
        return MPI.DOUBLE;
    }
    throw new AssertionError(this);
  }
}
