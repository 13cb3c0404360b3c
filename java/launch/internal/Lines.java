package mpi.launch.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Merges what several sources print into one stream, so that no line has text from two of them. */
final class Lines {
  /** How long a stream must be quiet before an unfinished line is taken for a prompt. */
  static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** How long the others wait for a line whose start has been shown, before they break it. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final int MOST_HELD_BYTES = 1 << 20;

  /** One for both outputs, which often lead to the same place. */
  private static final Object LOCK = new Object();

  private final PrintStream sink;
  private @Nullable Source unfinished;
  private volatile long lastWrite = System.nanoTime();

  Lines(PrintStream sink) {
    this.sink = sink;
  }

  boolean isQuiet() {
    return System.nanoTime() - lastWrite > QUIET_NANOS;
  }

  Source source(String label) {
    return new Source(label.getBytes(US_ASCII));
  }

  /** What one process prints. One thread at a time feeds it. */
  final class Source {
    private final byte[] label;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private boolean ended;

    private Source(byte[] label) {
      this.label = label;
    }

    void accept(byte[] bytes, int start, int end) throws InterruptedException {
      int linesEnd = end;
      while (linesEnd > start && bytes[linesEnd - 1] != '\n') {
        linesEnd--;
      }
      if (linesEnd > start) {
        held.write(bytes, start, linesEnd - start);
        show();
      }
      held.write(bytes, linesEnd, end - linesEnd);
      if (held.size() > MOST_HELD_BYTES) {
        show();
      }
    }

    boolean holdsText() {
      return held.size() > 0;
    }

    /** Writes what is held, even if its line is unfinished. */
    void show() throws InterruptedException {
      if (!holdsText()) {
        return;
      }
      byte[] text = held.toByteArray();
      held.reset();
      synchronized (LOCK) {
        awaitTurn();
        byte[] labelled = label.length == 0 ? text : labelled(text);
        sink.write(labelled, 0, labelled.length);
        sink.flush();
        unfinished = text[text.length - 1] == '\n' ? null : this;
        lastWrite = System.nanoTime();
        LOCK.notifyAll();
      }
    }

    void end() throws InterruptedException {
      show();
      synchronized (LOCK) {
        ended = true;
        LOCK.notifyAll();
      }
    }

    private void awaitTurn() throws InterruptedException {
      long deadline = System.nanoTime() + PATIENCE_NANOS;
      while (unfinished != null && unfinished != this) {
        long left = deadline - System.nanoTime();
        if (unfinished.ended || left <= 0) {
          sink.write('\n');
          unfinished = null;
        } else {
          TimeUnit.NANOSECONDS.timedWait(LOCK, left);
        }
      }
    }

    private byte[] labelled(byte[] text) {
      ByteArrayOutputStream lines = new ByteArrayOutputStream(2 * text.length);
      int start = 0;
      for (int at = 0; at < text.length; at++) {
        if (text[at] == '\n' || at == text.length - 1) {
          if (start > 0 || unfinished == null) {
            lines.writeBytes(label);
          }
          lines.write(text, start, at + 1 - start);
          start = at + 1;
        }
      }
      return lines.toByteArray();
    }
  }
}
