package mpi.mesh;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;

/** A growing list of a matrix's entries. A place is a row and a column, and sorts by them. */
final class Entries {
  /** The longest array, and so the most rows, columns, and entries on one rank. */
  static final int MOST = Integer.MAX_VALUE - 16;

  private long[] places;

  /** The bits of the values, in which form they travel. */
  private long[] values;

  private int size;

  Entries() {
    this(new long[0], new long[0]);
  }

  private Entries(long[] places, long[] values) {
    this.places = places;
    this.values = values;
    size = places.length;
  }

  static long place(int row, int column) {
    return (long) row << Integer.SIZE | column;
  }

  private static int rowOf(long place) {
    return (int) (place >>> Integer.SIZE);
  }

  int size() {
    return size;
  }

  int row(int entry) {
    return rowOf(places[entry]);
  }

  int column(int entry) {
    return (int) places[entry];
  }

  double value(int entry) {
    return Double.longBitsToDouble(values[entry]);
  }

  long[] places() {
    return Arrays.copyOf(places, size);
  }

  void add(long place, double value) throws MPIException {
    reserve(size + 1L);
    places[size] = place;
    values[size++] = Double.doubleToRawLongBits(value);
  }

  void addAll(Entries others) throws MPIException {
    reserve((long) size + others.size);
    System.arraycopy(others.places, 0, places, size, others.size);
    System.arraycopy(others.values, 0, values, size, others.size);
    size += others.size;
  }

  private void reserve(long entries) throws MPIException {
    if (entries > values.length) {
      if (entries > MOST) {
        throw Errors.of(
            Constants.ERR_COUNT, "one rank would have to hold over " + MOST + " entries");
      }
      int length = (int) Math.min(MOST, Math.max(entries, size + size / 2L + 16));
      places = Arrays.copyOf(places, length);
      values = Arrays.copyOf(values, length);
    }
  }

  /** Sends each entry to the owner of its row, and returns those that came here. Collective. */
  Entries sendTo(Ranks comm, IntUnaryOperator ownerOfRow) throws MPIException {
    int[] owners = Agreement.result(comm, () -> new int[size]);
    Arrays.setAll(owners, entry -> ownerOfRow.applyAsInt(row(entry)));
    Routing routing = new Routing(comm, owners);
    return new Entries(routing.send(places), routing.send(values));
  }

  /**
   * One entry for each place, in their order. Repeats add up in ascending order of their values, so
   * the sum does not depend on which ranks gave them.
   */
  Entries merged() {
    SortedKeys sorted = new SortedKeys(places.length == size ? places : places());
    Entries merged = new Entries(sorted.keys, new long[size]);
    merged.size = 0;
    for (int start = 0, end; start < size; start = end) {
      end = start + 1;
      while (end < size && sorted.keys[end] == sorted.keys[start]) {
        end++;
      }
      merged.places[merged.size] = sorted.keys[start];
      merged.values[merged.size++] =
          end - start == 1 ? values[sorted.origins[start]] : sum(sorted.origins, start, end);
    }
    return merged;
  }

  private long sum(int[] entries, int start, int end) {
    double[] terms = new double[end - start];
    Arrays.setAll(terms, term -> value(entries[start + term]));
    Arrays.sort(terms);
    double sum = 0;
    for (double term : terms) {
      sum += term;
    }
    return Double.doubleToRawLongBits(sum);
  }

  /** The graph with an edge for each place that is off the diagonal. */
  static Graph graph(int vertices, long[] places) throws MPIException {
    int edges = (int) Arrays.stream(places).filter(place -> rowOf(place) != (int) place).count();
    int[] from = new int[edges];
    int[] to = new int[edges];
    int edge = 0;
    for (long place : places) {
      if (rowOf(place) != (int) place) {
        from[edge] = rowOf(place);
        to[edge++] = (int) place;
      }
    }
    return Graph.fromEdges(vertices, from, to);
  }
}
