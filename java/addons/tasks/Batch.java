package mpi.tasks;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Some inputs of a map, and later their results. */
final class Batch implements Work {
  /** Null for a batch whose results come from the journal. */
  final @Nullable ValueWriter order;

  /** Null if it has been dropped. */
  @Nullable Reply reply;

  int size;
  volatile boolean isUnwanted;

  private final Queue<Batch> finished;
  private final List<ByteBuffer> keys = new ArrayList<>();
  private long[] indices = new long[1];

  Batch(@Nullable ValueWriter order, Queue<Batch> finished) {
    this.order = order;
    this.finished = finished;
  }

  /** Notes the position of an input in its map, and its key if there is a journal. */
  void add(long index, @Nullable ByteBuffer key) {
    if (size == indices.length) {
      indices = Arrays.copyOf(indices, 4 * size);
    }
    indices[size++] = index;
    if (key != null) {
      keys.add(key);
    }
  }

  long index(int at) {
    return indices[at];
  }

  @Nullable ByteBuffer key(int at) {
    return keys.isEmpty() ? null : keys.get(at);
  }

  @Override
  public @Nullable ValueWriter claim() {
    return isUnwanted ? null : order;
  }

  @Override
  public List<ByteBuffer> keys() {
    return keys;
  }

  @Override
  public void finish(Reply given) {
    reply = given;
    finished.add(this);
  }

  @Override
  public @Nullable Runnable drop() {
    finished.add(this);
    return null;
  }
}
