package mpi.grid;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Shares a process grid between hosts of any sizes, by cutting it again and again across its
 * longest side. A cut that falls inside a plane of positions has a step in it.
 */
final class Bisection {
  private final int[] dims;
  private final int[] strides;
  private final long[] areas;

  /** Host h gets {@code positions[first[h]]} up to {@code positions[first[h + 1]]}. */
  private final int[] first;

  private final int[] positions;

  Bisection(int[] dims, long[] areas, int[] hostSizes) {
    this.dims = dims;
    this.areas = areas;
    strides = Shapes.strides(dims);
    first = new int[hostSizes.length + 1];
    for (int host = 0; host < hostSizes.length; host++) {
      first[host + 1] = first[host] + hostSizes[host];
    }
    positions = IntStream.range(0, first[hostSizes.length]).toArray();
  }

  /** The host of each position. Host 0 gets position 0. */
  int[] map() {
    int hosts = first.length - 1;
    share(0, hosts);
    int[] map = new int[positions.length];
    for (int host = 0; host < hosts; host++) {
      for (int i = first[host]; i < first[host + 1]; i++) {
        map[positions[i]] = host;
      }
    }
    return map;
  }

  private void share(int fromHost, int toHost) {
    int hosts = toHost - fromHost;
    if (hosts == 1) {
      return;
    }
    double[] lengths = lengths(first[fromHost], first[toHost]);
    int[] longestFirst =
        IntStream.range(0, dims.length)
            .boxed()
            .sorted(Comparator.comparingDouble(axis -> -lengths[axis]))
            .mapToInt(Integer::intValue)
            .toArray();
    sort(first[fromHost], first[toHost], longestFirst);
    // Cutting between slabs, and not in half, keeps three hosts in a row from getting stepped.
    int slabs = slabs(lengths, hosts)[longestFirst[0]];
    int lowerSlabs = slabs / 2;
    int middle = fromHost + (int) Math.round((double) hosts * lowerSlabs / slabs);
    share(fromHost, middle);
    share(middle, toHost);
  }

  /** The sides of a set of positions, in proportion to their cells; 0 where it cannot be cut. */
  private double[] lengths(int from, int to) {
    double[] lengths = new double[dims.length];
    for (int axis = 0; axis < dims.length; axis++) {
      // The spread, unlike the bounding box, is hardly moved by the step of an earlier cut.
      double sum = 0;
      double squares = 0;
      int origin = coordinate(positions[from], axis);
      for (int i = from; i < to; i++) {
        double offset = coordinate(positions[i], axis) - origin;
        sum += offset;
        squares += offset * offset;
      }
      double mean = sum / (to - from);
      double variance = squares / (to - from) - mean * mean;
      lengths[axis] = squares == 0 ? 0 : Math.sqrt(12 * variance + 1) / areas[axis];
    }
    return lengths;
  }

  /** How many hosts would lie along each side if all were near to cubes. */
  private static int[] slabs(double[] lengths, int hosts) {
    int[] slabs = new int[lengths.length];
    Arrays.fill(slabs, 1);
    while (Shapes.product(slabs) < hosts) {
      int thickest = 0;
      for (int axis = 1; axis < slabs.length; axis++) {
        if (lengths[axis] / slabs[axis] > lengths[thickest] / slabs[thickest]) {
          thickest = axis;
        }
      }
      slabs[thickest]++;
    }
    return slabs;
  }

  private void sort(int from, int to, int[] axes) {
    long[] keys = new long[to - from];
    for (int i = from; i < to; i++) {
      long key = 0;
      for (int axis : axes) {
        key = key * dims[axis] + coordinate(positions[i], axis);
      }
      keys[i - from] = key << 32 | positions[i];
    }
    Arrays.sort(keys);
    for (int i = from; i < to; i++) {
      positions[i] = (int) keys[i - from];
    }
  }

  private int coordinate(int position, int axis) {
    return position / strides[axis] % dims[axis];
  }
}
