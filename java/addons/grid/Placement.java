package mpi.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Places ranks in a process grid so that each host holds a compact block. It is a pure function of
 * its arguments, so every rank works out the same answer.
 *
 * <p>Positions are numbered in C order. A <em>map</em> gives the host of each position.
 */
final class Placement {
  private final int[] dims;
  private final boolean[] periodic;
  private final long[] areas;
  private final int[] strides;
  private final int ranks;

  /** Takes the process grid, and the cells on a block's face across each axis. */
  Placement(int[] dims, boolean[] periodic, long[] areas) {
    this.dims = dims;
    this.periodic = periodic;
    this.areas = areas;
    strides = Shapes.strides(dims);
    ranks = (int) Shapes.product(dims);
  }

  /**
   * Returns the position of each rank, given any label for the host of each. Rank 0 stays first.
   * Neither more faces nor more cells cross between hosts than in rank order.
   */
  int[] positions(int[] hostLabels) {
    int[] hostOfRank = numberInOrder(hostLabels);
    int[] hostSizes = new int[Arrays.stream(hostOfRank).max().orElse(0) + 1];
    for (int host : hostOfRank) {
      hostSizes[host]++;
    }
    long[] ones = new long[dims.length];
    Arrays.fill(ones, 1);
    long facesInRankOrder = crossing(hostOfRank, ones);
    int[] best = hostOfRank;
    for (int[] map : candidates(hostSizes)) {
      if (crossing(map, areas) < crossing(best, areas) && crossing(map, ones) <= facesInRankOrder) {
        best = map;
      }
    }
    int[] ranksByHost = groupByHost(hostOfRank);
    int[] positionsByHost = groupByHost(best);
    int[] positions = new int[ranks];
    for (int i = 0; i < ranks; i++) {
      positions[ranksByHost[i]] = positionsByHost[i];
    }
    return positions;
  }

  private static int[] numberInOrder(int[] labels) {
    Map<Integer, Integer> numbers = new HashMap<>();
    int[] numbered = new int[labels.length];
    for (int rank = 0; rank < labels.length; rank++) {
      numbered[rank] = numbers.computeIfAbsent(labels[rank], label -> numbers.size());
    }
    return numbered;
  }

  /** The indices of a map, ordered by host and then by index. */
  private static int[] groupByHost(int[] map) {
    return IntStream.range(0, map.length)
        .mapToLong(index -> (long) map[index] << 32 | index)
        .sorted()
        .mapToInt(key -> (int) key)
        .toArray();
  }

  private List<int[]> candidates(int[] hostSizes) {
    List<int[]> maps = new ArrayList<>();
    if (hostSizes.length == 1 || hostSizes.length == ranks) {
      return maps;
    }
    boolean even = Arrays.stream(hostSizes).allMatch(size -> size == hostSizes[0]);
    int[] bricks = even ? bricks(hostSizes.length) : null;
    if (bricks != null) {
      maps.add(bricks);
    }
    maps.add(new Bisection(dims, areas, hostSizes).map());
    return maps;
  }

  /** The best tiling with one equal brick a host. */
  private int @Nullable [] bricks(int hosts) {
    int[] counts =
        Factoring.cheapest(
            hosts,
            dims.length,
            (axis, count) -> {
              long cuts = periodic[axis] && count > 1 ? count : count - 1;
              return dims[axis] % count == 0
                  ? cuts * (ranks / dims[axis]) * areas[axis]
                  : Factoring.FORBIDDEN;
            });
    if (counts == null) {
      return null;
    }
    int[] map = new int[ranks];
    for (int position = 0; position < ranks; position++) {
      int[] at = Shapes.coordinates(position, dims);
      Arrays.setAll(at, axis -> at[axis] / (dims[axis] / counts[axis]));
      map[position] = (int) Shapes.index(at, counts);
    }
    return map;
  }

  /** The total weight of the faces between positions on different hosts. */
  private long crossing(int[] map, long[] weights) {
    long total = 0;
    for (int axis = 0; axis < dims.length; axis++) {
      int last = dims[axis] - 1;
      for (int position = 0; position < ranks; position++) {
        boolean atEdge = position / strides[axis] % dims[axis] == last;
        int next = position + strides[axis] * (atEdge ? -last : 1);
        if ((periodic[axis] || !atEdge) && map[position] != map[next]) {
          total += weights[axis];
        }
      }
    }
    return total;
  }
}
