/**
 * MPI 4.1 for Java, compatible with Open MPI's former bindings.
 *
 * <p>A program calls {@link mpi.MPI#Init}, communicates through {@link mpi.MPI#COMM_WORLD} and what
 * it derives from it, and calls {@link mpi.MPI#Finalize}.
 *
 * <p>A <em>buffer</em> is a flat array of a primitive type, a direct {@link java.nio.Buffer}, a
 * heap one with an accessible array, or on JDK 22 and later a {@code MemorySegment}. Its data
 * starts at index 0 and is bounded by its capacity: position and limit are ignored. Use {@code
 * MPI.slice} to start elsewhere. A <em>count</em> is a number of items of the datatype beside it.
 *
 * <p>Every mistake is an {@link mpi.MPIException} that names the call and the cause.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
