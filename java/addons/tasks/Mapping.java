package mpi.tasks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One map under way. It runs in the thread that asks for results, and reads only two batches of
 * inputs ahead for each worker.
 *
 * <p>Batches start with one input, and grow to what a worker does in {@link #BATCH_NANOS}. They
 * shrink again towards the end, so that the workers finish together. What a worker hands back
 * unfinished is dealt again.
 */
final class Mapping implements AutoCloseable {
  static final long BATCH_BYTES = 1 << 20;
  static final long UNKNOWN = -1;

  /** A turn between two batches takes up to a millisecond until the JVMs have warmed up. */
  private static final long BATCH_NANOS = 50_000_000;

  /** Bounds the results that a kill can cost a journal, and the wait for a slow source. */
  private static final long BRIEF_NANOS = 5_000_000;

  private static final int MOST_IN_BATCH = 8192;
  private static final int GROWTH = 4;

  private final String call;
  private final Dispatcher dispatcher;
  private final Progress progress;
  private final Shared<?> function;
  private final Iterator<?> inputs;
  private final long total;
  private final long plannedNanos;
  private final Deque<Input> handedBack = new ArrayDeque<>();
  private final Set<Batch> open = new HashSet<>();
  private final BlockingQueue<Batch> finished = new LinkedBlockingQueue<>();
  private long read;
  private long delivered;
  private long batchSize = 1;
  private boolean isClosed;

  private @Nullable Batch current;
  private int at;

  /** Takes over the function, and closes it. */
  Mapping(
      String call,
      Dispatcher dispatcher,
      Progress progress,
      Shared<?> function,
      Iterator<?> inputs,
      long total) {
    this.call = call;
    this.dispatcher = dispatcher;
    this.progress = progress;
    this.function = function;
    this.inputs = inputs;
    this.total = total;
    plannedNanos = dispatcher.journal == null ? BATCH_NANOS : BRIEF_NANOS;
    progress.open(total);
  }

  /** Moves to the next result to have come, and tells whether there is one. */
  boolean advance() {
    try {
      at++;
      while (!isClosed && (current == null || at >= replyOf(current).results.size())) {
        Failure failure = current == null ? null : replyOf(current).failure;
        if (current != null && failure != null) {
          throw new TaskException(failure, current.index(Math.min(at, current.size - 1)));
        }
        current = nextBatch();
        at = 0;
        if (current == null) {
          close();
        }
      }
      return !isClosed;
    } catch (RuntimeException | Error thrown) {
      close();
      throw thrown;
    }
  }

  long index() {
    return requireNonNull(current).index(at);
  }

  @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"}) // The function's.
  <R extends @Nullable Object> R result() {
    return (R) replyOf(current).results.get(at);
  }

  private Reply replyOf(Batch batch) {
    if (batch.reply == null) {
      throw new CancellationException("TaskPool." + call + ": the pool has been shut down");
    }
    return batch.reply;
  }

  private @Nullable Batch nextBatch() {
    // Results come first, but not at the price of an idle worker.
    while (open.size() < (finished.isEmpty() ? 2 * dispatcher.workers : dispatcher.workers + 1)
        && hasInput()) {
      deal();
    }
    if (open.isEmpty()) {
      return null;
    }
    dispatcher.help(() -> !finished.isEmpty());
    Batch batch;
    try {
      batch = finished.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("TaskPool." + call + ": the thread has been interrupted");
    }
    open.remove(batch);
    Reply reply = replyOf(batch);
    delivered += reply.results.size();
    if (batch.order == null) {
      progress.skip(reply.results.size());
    } else {
      progress.finish(reply.results.size());
      if (reply.failure == null) {
        learn(reply);
        takeBack(batch, batch.order, reply.results.size());
      }
    }
    return batch;
  }

  private boolean hasInput() {
    return !handedBack.isEmpty() || inputs.hasNext();
  }

  /** Makes a batch for a worker, and one of the results that the journal has already. */
  private void deal() {
    long left = total == UNKNOWN ? Long.MAX_VALUE : total - read + handedBack.size();
    long size = Math.max(1, Math.min(batchSize, left / (2L * dispatcher.workers)));
    ValueWriter order = new ValueWriter(dispatcher.scope, Order.MAP);
    try {
      order.writeShared(function);
    } catch (IOException e) {
      throw Refusals.unserializable(call, "the function", null, e);
    }
    order.writeNumber(plannedNanos);
    Batch batch = new Batch(order, finished);
    Batch known = new Batch(null, finished);
    Reply recorded = new Reply();
    long start = System.nanoTime();
    do {
      Input input = handedBack.isEmpty() ? nextInput() : handedBack.remove();
      Journal journal = dispatcher.journal;
      if (journal != null
          && input.key != null
          && journal.replay(input.key, dispatcher.scope, recorded)) {
        known.add(input.index, null);
      } else {
        write(order, input);
        batch.add(input.index, input.key);
      }
    } while (batch.size < size
        && known.size < MOST_IN_BATCH
        && recorded.failure == null
        && order.bytes() < BATCH_BYTES
        && System.nanoTime() - start < BRIEF_NANOS
        && hasInput());
    if (known.size > 0) {
      open.add(known);
      known.finish(recorded);
    }
    if (batch.size > 0) {
      open.add(batch);
      if (!dispatcher.offer(batch)) {
        throw Refusals.shutDown(call);
      }
    }
  }

  private Input nextInput() {
    long index = read++;
    Object value = inputs.next();
    try {
      ByteBuffer key = dispatcher.journal == null ? null : Journal.keyOf(function.name, value);
      return new Input(index, key, value);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw Refusals.unserializable(call, "input " + index, value, e);
    }
  }

  private void write(ValueWriter order, Input input) {
    try {
      order.write(input.value);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw Refusals.unserializable(call, "input " + input.index, input.value, e);
    }
  }

  private void learn(Reply reply) {
    long done = reply.results.size();
    long byTime = plannedNanos * done / Math.max(1, reply.nanos);
    long byBytes = BATCH_BYTES * done / reply.bytes;
    long most = Math.min(Math.max(batchSize, GROWTH * done), MOST_IN_BATCH);
    batchSize = Math.min(Math.min(byTime, byBytes), most);
  }

  /** Reads the inputs from the order, since the program may have changed the originals. */
  private void takeBack(Batch batch, ValueWriter order, int done) {
    if (done == batch.size) {
      return;
    }
    batchSize = 1;
    ValueReader reader = new ValueReader(dispatcher.scope, order.packet);
    int position = 0;
    try {
      // Past the function and the planned time.
      reader.read();
      reader.read();
      for (; position < batch.size; position++) {
        Object value = reader.read();
        if (position >= done) {
          handedBack.add(new Input(batch.index(position), batch.key(position), value));
        }
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new TaskException(new Failure(Failure.UNREADABLE, 0, e), batch.index(position));
    }
  }

  /** Cancels the batches that no worker has begun. */
  @Override
  public void close() {
    if (!isClosed) {
      isClosed = true;
      open.forEach(batch -> batch.isUnwanted = true);
      progress.close(total, delivered);
      function.close();
    }
  }

  private static final class Input {
    final long index;
    final @Nullable ByteBuffer key;
    final @Nullable Object value;

    Input(long index, @Nullable ByteBuffer key, @Nullable Object value) {
      this.index = index;
      this.key = key;
      this.value = value;
    }
  }
}
