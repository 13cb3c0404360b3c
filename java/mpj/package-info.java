/**
 * MPI in the spelling of mpiJava 1.2 and MPJ Express.
 *
 * <p>A buffer is four arguments: a one-dimensional array, an offset in its elements, a count of
 * items, and the {@link mpi.Datatype} of an item. With {@link mpi.MPI#OBJECT} the array is any
 * {@code Object[]}, such as the rows of a {@code double[][]}. Any thread may call at any time. A
 * mistake throws {@link mpi.MPIException}.
 */
package mpi;
