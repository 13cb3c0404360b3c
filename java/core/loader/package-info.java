/** The steps of {@link mpi.internal.loader.Loader}. */
@NullMarked
package mpi.internal.loader;

import org.jspecify.annotations.NullMarked;
