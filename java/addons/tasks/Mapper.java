package mpi.tasks;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The function of a map. Each worker gets one copy of it, and of all that it captures.
 *
 * @param <T> the type of the inputs, which must be serializable
 * @param <R> the type of the results, likewise
 */
@FunctionalInterface
public interface Mapper<T extends @Nullable Object, R extends @Nullable Object>
    extends Serializable {
  /** Returns the result for one input. */
  R apply(T input) throws Exception;
}
