package mpi.launch.internal;

import java.io.IOException;
import java.io.InputStream;

/** A thread that reads one stream of a job's output to its end. */
class Relay extends Thread {
  private static final int CHUNK_BYTES = 1 << 15;
  private static final int POLL_MILLIS = 5;

  final Lines lines;
  private final InputStream stream;
  private final Lines.Source source;
  private final boolean mayPrompt;

  /** Only a source that may prompt for input has an unfinished line shown before it ends. */
  Relay(InputStream stream, Lines lines, String label, boolean mayPrompt) {
    super("cartwheel-relay");
    setDaemon(true);
    this.stream = stream;
    this.lines = lines;
    this.source = lines.source(label);
    this.mayPrompt = mayPrompt;
  }

  static String label(Plan plan, String rank) {
    return plan.labelsOutput ? "[" + rank + "] " : "";
  }

  /** The source that gets what {@link #accept} passes on. */
  final Lines.Source source() {
    return source;
  }

  void accept(byte[] bytes, int length) throws InterruptedException {
    source.accept(bytes, 0, length);
  }

  void end() throws InterruptedException {
    source.end();
  }

  @Override
  public final void run() {
    byte[] chunk = new byte[CHUNK_BYTES];
    try (stream) {
      for (int length = stream.read(chunk); length >= 0; length = stream.read(chunk)) {
        accept(chunk, length);
        if (mayPrompt && source.holdsText() && fallsSilent()) {
          source.show();
        }
      }
      end();
    } catch (IOException | InterruptedException e) {
      System.err.println("Cartwheel: lost some of the job's output: " + e);
    }
  }

  private boolean fallsSilent() throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (stream.available() == 0) {
      if (System.nanoTime() - start > Lines.QUIET_NANOS && lines.isQuiet()) {
        return true;
      }
      Thread.sleep(POLL_MILLIS);
    }
    return false;
  }
}
