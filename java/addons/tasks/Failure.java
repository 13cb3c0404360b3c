package mpi.tasks;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Stream;

/** Why a task has no result. */
final class Failure {
  // Each completes "a task ... on rank 3".
  static final String THREW = "failed";
  static final String UNREADABLE = "could not be deserialized";
  static final String RESULT_UNWRITABLE = "has a result that could not be serialized";
  static final String RESULT_UNREADABLE = "has a result that could not be deserialized";
  static final String JOURNAL = "could not use the journal";

  final String event;
  final int rank;
  final Throwable cause;

  Failure(String event, int rank, Throwable cause) {
    this.event = event;
    this.rank = rank;
    this.cause = cause;
  }

  /** Writes the exception twice: as text, for when it cannot travel as an object. */
  static void write(ValueWriter writer, String event, Throwable thrown) {
    writer.writeText(event);
    writer.writeText(trace(thrown));
    try {
      writer.write(thrown);
    } catch (Throwable unserializable) {
      writer.end();
    }
  }

  static Failure read(ValueReader reader, int rank) throws IOException, ClassNotFoundException {
    String event = reader.readText();
    String trace = reader.readText();
    Object thrown;
    try {
      thrown = reader.hasNext() ? reader.read() : null;
    } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError unreadable) {
      thrown = null;
    }
    Throwable cause =
        thrown instanceof Throwable ? onRank((Throwable) thrown, rank) : new StandIn(trace);
    return new Failure(event, rank, cause);
  }

  /** Puts the rank in place of the pool's own frames, so that it shows wherever the stack does. */
  private static Throwable onRank(Throwable thrown, int rank) {
    Stream<StackTraceElement> tasks =
        Arrays.stream(thrown.getStackTrace())
            .takeWhile(frame -> !frame.getClassName().equals(Worker.class.getName()));
    StackTraceElement pool =
        new StackTraceElement(TaskPool.class.getName(), "run", "rank " + rank, -1);
    thrown.setStackTrace(Stream.concat(tasks, Stream.of(pool)).toArray(StackTraceElement[]::new));
    return thrown;
  }

  static String trace(Throwable thrown) {
    StringWriter text = new StringWriter();
    try {
      thrown.printStackTrace(new PrintWriter(text));
    } catch (RuntimeException fromItsMessage) {
      return thrown.getClass().getName();
    }
    return text.toString().strip();
  }

  static String firstLine(String trace) {
    return trace.lines().findFirst().orElse("");
  }

  /** Another rank's exception as that rank would have printed it. */
  static final class StandIn extends RuntimeException {
    private static final long serialVersionUID = 1L;

    StandIn(String trace) {
      super(trace, null, true, false);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The message starts with the real class.
    public String toString() {
      return String.valueOf(getMessage());
    }
  }
}
