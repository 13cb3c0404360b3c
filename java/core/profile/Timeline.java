package mpi.internal.profile;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.internal.profile.Records.Event;
import org.jspecify.annotations.Nullable;

/** Writes the calls of all ranks in the JSON trace format, which Perfetto opens. */
final class Timeline {
  private final Path path;
  private final Writer out;
  private long eventsLeftOut;

  /** Kept until the end, since the other ranks wait to be heard. */
  private @Nullable IOException failure;

  Timeline(Path path) throws IOException {
    this.path = path;
    out = Files.newBufferedWriter(path);
  }

  /** The ranks come in order. */
  void add(int rank, Records records) {
    eventsLeftOut += records.eventsLeftOut;
    // Perfetto takes process 0 for the kernel's.
    String process = ",\"pid\":" + (rank + 1);
    try {
      out.write(rank == 0 ? "{\"traceEvents\":[\n" : ",\n");
      out.write("{\"ph\":\"M\",\"name\":\"process_name\"" + process);
      out.write(",\"args\":{\"name\":\"rank " + rank + "\"}}");
      for (Event event : records.events) {
        out.write(",\n{\"ph\":\"X\",\"name\":" + quoted(event.line.call) + process);
        out.write(",\"tid\":" + event.thread + ",\"ts\":" + BigDecimal.valueOf(event.start, 3));
        out.write(",\"dur\":" + BigDecimal.valueOf(event.nanos, 3));
        out.write(",\"args\":{\"at\":" + quoted(event.line.place));
        out.write(",\"bytes\":" + event.bytes + "}}");
      }
    } catch (IOException e) {
      failure = e;
    }
  }

  private static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') {
        json.append(letter);
      } else {
        json.append(String.format("\\u%04x", (int) letter));
      }
    }
    return json.append('"').toString();
  }

  /** Returns a sentence on what became of the file. */
  String close() {
    try (out) {
      out.write("\n]}\n");
    } catch (IOException e) {
      failure = e;
    }
    if (failure != null) {
      return "The timeline could not be written to " + path + ": " + failure.getMessage();
    }
    String leftOut =
        eventsLeftOut == 0 ? "" : " It leaves out the " + eventsLeftOut + " shortest calls.";
    return "The timeline is in " + path + ", for Perfetto." + leftOut;
  }
}
