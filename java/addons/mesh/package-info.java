/**
 * Meshes, sparse matrices and graphs: problems that have no grid.
 *
 * <p>{@link mpi.mesh.Partition} divides a {@link mpi.mesh.Graph} with METIS, {@link
 * mpi.mesh.GraphPart} hands each rank its share, and an {@link mpi.mesh.IndexMap} moves rows of
 * numbers between the ranks that own them and the ranks that want them. {@link mpi.mesh.Rows} does
 * the same within one process. A {@link mpi.mesh.SparseMatrix} is spread over the ranks by rows.
 * Only {@code GraphPart}, {@code IndexMap} and {@code SparseMatrix} need MPI to be started.
 */
@NullMarked
package mpi.mesh;

import org.jspecify.annotations.NullMarked;
