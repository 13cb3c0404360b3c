package mpi.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows of a matrix, laid out for the product. Several rows of one length make a slice, with their
 * entries interleaved. One loop then keeps all their sums going, each in its own order, where a
 * loop for each short row would spend its time starting and waiting for the last addition.
 *
 * <p>Consecutive rows with the same columns, such as the unknowns of one node of a mesh, make a
 * group that lists its columns once.
 */
final class RowSlices {
  /** A row that finds no slice of one shape is offered to the next. */
  enum Shape {
    TRIPLES(3, 2),
    PAIRS(2, 4),
    EIGHT_ROWS(1, 8),
    ONE_ROW(1, 1);

    final int groupRows;
    final int groups;

    Shape(int groupRows, int groups) {
      this.groupRows = groupRows;
      this.groups = groups;
    }
  }

  private final Shape shape;

  /** The first row of each group. */
  private final int[] rows;

  /** Where the columns of each slice end. */
  private final int[] ends;

  private final int[] columns;
  private final double[] values;

  /** Row {@code r} has the entries from {@code starts[r]} up to {@code starts[r + 1]}. */
  static RowSlices[] of(BitSet chosen, int[] starts, int[] columnOfEntry, Entries entries) {
    BitSet left = (BitSet) chosen.clone();
    List<RowSlices> all = new ArrayList<>();
    for (Shape shape : Shape.values()) {
      int[] rows =
          arrange(groups(left, shape.groupRows, starts, columnOfEntry), shape.groups, starts);
      Arrays.stream(rows).forEach(row -> left.clear(row, row + shape.groupRows));
      if (rows.length > 0) {
        all.add(new RowSlices(shape, rows, starts, columnOfEntry, entries));
      }
    }
    return all.toArray(new RowSlices[0]);
  }

  /** The first rows of the groups. */
  private static int[] groups(BitSet rows, int size, int[] starts, int[] columns) {
    IntStream.Builder firsts = IntStream.builder();
    for (int row = rows.nextSetBit(0), end; row >= 0; row = rows.nextSetBit(end)) {
      end = row + 1;
      while (rows.get(end)
          && size > 1
          && Arrays.equals(
              columns, starts[row], starts[row + 1], columns, starts[end], starts[end + 1])) {
        end++;
      }
      // Four rows do better as two pairs than as three and one.
      for (int first = row; end - first >= size && (size < 3 || end - first != 4); first += size) {
        firsts.add(first);
      }
    }
    return firsts.build().toArray();
  }

  /**
   * The groups that fill slices. One is made as soon as it is full, so rows stay near their order.
   */
  private static int[] arrange(int[] groups, int width, int[] starts) {
    int lengths =
        Arrays.stream(groups).map(row -> starts[row + 1] - starts[row]).max().orElse(0) + 1;
    int[][] waiting = new int[lengths][];
    byte[] waitingCounts = new byte[lengths];
    IntStream.Builder arranged = IntStream.builder();
    for (int row : groups) {
      int length = starts[row + 1] - starts[row];
      if (waiting[length] == null) {
        waiting[length] = new int[width];
      }
      waiting[length][waitingCounts[length]++] = row;
      if (waitingCounts[length] == width) {
        Arrays.stream(waiting[length]).forEach(arranged);
        waitingCounts[length] = 0;
      }
    }
    return arranged.build().toArray();
  }

  private RowSlices(Shape shape, int[] rows, int[] starts, int[] columnOfEntry, Entries entries) {
    this.shape = shape;
    this.rows = rows;
    ends = new int[rows.length / shape.groups];
    columns = new int[Arrays.stream(rows).map(row -> starts[row + 1] - starts[row]).sum()];
    values = new double[columns.length * shape.groupRows];
    for (int slice = 0, at = 0; slice < ends.length; ends[slice++] = at) {
      int first = slice * shape.groups;
      for (int i = 0; i < starts[rows[first] + 1] - starts[rows[first]]; i++) {
        for (int group = first; group < first + shape.groups; group++, at++) {
          columns[at] = columnOfEntry[starts[rows[group]] + i];
          for (int row = 0; row < shape.groupRows; row++) {
            values[at * shape.groupRows + row] = entries.value(starts[rows[group] + row] + i);
          }
        }
      }
    }
  }

  /** Sets the elements of {@code y} that belong to some rows. */
  static void multiply(RowSlices[] all, double[] x, double[] y) {
    for (RowSlices slices : all) {
      slices.multiply(x, y);
    }
  }

  private void multiply(double[] x, double[] y) {
    for (int slice = 0, start = 0; slice < ends.length; start = ends[slice++]) {
      if (shape == Shape.EIGHT_ROWS) {
        multiplyEightRows(start, ends[slice], x, y, 8 * slice);
      } else if (shape == Shape.TRIPLES) {
        multiplyTriples(start, ends[slice], x, y, 2 * slice);
      } else if (shape == Shape.PAIRS) {
        multiplyPairs(start, ends[slice], x, y, 4 * slice);
      } else {
        multiplyOneRow(start, ends[slice], x, y, slice);
      }
    }
  }

  private void multiplyOneRow(int start, int end, double[] x, double[] y, int group) {
    double sum = 0;
    for (int at = start; at < end; at++) {
      sum += values[at] * x[columns[at]];
    }
    y[rows[group]] = sum;
  }

  private void multiplyEightRows(int start, int end, double[] x, double[] y, int group) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    double sum4 = 0;
    double sum5 = 0;
    double sum6 = 0;
    double sum7 = 0;
    for (int at = start; at < end; at += 8) {
      sum0 += values[at] * x[columns[at]];
      sum1 += values[at + 1] * x[columns[at + 1]];
      sum2 += values[at + 2] * x[columns[at + 2]];
      sum3 += values[at + 3] * x[columns[at + 3]];
      sum4 += values[at + 4] * x[columns[at + 4]];
      sum5 += values[at + 5] * x[columns[at + 5]];
      sum6 += values[at + 6] * x[columns[at + 6]];
      sum7 += values[at + 7] * x[columns[at + 7]];
    }
    y[rows[group]] = sum0;
    y[rows[group + 1]] = sum1;
    y[rows[group + 2]] = sum2;
    y[rows[group + 3]] = sum3;
    y[rows[group + 4]] = sum4;
    y[rows[group + 5]] = sum5;
    y[rows[group + 6]] = sum6;
    y[rows[group + 7]] = sum7;
  }

  private void multiplyPairs(int start, int end, double[] x, double[] y, int group) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    double sum4 = 0;
    double sum5 = 0;
    double sum6 = 0;
    double sum7 = 0;
    for (int at = start; at < end; at += 4) {
      double x0 = x[columns[at]];
      sum0 += values[2 * at] * x0;
      sum1 += values[2 * at + 1] * x0;
      double x1 = x[columns[at + 1]];
      sum2 += values[2 * at + 2] * x1;
      sum3 += values[2 * at + 3] * x1;
      double x2 = x[columns[at + 2]];
      sum4 += values[2 * at + 4] * x2;
      sum5 += values[2 * at + 5] * x2;
      double x3 = x[columns[at + 3]];
      sum6 += values[2 * at + 6] * x3;
      sum7 += values[2 * at + 7] * x3;
    }
    y[rows[group]] = sum0;
    y[rows[group] + 1] = sum1;
    y[rows[group + 1]] = sum2;
    y[rows[group + 1] + 1] = sum3;
    y[rows[group + 2]] = sum4;
    y[rows[group + 2] + 1] = sum5;
    y[rows[group + 3]] = sum6;
    y[rows[group + 3] + 1] = sum7;
  }

  private void multiplyTriples(int start, int end, double[] x, double[] y, int group) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    double sum4 = 0;
    double sum5 = 0;
    for (int at = start; at < end; at += 2) {
      double x0 = x[columns[at]];
      sum0 += values[3 * at] * x0;
      sum1 += values[3 * at + 1] * x0;
      sum2 += values[3 * at + 2] * x0;
      double x1 = x[columns[at + 1]];
      sum3 += values[3 * at + 3] * x1;
      sum4 += values[3 * at + 4] * x1;
      sum5 += values[3 * at + 5] * x1;
    }
    y[rows[group]] = sum0;
    y[rows[group] + 1] = sum1;
    y[rows[group] + 2] = sum2;
    y[rows[group + 1]] = sum3;
    y[rows[group + 1] + 1] = sum4;
    y[rows[group + 1] + 2] = sum5;
  }
}
