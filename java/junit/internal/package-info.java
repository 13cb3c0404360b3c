/** How the extension starts jobs and talks to their ranks. Not part of the API. */
@NullMarked
package mpi.junit.internal;

import org.jspecify.annotations.NullMarked;
