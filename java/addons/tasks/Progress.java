package mpi.tasks;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Counts the tasks of one stretch of work, which ends when none is left, and shows a long one: as a
 * line that is redrawn on the terminal, or as lines for a log.
 */
final class Progress implements AutoCloseable {
  private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long LOG_NANOS = TimeUnit.SECONDS.toNanos(30);

  private final boolean logsWithoutTerminal;
  private boolean seeksTerminal;
  private @Nullable PrintStream terminal;
  private int drawnWidth;

  private long expected;
  private long done;

  /** Those of {@link #done} that came from the journal, and so say nothing of the speed. */
  private long skipped;

  private int mapsOfUnknownSize;
  private boolean isUnderWay;
  private long start;
  private long nextLog;

  /** Takes the setting: auto, always or never. */
  Progress(String setting) {
    seeksTerminal = !setting.equals("never");
    logsWithoutTerminal = setting.equals("always");
  }

  synchronized void expect(long tasks) {
    expected += tasks;
    update();
  }

  synchronized void finish(long tasks) {
    done += tasks;
    update();
  }

  synchronized void skip(long tasks) {
    skipped += tasks;
    finish(tasks);
  }

  synchronized void open(long mapSize) {
    mapsOfUnknownSize += mapSize == Mapping.UNKNOWN ? 1 : 0;
    expect(Math.max(0, mapSize));
  }

  synchronized void close(long mapSize, long finished) {
    mapsOfUnknownSize -= mapSize == Mapping.UNKNOWN ? 1 : 0;
    expect(finished - Math.max(0, mapSize));
  }

  private void update() {
    if (done == expected && mapsOfUnknownSize == 0) {
      isUnderWay = false;
      expected = 0;
      done = 0;
      skipped = 0;
      draw("");
    } else if (!isUnderWay) {
      isUnderWay = true;
      start = System.nanoTime();
      nextLog = 0;
    }
  }

  /** To be called a few times a second. */
  synchronized void show(boolean hasWork) {
    long elapsed = System.nanoTime() - start;
    if (!isUnderWay || !hasWork || elapsed < QUIET_NANOS) {
      draw("");
      return;
    }
    if (seeksTerminal) {
      seeksTerminal = false;
      terminal = Terminal.find().map(Progress::openOrNull).orElse(null);
    }
    if (terminal != null) {
      draw(line(elapsed));
    } else if (logsWithoutTerminal && elapsed >= nextLog) {
      System.err.println(line(elapsed));
      nextLog = elapsed + LOG_NANOS;
    }
  }

  private static @Nullable PrintStream openOrNull(Path device) {
    try {
      return new PrintStream(new FileOutputStream(device.toFile(), true));
    } catch (IOException notOurs) {
      return null;
    }
  }

  private String line(long elapsed) {
    if (mapsOfUnknownSize > 0) {
      return String.format(Locale.ROOT, "%,d tasks in %s", done, clock(elapsed));
    }
    String counts =
        String.format(
            Locale.ROOT,
            "%,d of %,d tasks (%d%%) in %s",
            done,
            expected,
            100 * done / Math.max(1, expected),
            clock(elapsed));
    double left = (double) elapsed * Math.max(0, expected - done) / (done - skipped);
    return done == skipped ? counts : counts + ", " + clock((long) left) + " left";
  }

  private static String clock(long nanos) {
    long seconds = Math.round(nanos / 1e9);
    return seconds < 3600
        ? String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60)
        : String.format(
            Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }

  /** Leaves the cursor at the start of the line, where the program's own output belongs. */
  private void draw(String line) {
    if (terminal != null && (drawnWidth > 0 || !line.isEmpty())) {
      terminal.print("\r" + line + " ".repeat(Math.max(0, drawnWidth - line.length())) + "\r");
      drawnWidth = line.length();
    }
  }

  @Override
  public synchronized void close() {
    draw("");
    if (terminal != null) {
      terminal.close();
    }
  }
}
