package mpi.mesh;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import mpi.MPIException;

/**
 * Reads a Matrix Market coordinate file: a banner, a line {@code rows columns entries}, and a line
 * for each entry. Memory follows what has been read, never what the header promises.
 */
final class MatrixMarketFile implements Closeable {
  private static final String EXAMPLE = "%%MatrixMarket matrix coordinate real general";
  private static final int LINES_A_BATCH = 1 << 18;

  private final InputStream bytes;
  private final NumberLines text;
  private final String field;
  private final String symmetry;
  private final long sizeLine;
  private final long entryCount;
  final int rowCount;
  final int columnCount;

  private long entriesRead;

  /** The first line with an entry below the diagonal, and above it, or 0. */
  private final long[] firstLineOnSide = new long[2];

  /** Reads the header. */
  static MatrixMarketFile open(Path path) throws IOException, MPIException {
    InputStream file = Files.newInputStream(path);
    try {
      boolean isZipped = path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
      return new MatrixMarketFile(
          path.toString(), isZipped ? new GZIPInputStream(file, 1 << 16) : file);
    } catch (IOException | MPIException e) {
      file.close();
      throw e;
    }
  }

  static Graph readGraph(Path path) throws IOException, MPIException {
    try (MatrixMarketFile file = open(path)) {
      file.requireGraph();
      Entries entries = new Entries();
      while (!file.isFinished()) {
        file.readBatch(entries);
      }
      return Entries.graph(file.rowCount, entries.places());
    }
  }

  private MatrixMarketFile(String name, InputStream bytes) throws IOException, MPIException {
    this.bytes = bytes;
    text = new NumberLines(name, bytes);
    boolean hasSizes = text.nextFilledLine();
    if (text.banner().isEmpty()) {
      throw text.fault(1, "the file does not start with a banner such as \"" + EXAMPLE + "\"");
    }
    String[] words =
        text.banner().toLowerCase(Locale.ROOT).replaceFirst("%+ *", "").split(" *[%#].*| +", 0);
    if (words.length != 5) {
      throw text.fault(
          text.bannerLine(), "the banner does not have five words, as \"" + EXAMPLE + "\" has");
    }
    oneOf(words[1], "object", List.of("matrix"));
    oneOf(words[2], "format", List.of("coordinate"));
    field =
        oneOf(
            words[3].equals("double") ? "real" : words[3],
            "field",
            List.of("real", "integer", "pattern"));
    symmetry = oneOf(words[4], "symmetry", List.of("general", "symmetric", "skew-symmetric"));
    if (!hasSizes) {
      throw text.fault("the file ends before the numbers of rows, columns and entries");
    }
    sizeLine = text.line();
    rowCount = (int) size("rows", Entries.MOST);
    columnCount = (int) size("columns", Entries.MOST);
    entryCount = size("entries", Long.MAX_VALUE);
    if (text.hasNumber()) {
      throw text.fault("the header has more than the numbers of rows, columns and entries");
    }
    if (!symmetry.equals("general")) {
      requireSquare("a " + symmetry + " matrix");
    }
    requireEndIfFinished();
  }

  private String oneOf(String word, String what, List<String> known) throws MPIException {
    if (!known.contains(word)) {
      throw text.fault(
          text.bannerLine(),
          "the " + what + " is \"" + word + "\", but must be " + String.join(" or ", known));
    }
    return word;
  }

  private long size(String what, long most) throws IOException, MPIException {
    if (!text.hasNumber()) {
      throw text.fault("the header lacks the number of " + what);
    }
    long size = text.largeNumber();
    if (size < 0 || size > most) {
      throw text.fault(
          "the header has " + size + " " + what + (size < 0 ? "" : "; the most is " + most));
    }
    return size;
  }

  private void requireSquare(String what) throws MPIException {
    if (rowCount != columnCount) {
      throw text.fault(
          sizeLine,
          "there are "
              + rowCount
              + " rows and "
              + columnCount
              + " columns, but "
              + what
              + " must be square");
    }
  }

  /** Refuses a matrix whose pattern cannot be a graph, before its entries are read. */
  void requireGraph() throws MPIException {
    requireSquare("a matrix for a graph or for METIS");
    if (rowCount > EdgeList.LIMIT) {
      throw text.fault(
          sizeLine, "the header has " + rowCount + " rows; METIS takes up to " + EdgeList.LIMIT);
    }
  }

  boolean isFinished() {
    return entriesRead == entryCount;
  }

  /** Adds the next entries, each with its mirror image if the file leaves that out. */
  void readBatch(Entries entries) throws IOException, MPIException {
    for (int lines = 0; lines < LINES_A_BATCH && !isFinished(); lines++) {
      if (!text.nextFilledLine()) {
        throw text.fault(
            "the file ends after " + entriesRead + " of the header's " + entryCount + " entries");
      }
      readEntry(entries);
      entriesRead++;
      requireEndIfFinished();
    }
  }

  private void requireEndIfFinished() throws IOException, MPIException {
    if (isFinished() && text.nextFilledLine()) {
      throw text.fault("there are more than the header's " + entryCount + " entries");
    }
  }

  private void readEntry(Entries entries) throws IOException, MPIException {
    int row = index("row", rowCount);
    int column = index("column", columnCount);
    double value = field.equals("pattern") ? 1 : value();
    if (text.hasNumber()) {
      String last = field.equals("pattern") ? " and a column" : ", a column and a value";
      throw text.fault("the entry has more than a row" + last + ", though the field is " + field);
    }
    entries.add(Entries.place(row, column), value);
    if (!symmetry.equals("general")) {
      mirror(row, column, value, entries);
    }
  }

  private int index(String what, int count) throws IOException, MPIException {
    if (!text.hasNumber()) {
      throw text.fault("the entry lacks its " + what);
    }
    long index = text.largeNumber();
    if (index < 1 || index > count) {
      throw text.fault(
          what + " " + index + " is not one of the header's " + count + ", which count from 1");
    }
    return (int) index - 1;
  }

  private double value() throws IOException, MPIException {
    if (!text.hasNumber()) {
      throw text.fault("the entry lacks its value, though the field is " + field);
    }
    double value = text.real();
    if (field.equals("integer") && value % 1 != 0) {
      throw text.fault("the value is " + value + ", but the field is integer");
    }
    return value;
  }

  private void mirror(int row, int column, double value, Entries entries) throws MPIException {
    boolean isSkew = symmetry.equals("skew-symmetric");
    if (row == column) {
      if (isSkew && value != 0) {
        throw text.fault("the diagonal of a skew-symmetric matrix is 0, not " + value);
      }
      return;
    }
    int side = row > column ? 0 : 1;
    // Either triangle will do. With both, it is unclear whether a pair is to add up or count once.
    if (firstLineOnSide[1 - side] != 0) {
      throw text.fault(
          "this entry and that of line "
              + firstLineOnSide[1 - side]
              + " are on opposite sides of the diagonal, but a "
              + symmetry
              + " file lists one triangle; if it lists both, call it general");
    }
    if (firstLineOnSide[side] == 0) {
      firstLineOnSide[side] = text.line();
    }
    entries.add(Entries.place(/* row= */ column, /* column= */ row), isSkew ? -value : value);
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
