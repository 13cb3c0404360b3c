/** A pool of ranks that run lambdas. Start with {@link mpi.tasks.TaskPool}. */
@NullMarked
package mpi.tasks;

import org.jspecify.annotations.NullMarked;
