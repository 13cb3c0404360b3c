package mpi.grid;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;

/** How particles lie in a {@code .npy} file: as records, with a named column for each field. */
final class ParticleRecords {
  /** One column in the header's list: a name, a type and perhaps a shape. */
  private static final Pattern COLUMN =
      Pattern.compile(
          "\\G\\s*\\(\\s*u?(['\"])(?<name>[^'\"]*)\\1\\s*,\\s*u?(['\"])(?<type>[^'\"]*)\\3"
              + "\\s*(?:,\\s*(?<shape>\\([^()]*\\))\\s*)?\\)\\s*(?:,\\s*|\\z)");

  /** The gap that NumPy lists between aligned columns. */
  private static final Pattern PADDING = Pattern.compile("V\\d{1,4}");

  private final int[] offsets;
  private final ByteOrder[] orders;
  private int bytes;

  private ParticleRecords(int columns) {
    offsets = new int[columns];
    orders = new ByteOrder[columns];
  }

  /** The records that are written: little-endian, with no gaps. */
  static ParticleRecords written(ParticleColumn[] columns) {
    ParticleRecords records = new ParticleRecords(columns.length);
    for (int index = 0; index < columns.length; index++) {
      records.place(index, columns[index], ByteOrder.LITTLE_ENDIAN);
    }
    return records;
  }

  /** The header's list for {@link #written} records. */
  static String describe(ParticleColumn[] columns) {
    StringJoiner list = new StringJoiner(", ", "[", "]");
    for (int index = 0; index < columns.length; index++) {
      ParticleColumn column = columns[index];
      String type = (column.elementBytes == 1 ? "|" : "<") + column.typeCode;
      boolean isVector = column.values > 1 || index == ParticleList.POSITION;
      list.add(
          "('"
              + column.field.name
              + "', '"
              + type
              + "'"
              + (isVector ? ", (" + column.values + ",))" : ")"));
    }
    return list.toString();
  }

  /** The records of a file, which must have just these columns, in any order. */
  static ParticleRecords stored(ParticleColumn[] columns, NpyHeader header, Path path)
      throws MPIException {
    if (header.columns.isEmpty()) {
      throw unfit(path, "holds a plain array of '" + header.descr + "', not records", columns);
    }
    ParticleRecords records = new ParticleRecords(columns.length);
    String list = header.columns.substring(1, header.columns.length() - 1);
    int parsed = 0;
    for (Matcher stored = COLUMN.matcher(list); stored.find(); parsed = stored.end()) {
      records.place(stored, columns, path);
    }
    if (parsed < list.length()) {
      throw unfit(
          path,
          "has a column that is not plain: " + NpyHeader.excerpt(list.substring(parsed)),
          columns);
    }
    int missing = Arrays.asList(records.orders).indexOf(null);
    if (missing >= 0) {
      throw unfit(path, "has no column '" + columns[missing].field.name + "'", columns);
    }
    return records;
  }

  private void place(Matcher stored, ParticleColumn[] columns, Path path) throws MPIException {
    String name = stored.group("name");
    String typeCode = NpyHeader.typeCode(stored.group("type"));
    if (name.isEmpty() && PADDING.matcher(typeCode).matches()) {
      bytes += Integer.parseInt(typeCode.substring(1));
      return;
    }
    for (int index = 0; index < columns.length; index++) {
      ParticleColumn column = columns[index];
      boolean hasType =
          typeCode.equals(column.typeCode)
              || (typeCode.equals("u1") && column.typeCode.equals("i1"));
      if (name.equals(column.field.name)
          && orders[index] == null
          && hasType
          && values(stored.group("shape")) == column.values) {
        place(index, column, NpyHeader.byteOrder(stored.group("type")));
        return;
      }
    }
    String column = NpyHeader.excerpt(stored.group().strip().replaceFirst(",$", ""));
    throw unfit(path, "has a column " + column + " that matches no field", columns);
  }

  private void place(int index, ParticleColumn column, ByteOrder order) {
    offsets[index] = bytes;
    orders[index] = order;
    bytes += column.values * column.elementBytes;
  }

  /** The elements of a column of this shape, or -1 if it is no shape. */
  private static long values(String shape) {
    try {
      long[] sizes = shape == null ? new long[0] : NpyHeader.parseShape(shape);
      return Arrays.stream(sizes).reduce(1, Math::multiplyExact);
    } catch (IOException | ArithmeticException e) {
      return -1;
    }
  }

  private static MPIException unfit(Path path, String cause, ParticleColumn[] columns) {
    return Errors.of(
        Constants.ERR_TYPE, path + " " + cause + "; these particles need " + describe(columns));
  }

  /** The length of one record. */
  int bytes() {
    return bytes;
  }

  /** Makes records of {@code count} particles from {@code first} on. */
  void encode(ParticleList particles, int first, int count, byte[] records) {
    for (int index = 0; index < offsets.length; index++) {
      ParticleColumn column = particles.columns[index];
      ByteBuffer buffer = ByteBuffer.wrap(records).order(orders[index]);
      for (int row = 0, element = first * column.values; row < count; row++) {
        buffer.position(row * bytes + offsets[index]);
        for (int value = 0; value < column.values; value++) {
          put(buffer, column.elementBytes, Primitives.get(column.array, element++));
        }
      }
    }
  }

  /** Replaces a list's particles with those of {@code count} records. */
  void decode(byte[] records, int count, ParticleList particles) throws MPIException {
    particles.reserve(count);
    particles.count = count;
    for (int index = 0; index < offsets.length; index++) {
      ParticleColumn column = particles.columns[index];
      ByteBuffer buffer = ByteBuffer.wrap(records).order(orders[index]);
      for (int row = 0, element = 0; row < count; row++) {
        buffer.position(row * bytes + offsets[index]);
        for (int value = 0; value < column.values; value++) {
          Primitives.set(column.array, element++, get(buffer, column.elementBytes));
        }
      }
    }
  }

  private static void put(ByteBuffer buffer, int width, long bits) {
    if (width == Long.BYTES) buffer.putLong(bits);
    else if (width == Integer.BYTES) buffer.putInt((int) bits);
    else if (width == Short.BYTES) buffer.putShort((short) bits);
    else buffer.put((byte) bits);
  }

  private static long get(ByteBuffer buffer, int width) {
    if (width == Long.BYTES) return buffer.getLong();
    if (width == Integer.BYTES) return buffer.getInt();
    return width == Short.BYTES ? buffer.getShort() : buffer.get();
  }
}
