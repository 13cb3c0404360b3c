package mpi.internal.profile;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** What one rank has recorded, and how that travels to rank 0. */
final class Records {
  final long elapsedNanos;
  final List<Line> lines;
  final List<Event> events;
  final long eventsLeftOut;

  Records(long elapsedNanos, List<Line> lines, List<Event> events, long eventsLeftOut) {
    this.elapsedNanos = elapsedNanos;
    this.lines = lines;
    this.events = events;
    this.eventsLeftOut = eventsLeftOut;
  }

  byte[] encode() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      IdentityHashMap<Line, Integer> indices = new IdentityHashMap<>();
      write(out, lines.size());
      for (Line line : lines) {
        indices.put(line, indices.size());
        out.writeUTF(line.call);
        out.writeUTF(line.place);
        write(out, line.calls, line.nanos, line.bytes);
      }
      write(out, events.size());
      for (Event event : events) {
        int line = indices.getOrDefault(event.line, 0);
        write(out, line, event.thread, event.start, event.nanos, event.bytes);
      }
      write(out, elapsedNanos, eventsLeftOut);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void write(DataOutputStream out, long... values) throws IOException {
    for (long value : values) {
      out.writeLong(value);
    }
  }

  static Records decode(byte[] bytes) {
    try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
      List<Line> lines = new ArrayList<>();
      for (long left = in.readLong(); left > 0; left--) {
        Line line = new Line(in.readUTF(), in.readUTF());
        line.calls = in.readLong();
        line.nanos = in.readLong();
        line.bytes = in.readLong();
        lines.add(line);
      }
      List<Event> events = new ArrayList<>();
      for (long left = in.readLong(); left > 0; left--) {
        Line line = lines.get((int) in.readLong());
        events.add(new Event(line, in.readLong(), in.readLong(), in.readLong(), in.readLong()));
      }
      return new Records(in.readLong(), lines, events, in.readLong());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The totals of one call at one place in the program. */
  static final class Line {
    final String call;
    final String place;
    long calls;
    long nanos;
    long bytes;

    Line(String call, String place) {
      this.call = call;
      this.place = place;
    }
  }

  /** One stay in the native library. Its start counts from the start of the profile. */
  static final class Event {
    final Line line;
    final long thread;
    final long start;
    final long nanos;
    final long bytes;

    Event(Line line, long thread, long start, long nanos, long bytes) {
      this.line = line;
      this.thread = thread;
      this.start = start;
      this.nanos = nanos;
      this.bytes = bytes;
    }
  }
}
