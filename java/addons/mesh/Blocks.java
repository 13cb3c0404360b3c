package mpi.mesh;

import java.util.stream.IntStream;

/** Numbers from 0, dealt to the ranks in runs. The first runs are one longer if need be. */
final class Blocks {
  final int count;
  private final int shortest;
  private final int longer;

  Blocks(int count, int ranks) {
    this.count = count;
    shortest = count / ranks;
    longer = count % ranks;
  }

  int start(int rank) {
    return rank * shortest + Math.min(rank, longer);
  }

  int size(int rank) {
    return start(rank + 1) - start(rank);
  }

  int[] of(int rank) {
    return IntStream.range(start(rank), start(rank + 1)).toArray();
  }

  int owner(int number) {
    return number < start(longer) ? number / (shortest + 1) : (number - longer) / shortest;
  }
}
