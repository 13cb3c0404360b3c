/** What {@code java -jar mpi.jar} runs. */
@NullMarked
package mpi.internal.doctor;

import org.jspecify.annotations.NullMarked;
