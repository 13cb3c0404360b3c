/** Starts MPI jobs: see {@link mpi.launch.Launcher}. */
@NullMarked
package mpi.launch;

import org.jspecify.annotations.NullMarked;
