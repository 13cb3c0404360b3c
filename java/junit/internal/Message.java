package mpi.junit.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;

/** What the driver, which is the JVM that started a job, and one of its ranks tell each other. */
final class Message {
  enum Kind {
    /** From the driver: set the system property {@code name=value}. */
    PROPERTY,
    /** From the driver: initialise MPI at this thread level. */
    INIT,
    /** From the driver: run the test with this unique ID. */
    RUN,
    /** From the driver: can the job take another test? */
    INSPECT,
    /** From the driver: finalise MPI and exit. */
    QUIT,
    /** From a rank: MPI is initialised; the text is the rank, its process ID and its log. */
    READY,
    /** From a rank: a method threw, and the test is not over yet. */
    THREW,
    PASSED,
    SKIPPED,
    FAILED,
    /** From a rank: the answer to INSPECT, true or false. */
    CLEAN,
    /** Stands for the end of a connection. */
    GONE
  }

  final Kind kind;
  final String text;
  final byte[] serialized;

  Message(Kind kind, String text, byte[] serialized) {
    this.kind = kind;
    this.text = text;
    this.serialized = serialized;
  }

  static Message of(Kind kind, String text) {
    return new Message(kind, text, new byte[0]);
  }

  static Message of(Kind kind) {
    return of(kind, "");
  }

  /** Carries an exception, with its stack trace as text in case it cannot be serialised. */
  static Message about(Kind kind, Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(thrown);
    } catch (IOException | RuntimeException notSerializable) {
      return of(kind, trace.toString());
    }
    return new Message(kind, trace.toString(), bytes.toByteArray());
  }

  Throwable thrown() {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(serialized))) {
      return (Throwable) in.readObject();
    } catch (IOException | ClassNotFoundException | RuntimeException notSerializable) {
      Throwable asText = new Throwable(text);
      asText.setStackTrace(new StackTraceElement[0]);
      return asText;
    }
  }
}
