/**
 * The one launcher. It knows no spelling: a {@link mpi.launch.internal.Command} reads a command
 * line into a {@link mpi.launch.internal.Plan}, and a {@link mpi.launch.internal.Job} runs that.
 *
 * <p>Every job waits for this code, so the path that succeeds avoids lambdas, streams and regular
 * expressions, whose first use is slow in a cold JVM.
 */
@NullMarked
package mpi.launch.internal;

import org.jspecify.annotations.NullMarked;
