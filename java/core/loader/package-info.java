/** The steps of {@link mpi.internal.Loader}. */
@NullMarked
package mpi.internal.loader;

import org.jspecify.annotations.NullMarked;
