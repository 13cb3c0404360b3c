package mpi.grid;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The header of a NumPy {@code .npy} file, in format 1.0, 2.0 or 3.0. */
final class NpyHeader {
  /** Enough of a file for any header that describes a plain array or particles. */
  static final int MAX_BYTES = 1 << 17;

  private static final String MAGIC = "\u0093NUMPY";
  private static final int ALIGNMENT = 64;
  private static final Set<String> KEYS = Set.of("descr", "fortran_order", "shape");

  /** One entry of the Python dictionary: its value is a string, a tuple or a word. */
  private static final Pattern ENTRY =
      Pattern.compile(
          "\\G\\s*u?(['\"])(?<key>\\w+)\\1\\s*:\\s*"
              + "u?(?<value>'[^']*'|\"[^\"]*\"|\\([^()]*\\)|\\w+)\\s*(?:,\\s*|\\z)");

  /** Python 2 wrote an L after a long. */
  private static final Pattern SIZE = Pattern.compile("\\s*(\\d{1,18})L?\\s*");

  private static final Pattern RECORDS =
      Pattern.compile("descr['\"]\\s*:\\s*(\\[.*\\])", Pattern.DOTALL);

  /** The element type as the file spells it, such as {@code <f8}. */
  final String descr;

  /** The Python list that describes the columns of a record, or "" for a plain array. */
  final String columns;

  final boolean fortranOrder;
  final long[] shape;

  /** The bytes before the first element. */
  final int length;

  private NpyHeader(String descr, String columns, boolean fortranOrder, long[] shape, int length) {
    this.descr = descr;
    this.columns = columns;
    this.fortranOrder = fortranOrder;
    this.shape = shape;
    this.length = length;
  }

  /** The element type without its byte order, such as {@code f8}. */
  String typeCode() {
    return typeCode(descr);
  }

  static String typeCode(String descr) {
    return descr.replaceFirst("^[<>=|]", "");
  }

  ByteOrder byteOrder() {
    return byteOrder(descr);
  }

  static ByteOrder byteOrder(String descr) {
    if (descr.startsWith("<")) {
      return ByteOrder.LITTLE_ENDIAN;
    }
    return descr.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.nativeOrder();
  }

  /** A shape as Python prints it. */
  static String tuple(long[] shape) {
    return Arrays.stream(shape)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(", ", "(", shape.length == 1 ? ",)" : ")"));
  }

  /** The header of an array in C order, in the oldest format that holds it. */
  static byte[] encode(String descr, long[] shape) {
    return encodeLiteral("'" + descr + "'", shape);
  }

  /** The header of a list of records, whose {@link #columns} are given. */
  static byte[] encodeRecords(String columns, long count) {
    return encodeLiteral(columns, new long[] {count});
  }

  private static byte[] encodeLiteral(String descr, long[] shape) {
    String dictionary =
        "{'descr': " + descr + ", 'fortran_order': False, 'shape': " + tuple(shape) + ", }";
    boolean wide = dictionary.length() + ALIGNMENT > 0xffff;
    int prefix = wide ? 12 : 10;
    int padding = Math.floorMod(-(prefix + dictionary.length() + 1), ALIGNMENT);
    byte[] text = (dictionary + " ".repeat(padding) + "\n").getBytes(ISO_8859_1);
    ByteBuffer header = ByteBuffer.allocate(prefix + text.length).order(ByteOrder.LITTLE_ENDIAN);
    header.put(MAGIC.getBytes(ISO_8859_1)).put((byte) (wide ? 2 : 1)).put((byte) 0);
    if (wide) {
      header.putInt(text.length);
    } else {
      header.putShort((short) text.length);
    }
    return header.put(text).array();
  }

  /**
   * Reads the header from the first {@link #MAX_BYTES} of a file, or from all of a shorter one.
   *
   * @throws IOException with a message that follows the file's name
   */
  static NpyHeader parse(byte[] start) throws IOException {
    requireMagic(start);
    requireBytes(start, 8);
    int major = start[6] & 0xff;
    if (major < 1 || major > 3 || start[7] != 0) {
      throw new IOException(
          "has .npy format version " + major + "." + (start[7] & 0xff) + ", not 1.0, 2.0 or 3.0");
    }
    int prefix = major == 1 ? 10 : 12;
    requireBytes(start, prefix);
    ByteBuffer bytes = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN);
    long end = prefix + (major == 1 ? bytes.getChar(8) : Integer.toUnsignedLong(bytes.getInt(8)));
    if (end > MAX_BYTES) {
      throw damaged("it claims to be " + end + " bytes long");
    }
    requireBytes(start, (int) end);
    String text = new String(start, prefix, (int) end - prefix, major == 3 ? UTF_8 : ISO_8859_1);
    // Without this check, a wrong length would shift every value and go unseen.
    if (!text.endsWith("\n")) {
      throw damaged("it does not end where its length says; was the file copied as text?");
    }
    Matcher records = RECORDS.matcher(text);
    String columns = records.find() ? records.group(1) : "";
    String plain = columns.isEmpty() ? text : text.replace(columns, "'structured records'");
    return parseDictionary(plain.strip(), columns, (int) end);
  }

  private static void requireMagic(byte[] start) throws IOException {
    String magic = new String(start, 0, Math.min(start.length, MAGIC.length()), ISO_8859_1);
    if (magic.startsWith("PK")) {
      throw new IOException("is a zip or .npz archive, not a .npy file; unzip it first");
    }
    if (!MAGIC.startsWith(magic)) {
      throw new IOException("is not a .npy file: it does not start with \\x93NUMPY");
    }
  }

  private static void requireBytes(byte[] start, int needed) throws IOException {
    if (start.length < needed) {
      throw new IOException(
          "is too short: it ends after " + start.length + " bytes, in its header");
    }
  }

  private static NpyHeader parseDictionary(String text, String columns, int length)
      throws IOException {
    if (!text.startsWith("{") || !text.endsWith("}")) {
      throw damaged("it is not a dictionary: " + excerpt(text));
    }
    String body = text.substring(1, text.length() - 1);
    Map<String, String> entries = new HashMap<>();
    Matcher entry = ENTRY.matcher(body);
    int parsed = 0;
    while (entry.find()) {
      entries.put(entry.group("key"), entry.group("value"));
      parsed = entry.end();
    }
    if (parsed < body.length() || !entries.keySet().equals(KEYS)) {
      throw damaged("it must hold just descr, fortran_order and shape, but is " + excerpt(text));
    }
    String descr = entries.getOrDefault("descr", "");
    String order = entries.getOrDefault("fortran_order", "");
    if (!descr.startsWith("'") && !descr.startsWith("\"")) {
      throw damaged("descr is " + excerpt(descr));
    }
    if (!order.equals("True") && !order.equals("False")) {
      throw damaged("fortran_order is " + excerpt(order));
    }
    return new NpyHeader(
        excerpt(descr.substring(1, descr.length() - 1)),
        columns,
        order.equals("True"),
        parseShape(entries.getOrDefault("shape", "")),
        length);
  }

  static long[] parseShape(String tuple) throws IOException {
    if (!tuple.startsWith("(")) {
      throw damaged("shape is " + excerpt(tuple));
    }
    String[] items = tuple.substring(1, tuple.length() - 1).split(",", -1);
    long[] shape = new long[items.length - (items[items.length - 1].isBlank() ? 1 : 0)];
    for (int axis = 0; axis < shape.length; axis++) {
      Matcher size = SIZE.matcher(items[axis]);
      if (!size.matches()) {
        throw damaged("shape is " + excerpt(tuple));
      }
      shape[axis] = Long.parseLong(size.group(1));
    }
    return shape;
  }

  static String excerpt(String text) {
    String start = text.length() > 120 ? text.substring(0, 120) + "..." : text;
    return start.replaceAll("\\P{Print}", "?");
  }

  private static IOException damaged(String cause) {
    return new IOException("has a damaged header: " + cause);
  }
}
