package mpi.tasks;

import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What waits in the {@link Dispatcher}'s queue: one task, or a batch of a map's inputs. */
interface Work {
  /** Returns the order for a worker, or null if none is wanted. It is called once. */
  @Nullable ValueWriter claim();

  /** The journal's key for each task in the order. */
  default List<ByteBuffer> keys() {
    return List.of();
  }

  /** Whether {@link #finish} would run code of the program's, if {@code byPool}'s thread called. */
  default boolean mayCallBack(boolean byPool) {
    return false;
  }

  default void finish(Reply reply) {}

  /** It has been taken out of the queue. Returns its task, if it is a single one. */
  default @Nullable Runnable drop() {
    return null;
  }
}
