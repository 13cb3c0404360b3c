package mpi.tasks;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.Callable;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;
import mpi.internal.transport.Arrival;
import mpi.internal.transport.Packet;
import mpi.internal.transport.Wire;
import org.jspecify.annotations.Nullable;

/** Carries out {@link Order}s, one at a time. {@link Reply} reads its answers. */
@SuppressWarnings("NullAway") // It does not see that the type arguments here are nullable.
final class Worker {
  /** A batch that takes or gives this many times what was planned is handed back unfinished. */
  private static final int OVERRUN = 3;

  private final Scope scope;

  Worker(Scope scope) {
    this.scope = scope;
  }

  /** Works for rank 0 until that says stop. */
  void serve(Wire wire) throws MPIException {
    Backoff backoff = new Backoff();
    while (true) {
      Arrival arrival = wire.poll(0, Wire.TAG);
      if (arrival == null) {
        backoff.pause();
      } else if (arrival.packet.stamp() == Order.STOP) {
        stop(arrival.packet);
        return;
      } else {
        Packet reply = obey(arrival.packet);
        if (reply != null) {
          wire.post(reply, 0);
        }
        backoff.reset();
      }
    }
  }

  private void stop(Packet order) throws MPIException {
    ValueReader reader = new ValueReader(scope, order);
    String trace;
    try {
      trace = reader.hasNext() ? reader.readText() : null;
    } catch (IOException | ClassNotFoundException e) {
      trace = Failure.trace(e);
    }
    if (trace != null) {
      String what = "the body failed on rank 0: " + Failure.firstLine(trace);
      throw Errors.of(Constants.ERR_OTHER, what, new Failure.StandIn(trace));
    }
  }

  /** Returns the reply, if the order is one that has any. */
  @Nullable Packet obey(Packet order) {
    long kind = order.stamp();
    ValueReader reader = new ValueReader(scope, order);
    if (kind == Order.DEFINE || kind == Order.FORGET) {
      define(reader, kind == Order.DEFINE);
      return null;
    }
    long start = System.nanoTime();
    ValueWriter reply = new ValueWriter(scope, kind);
    String stage = Failure.UNREADABLE;
    Throwable failure = null;
    try {
      Mapper<@Nullable Object, ?> function = functionOf(kind, reader);
      long planned = kind == Order.MAP ? (Long) requireNonNull(reader.read()) : 0;
      while (reader.hasNext()) {
        Object input = reader.read();
        stage = Failure.THREW;
        Object result = function.apply(input);
        stage = Failure.RESULT_UNWRITABLE;
        reply.write(result);
        stage = Failure.UNREADABLE;
        if (System.nanoTime() - start > OVERRUN * planned
            || reply.bytes() > OVERRUN * Mapping.BATCH_BYTES) {
          break;
        }
      }
    } catch (Throwable thrown) {
      failure = thrown;
    }
    // A task's interrupt must not reach the next one.
    Thread.interrupted();
    reply.end();
    reply.writeNumber(System.nanoTime() - start);
    if (failure != null) {
      Failure.write(reply, stage, failure);
    }
    return reply.packet;
  }

  @SuppressWarnings("unchecked") // Rank 0 has paired the function with its inputs.
  private static Mapper<@Nullable Object, ?> functionOf(long kind, ValueReader reader)
      throws IOException, ClassNotFoundException {
    if (kind == Order.MAP) {
      return ((Shared<Mapper<@Nullable Object, ?>>) requireNonNull(reader.read())).get();
    }
    return kind == Order.CALL ? Worker::call : Worker::run;
  }

  private static @Nullable Object call(@Nullable Object task) throws Exception {
    return ((Callable<?>) requireNonNull(task)).call();
  }

  private static @Nullable Object run(@Nullable Object task) {
    ((Runnable) requireNonNull(task)).run();
    return null;
  }

  /** What goes wrong here fails the tasks that need the value. */
  private void define(ValueReader reader, boolean hasValue) {
    String name = null;
    try {
      name = reader.readText();
      if (hasValue) {
        scope.shared.put(name, new Shared<@Nullable Object>(name, reader.read(), null));
      } else {
        scope.shared.remove(name);
      }
    } catch (Throwable thrown) {
      scope.shared.put(name == null ? Scope.NAMELESS : name, thrown);
    }
  }
}
