package mpi.mesh;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * One rank's rows. The inner ones need only this rank's part of a vector. The border ones need a
 * list of columns that any rank may own. No row is split between the two, so each is added up in
 * the order of its columns, wherever they live.
 */
final class LocalMatrix {
  final int[] rows;
  final int[] columns;
  final int entryCount;
  final double[] diagonal;
  final RowSlices[] inner;
  final RowSlices[] border;

  /** The columns of the border rows, in ascending order. */
  final long[] borderColumns;

  /** Takes the merged entries of this rank's rows, and its rows and columns in ascending order. */
  LocalMatrix(Entries entries, int[] rows, int[] columns) {
    this.rows = rows;
    this.columns = columns;
    entryCount = entries.size();
    diagonal = new double[rows.length];
    int[] starts = new int[rows.length + 1];
    int[] local = new int[entryCount];
    BitSet isBorder = new BitSet();
    for (int row = 0, entry = 0; row < rows.length; starts[++row] = entry) {
      for (; entry < entryCount && entries.row(entry) == rows[row]; entry++) {
        local[entry] = find(entries.column(entry));
        if (local[entry] < 0) {
          isBorder.set(row);
        }
        if (entries.column(entry) == rows[row]) {
          diagonal[row] = entries.value(entry);
        }
      }
    }
    borderColumns =
        renumber(
            entries,
            isBorder.stream()
                .flatMap(row -> IntStream.range(starts[row], starts[row + 1]))
                .toArray(),
            local);
    border = RowSlices.of(isBorder, starts, local, entries);
    isBorder.flip(0, rows.length);
    inner = RowSlices.of(isBorder, starts, local, entries);
  }

  /** A column's place among this rank's, or a negative number. */
  private int find(int column) {
    int count = columns.length;
    if (count > 0 && columns[count - 1] - columns[0] == count - 1) {
      return column <= columns[count - 1] ? column - columns[0] : -1;
    }
    return Arrays.binarySearch(columns, column);
  }

  /** Returns the distinct columns of the chosen entries, and sets their places among those. */
  private static long[] renumber(Entries entries, int[] chosen, int[] places) {
    SortedKeys sorted = new SortedKeys(Arrays.stream(chosen).mapToLong(entries::column).toArray());
    long[] distinct = new long[chosen.length];
    int count = 0;
    for (int i = 0; i < chosen.length; i++) {
      if (!sorted.repeats(i)) {
        distinct[count++] = sorted.keys[i];
      }
      places[chosen[sorted.origins[i]]] = count - 1;
    }
    return Arrays.copyOf(distinct, count);
  }
}
