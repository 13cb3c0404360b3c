package mpi.tasks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import mpi.internal.transport.Arrival;
import org.jspecify.annotations.Nullable;

/**
 * The results of an order's first tasks. The next one has failed if there is a failure, and the
 * rest have not been run.
 */
final class Reply {
  final List<@Nullable Object> results = new ArrayList<>();
  @Nullable Failure failure;

  // What it cost the worker.
  long nanos;
  long bytes;

  static Reply read(Scope scope, Arrival arrival) {
    Reply reply = new Reply();
    reply.bytes = arrival.packet.bytes();
    ValueReader reader = new ValueReader(scope, arrival.packet);
    try {
      while (reader.hasNext()) {
        reply.results.add(reader.read());
      }
      reply.nanos = (Long) requireNonNull(reader.read());
      reply.failure = reader.hasNext() ? Failure.read(reader, arrival.source) : null;
    } catch (Throwable thrown) {
      reply.failure = new Failure(Failure.RESULT_UNREADABLE, 0, thrown);
    }
    return reply;
  }
}
