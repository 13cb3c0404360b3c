package mpi.grid;

import mpi.internal.bridge.Codes.RowOperation;
import mpi.internal.natives.MeshNatives;
import org.jspecify.annotations.Nullable;

/**
 * Runs of a table's rows that one native call moves. A segment is a part of a list of rows, or with
 * no list a range of rows. Its place says where they lie side by side elsewhere, in bytes.
 */
final class Segments {
  /** The first, the count, the place and a shift, as {@code segments.rs} reads them. */
  private static final int WORDS = 3 + Space.MOST_AXES;

  private final long[] words;
  private int size;
  private boolean shifts;

  Segments(int most) {
    words = new long[most * WORDS];
  }

  void clear() {
    size = 0;
    shifts = false;
  }

  void append(int first, int count, long place) {
    if (count > 0) {
      words[size * WORDS] = first;
      words[size * WORDS + 1] = count;
      words[size++ * WORDS + 2] = place;
    }
  }

  /** For positions, to which the shift is added on the way. Then every segment must have one. */
  void appendShifted(int first, int count, long place, double[] shift) {
    for (int axis = 0; axis < Space.MOST_AXES; axis++) {
      words[size * WORDS + 3 + axis] = Double.doubleToRawLongBits(shift[axis]);
    }
    append(first, count, place);
    shifts = true;
  }

  void copy(Object table, int[] rows, int rowLength, Object target) {
    transfer(table, rows, rowLength, target, 0, 0, true, RowOperation.REPLACE);
  }

  /** The places are in the table itself. */
  void add(Object table, int[] rows, int rowLength) {
    transfer(table, rows, rowLength, table, 0, 0, false, RowOperation.SUM);
  }

  void pack(Object table, int @Nullable [] rows, int rowLength, ElasticExchange to) {
    transfer(table, rows, rowLength, null, to.stage, to.stageBytes, true, RowOperation.REPLACE);
  }

  void unpack(
      Object table, int @Nullable [] rows, int rowLength, ElasticExchange from, int operation) {
    transfer(table, rows, rowLength, null, from.stage, from.stageBytes, false, operation);
  }

  private void transfer(
      Object table,
      int @Nullable [] rows,
      int rowLength,
      @Nullable Object other,
      long stage,
      long stageBytes,
      boolean packs,
      int operation) {
    if (size > 0) {
      MeshNatives.transferSegments(
          table, rows, rowLength, words, size, other, stage, stageBytes, packs, shifts, operation);
    }
  }
}
