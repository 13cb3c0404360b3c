/** Runs JUnit tests in real MPI processes: see {@link mpi.junit.MpiTest}. */
@NullMarked
package mpi.junit;

import org.jspecify.annotations.NullMarked;
