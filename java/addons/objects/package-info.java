/** Messages and collectives on Java objects. Start with {@link mpi.objects.ObjectComm}. */
@NullMarked
package mpi.objects;

import org.jspecify.annotations.NullMarked;
