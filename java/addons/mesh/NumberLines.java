package mpi.mesh;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.util.regex.Pattern;
import mpi.MPIException;

/** Reads lines of numbers as editors and scripts save them, and passes over comments. */
final class NumberLines {
  private static final int END = -1;
  private static final int LONGEST_QUOTE = 20;
  private static final int LONGEST_WORD = 1100;
  private static final long LARGEST_COUNT = 1L << 56;
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final Pattern BANNER = Pattern.compile("(?i)%+ *MatrixMarket\\b");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)[-+]?(nan|inf|infinity)");

  private final String file;
  private final Reader reader;
  private final char[] buffer = new char[1 << 14];
  private final StringBuilder word = new StringBuilder();
  private int position;
  private int limit;
  private long line;
  private String banner = "";
  private long bannerLine;
  private boolean isPastHeading;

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

  long line() {
    return line;
  }

  /** The comment before the first number that starts as Matrix Market's banner does, or "". */
  String banner() {
    return banner;
  }

  long bannerLine() {
    return bannerLine;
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
    } while (skipsComment());
    isPastHeading |= hasNumber();
    return true;
  }

  private boolean skipsComment() throws IOException {
    if (!atComment()) {
      return false;
    }
    if (!isPastHeading && banner.isEmpty()) {
      word.setLength(0);
      for (; !atLineEnd() && word.length() < LONGEST_WORD; advance()) {
        word.append(atBlank() ? ' ' : printable());
      }
      if (BANNER.matcher(word).lookingAt()) {
        banner = word.toString();
        bannerLine = line;
      }
    }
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
    return (int) whole(Integer.MAX_VALUE, "is past METIS's 32 bits");
  }

  /** As {@link #number}, for one that need not fit an int. */
  long largeNumber() throws IOException, MPIException {
    return whole(LARGEST_COUNT, "is too large");
  }

  private long whole(long largest, String ifLarger) throws IOException, MPIException {
    int sign = current;
    boolean signed = sign == '-' || sign == '+';
    if (signed) {
      advance();
    }
    long value = 0;
    boolean hasDigits = false;
    while (current >= '0' && current <= '9' && value <= largest) {
      value = value * 10 + (current - '0');
      hasDigits = true;
      advance();
    }
    if (!hasDigits || value > largest || (!atBlank() && hasNumber())) {
      throw notANumber(
          (signed ? Character.toString(sign) : "") + (hasDigits ? value : ""), ifLarger);
    }
    skipBlanks();
    return sign == '-' ? -value : value;
  }

  /** Reads a decimal number as C, Fortran or Python prints it. */
  double real() throws IOException, MPIException {
    word.setLength(0);
    // Java also parses hexadecimal numbers, and those that end in f or d.
    boolean isDecimal = true;
    for (; !atBlank() && hasNumber() && word.length() < LONGEST_WORD; advance()) {
      isDecimal &= (current >= '0' && current <= '9') || "+-.eEdD".indexOf(current) >= 0;
      word.append(printable());
    }
    if (!atBlank() && hasNumber()) {
      throw notAReal("has over " + LONGEST_WORD + " characters");
    }
    skipBlanks();
    String text = word.toString();
    if (!isDecimal) {
      return notFinite(text);
    }
    try {
      double value = Double.parseDouble(text.replace('d', 'e').replace('D', 'e'));
      if (Double.isInfinite(value)) {
        throw notAReal("is too large for a double");
      }
      return value;
    } catch (NumberFormatException e) {
      throw notAReal("is not a number");
    }
  }

  private double notFinite(String text) throws MPIException {
    if (!NOT_FINITE.matcher(text).matches()) {
      throw notAReal(
          text.contains(",")
              ? "is not a number: write a decimal point, and no commas"
              : "is not a number");
    }
    double infinity = text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    return text.endsWith("n") || text.endsWith("N") ? Double.NaN : infinity;
  }

  private MPIException notAReal(String cause) {
    return fault(
        "\"" + word.substring(0, Math.min(word.length(), 2 * LONGEST_QUOTE)) + "\" " + cause);
  }

  MPIException fault(String cause) {
    return fault(Math.max(line, 1), cause);
  }

  MPIException fault(long atLine, String cause) {
    return Arguments.bad(file + ", line " + atLine + ": " + cause);
  }

  private MPIException notANumber(String start, String ifWhole) throws IOException {
    word.replace(0, word.length(), start);
    for (; !atBlank() && hasNumber() && word.length() < LONGEST_QUOTE; advance()) {
      word.append(printable());
    }
    boolean whole = word.toString().matches("[-+]?[0-9]+");
    return fault("\"" + word + "\" " + (whole ? ifWhole : "is not a whole number"));
  }

  private char printable() {
    return current > ' ' && current <= '~' ? (char) current : '?';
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
