package mpi.mesh;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import mpi.MPIException;

/** Reads lines of whole numbers as editors and scripts save them, and passes over comments. */
final class NumberLines {
  private static final int END = -1;
  private static final int LONGEST_QUOTE = 20;
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private final String file;
  private final Reader reader;
  private final char[] buffer = new char[1 << 14];
  private int position;
  private int limit;
  private int line;

  /** The character under the cursor. It starts as the end of a line 0. */
  private int current = '\n';

  NumberLines(String file, InputStream bytes) throws IOException {
    this.file = file;
    PushbackInputStream stream = new PushbackInputStream(bytes);
    int first = stream.read();
    if (first != END) {
      stream.unread(first);
    }
    // These begin UTF-16's byte-order mark, which PowerShell writes, and are never valid UTF-8.
    reader = new InputStreamReader(stream, first == 0xFF || first == 0xFE ? UTF_16 : UTF_8);
  }

  int line() {
    return line;
  }

  /** Moves to the next line that is more than a comment, or returns false at the end. */
  boolean nextLine() throws IOException {
    do {
      while (!atLineEnd()) {
        advance();
      }
      if (current == '\r') {
        advance();
        if (current == '\n') {
          advance();
        }
      } else if (current == '\n') {
        advance();
      }
      if (current == END) {
        return false;
      }
      line++;
      skipBlanks();
    } while (atComment());
    return true;
  }

  /** Moves to the next line that is neither blank nor a comment, or returns false at the end. */
  boolean nextFilledLine() throws IOException {
    while (nextLine()) {
      if (hasNumber()) {
        return true;
      }
    }
    return false;
  }

  /** Whether anything but a comment is left on this line. */
  boolean hasNumber() {
    return !atLineEnd() && !atComment();
  }

  /** Reads the number that {@link #hasNumber} found. */
  int number() throws IOException, MPIException {
    int sign = current;
    boolean signed = sign == '-' || sign == '+';
    if (signed) {
      advance();
    }
    long value = 0;
    boolean hasDigits = false;
    while (current >= '0' && current <= '9' && value <= Integer.MAX_VALUE) {
      value = value * 10 + (current - '0');
      hasDigits = true;
      advance();
    }
    if (!hasDigits || value > Integer.MAX_VALUE || (!atBlank() && hasNumber())) {
      throw notANumber((signed ? Character.toString(sign) : "") + (hasDigits ? value : ""));
    }
    skipBlanks();
    return (int) (sign == '-' ? -value : value);
  }

  MPIException fault(String cause) {
    return fault(Math.max(line, 1), cause);
  }

  MPIException fault(int atLine, String cause) {
    return Arguments.bad(file + ", line " + atLine + ": " + cause);
  }

  private MPIException notANumber(String start) throws IOException {
    StringBuilder word = new StringBuilder(start);
    for (; !atBlank() && hasNumber() && word.length() < LONGEST_QUOTE; advance()) {
      word.append(current > ' ' && current <= '~' ? (char) current : '?');
    }
    boolean whole = word.toString().matches("[-+]?[0-9]+");
    return fault("\"" + word + (whole ? "\" is past METIS's 32 bits" : "\" is not a whole number"));
  }

  private boolean atLineEnd() {
    return current == '\n' || current == '\r' || current == END;
  }

  private boolean atComment() {
    return current == '%' || current == '#';
  }

  /** Also no-break spaces, from pasted text, and the Ctrl-Z that ends a DOS file. */
  private boolean atBlank() {
    if (current == ' ' || current == '\t') {
      return true;
    }
    return current == '\u00A0' || current == BYTE_ORDER_MARK || current == '\f' || current == 0x1A;
  }

  private void skipBlanks() throws IOException {
    while (atBlank()) {
      advance();
    }
  }

  private void advance() throws IOException {
    current = position < limit ? buffer[position++] : refill();
  }

  private int refill() throws IOException {
    limit = reader.read(buffer);
    position = 1;
    return limit > 0 ? buffer[0] : END;
  }
}
