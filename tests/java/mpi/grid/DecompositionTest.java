package mpi.grid;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("project")
class DecompositionTest {
  private static int[] choose(int ranks, int... sizes) {
    return Decomposition.chooseProcesses(sizes, new int[sizes.length], ranks);
  }

  @Test
  void processGridFitsTheShape() {
    assertArrayEquals(new int[] {16, 1}, choose(16, 4096, 64));
    assertArrayEquals(new int[] {1, 16}, choose(16, 64, 4096));
    assertArrayEquals(new int[] {4, 4}, choose(16, 512, 512));
    assertArrayEquals(new int[] {3, 2}, choose(6, 100, 100));
    assertArrayEquals(new int[] {8, 8, 1}, choose(64, 1000, 1000, 10));
    assertArrayEquals(new int[] {50, 50, 40}, choose(100_000, 4000, 4000, 4000));
    assertArrayEquals(
        new int[] {Integer.MAX_VALUE, 1}, choose(Integer.MAX_VALUE, Integer.MAX_VALUE, 9));
  }

  @Test
  void everyRankNeedsACell() {
    assertArrayEquals(new int[] {2, 3}, choose(6, 2, 3));
    assertNull(choose(5, 3, 3));
    assertNull(choose(7, 2, 3));
  }

  @Test
  void choiceHasTheLeastSurfaceOfAll() {
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      int[] sizes = random.ints(1 + random.nextInt(4), 1, trial % 2 == 0 ? 12 : 300).toArray();
      int[] fixed = new int[sizes.length];
      fixed[random.nextInt(sizes.length)] = random.nextInt(4);
      int ranks = 1 + random.nextInt(96);
      int[] chosen = Decomposition.chooseProcesses(sizes, fixed, ranks);
      String label = Arrays.toString(sizes) + Arrays.toString(fixed) + ranks;
      long least = leastSurface(sizes, fixed, new int[sizes.length], 0, ranks);
      assertEquals(least, chosen == null ? Long.MAX_VALUE : surface(sizes, fixed, chosen), label);
      assertTrue(chosen == null || Shapes.product(chosen) == ranks, label);
    }
  }

  private static long leastSurface(int[] sizes, int[] fixed, int[] parts, int axis, int ranks) {
    if (axis == sizes.length) {
      return ranks == 1 ? surface(sizes, fixed, parts) : Long.MAX_VALUE;
    }
    long least = Long.MAX_VALUE;
    for (parts[axis] = 1; parts[axis] <= ranks; parts[axis]++) {
      if (ranks % parts[axis] == 0) {
        least = Math.min(least, leastSurface(sizes, fixed, parts, axis + 1, ranks / parts[axis]));
      }
    }
    return least;
  }

  /** The cells on the faces of all blocks, counted block by block. */
  private static long surface(int[] sizes, int[] fixed, int[] parts) {
    for (int axis = 0; axis < sizes.length; axis++) {
      if (parts[axis] > sizes[axis] || (fixed[axis] != 0 && fixed[axis] != parts[axis])) {
        return Long.MAX_VALUE;
      }
    }
    Decomposition decomposition = new Decomposition(sizes, new boolean[sizes.length], parts);
    long surface = 0;
    for (int rank = 0; rank < decomposition.ranks(); rank++) {
      Block block = decomposition.block(rank);
      for (int axis = 0; axis < sizes.length; axis++) {
        surface += 2 * block.cells() / block.size(axis);
      }
    }
    return surface;
  }

  @Test
  void everyCellIsInItsOwnersBlockAndNoOther() {
    Random random = new Random(2);
    for (int trial = 0; trial < 200; trial++) {
      int[] sizes = random.ints(1 + random.nextInt(3), 1, 12).toArray();
      int[] parts = Arrays.stream(sizes).map(size -> 1 + random.nextInt(size)).toArray();
      Decomposition decomposition = new Decomposition(sizes, new boolean[sizes.length], parts);
      long dealt = 0;
      for (int rank = 0; rank < decomposition.ranks(); rank++) {
        Block block = decomposition.block(rank);
        dealt += block.cells();
        for (int axis = 0; axis < sizes.length; axis++) {
          assertEquals((double) sizes[axis] / parts[axis], block.size(axis), 0.999);
        }
      }
      assertEquals(Shapes.product(sizes), dealt);
      for (long index = 0; index < dealt; index++) {
        int[] cell = Shapes.coordinates(index, sizes);
        assertTrue(decomposition.block(decomposition.owner(cell)).contains(cell));
      }
    }
  }

  @Test
  void theLongestAxisDoesNotOverflow() {
    int size = Integer.MAX_VALUE;
    Decomposition line =
        new Decomposition(new int[] {size}, new boolean[] {true}, new int[] {1000});
    assertEquals(size, line.block(999).end(0));
    assertEquals(999, line.owner(new int[] {size - 1}));
    assertEquals(999, line.owner(new int[] {-1}));
    assertEquals(0, line.owner(new int[] {size}));
  }

  @Test
  void tilesAreBoundedRunsThatCoverTheFileOnce() {
    Random random = new Random(3);
    for (int trial = 0; trial < 500; trial++) {
      int[] shape = random.ints(1 + random.nextInt(4), 1, 9).toArray();
      boolean fortranOrder = random.nextBoolean();
      int ranks = 1 + random.nextInt(7);
      int limit = 1 + random.nextInt(100);
      Tiling tiling = new Tiling(shape, fortranOrder, ranks, limit);
      assertTrue(tiling.capacity() <= Math.min(limit, (Shapes.product(shape) + ranks - 1) / ranks));
      long covered = 0;
      for (int rank = 0; rank < ranks; rank++) {
        for (long round = 0; round < tiling.rounds(); round++) {
          Block tile = tiling.round(round).of(rank);
          if (tile != null) {
            assertEquals(covered, tiling.offset(tile));
            assertTrue(tile.cells() <= tiling.capacity());
            covered += tile.cells();
            int[] last =
                Shapes.coordinates(covered - 1, fortranOrder ? Shapes.reversed(shape) : shape);
            assertTrue(tile.contains(fortranOrder ? Shapes.reversed(last) : last));
          }
        }
      }
      assertEquals(Shapes.product(shape), covered);
    }
  }
}
