package cartwheel.objects;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import mpi.objects.KnomialTree;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("project")
class KnomialTreeTest {
  private static final int MAX = Integer.MAX_VALUE;

  @Test
  void hasTheTextbookShape() {
    KnomialTree binomial = KnomialTree.of(8, 2, 0);
    assertArrayEquals(new int[] {1, 2, 4}, binomial.children(0));
    assertArrayEquals(new int[] {5, 6}, binomial.children(4));
    assertEquals(OptionalInt.of(6), binomial.parent(7));
    assertEquals(OptionalInt.of(2), binomial.arrivalLevel(0, 7));
    assertEquals(OptionalInt.empty(), binomial.arrivalLevel(2, 7));

    KnomialTree ternary = KnomialTree.of(11, 3, 4);
    assertArrayEquals(new int[] {3, 5, 0, 6, 9}, ternary.children(4));
    assertArrayEquals(new int[] {10}, ternary.children(9));
    assertArrayEquals(new int[] {0, 1, 3}, KnomialTree.of(4, MAX, 2).children(2));
  }

  @Test
  void everySmallTreeDeliversEachRankOnceAndInOrder() {
    for (int size = 1; size <= 28; size++) {
      for (int radix : new int[] {2, 3, 4, 5, 7, 27, 28, MAX}) {
        for (int root = 0; root < size; root++) {
          KnomialTree tree = KnomialTree.of(size, radix, root);
          assertArrayEquals(new int[] {0, size}, subtree(tree, root), tree::toString);
          for (int rank = 0; rank < size; rank++) {
            for (int source = 0; source < size; source++) {
              assertEquals(levelOnPath(tree, rank, source), tree.arrivalLevel(rank, source));
            }
          }
        }
      }
    }
  }

  @Test
  void randomTreesUpToAMillionRanksDeliverEachRankOnceAndInOrder() {
    SplittableRandom random = new SplittableRandom(1);
    for (int size = 1_000_000; size > 30; size /= 4) {
      KnomialTree tree = KnomialTree.of(size, random.nextInt(2, 20), random.nextInt(size));
      assertArrayEquals(new int[] {0, size}, subtree(tree, tree.root()), tree::toString);
    }
  }

  @Test
  void nothingOverflowsAtTheLargestSize() {
    SplittableRandom random = new SplittableRandom(2);
    for (int radix : new int[] {2, 3, 10, 1290, 1291, 46_340, 46_341, 65_536}) {
      for (int root : new int[] {0, MAX - 1, random.nextInt(MAX)}) {
        KnomialTree tree = KnomialTree.of(MAX, radix, root);
        BigInteger base = BigInteger.valueOf(radix);
        assertTrue(base.pow(tree.levels()).longValueExact() >= MAX);
        assertTrue(base.pow(tree.levels() - 1).longValueExact() < MAX);
        for (int start : new int[] {0, MAX - 1, MAX - 2, 1 << 30, random.nextInt(MAX)}) {
          int lastLevel = -1;
          for (int rank = start; rank != root; ) {
            int child = rank;
            rank = tree.parent(child).getAsInt();
            assertTrue(Arrays.stream(tree.children(rank)).anyMatch(each -> each == child));
            int level = tree.arrivalLevel(rank, start).getAsInt();
            assertTrue(lastLevel < level && level < tree.levels());
            lastLevel = level;
          }
        }
      }
    }
    KnomialTree flat = KnomialTree.of(MAX, MAX, MAX - 1);
    assertEquals(1, flat.levels());
    assertEquals(OptionalInt.of(MAX - 1), flat.parent(0));
    assertEquals(0, flat.children(MAX - 2).length);
    assertEquals(OptionalInt.of(1), KnomialTree.of(MAX, MAX - 1, 0).arrivalLevel(0, MAX - 1));
  }

  @Test
  void isAValue() {
    KnomialTree tree = KnomialTree.of(9, 3, 2);
    assertEquals(tree, KnomialTree.of(9, 3, 2));
    assertEquals(tree.hashCode(), KnomialTree.of(9, 3, 2).hashCode());
    assertNotEquals(tree, KnomialTree.of(8, 3, 2));
    assertNotEquals(tree, KnomialTree.of(9, 2, 2));
    assertNotEquals(tree, KnomialTree.of(9, 3, 1));
    assertEquals("KnomialTree[size=9, radix=3, root=2]", tree.toString());
    assertEquals(0, KnomialTree.of(1, 2, 0).levels());
  }

  @Test
  void refusesBadArguments() {
    KnomialTree tree = KnomialTree.of(4, 2, 0);
    assertThrows(IllegalArgumentException.class, () -> KnomialTree.of(0, 2, 0));
    assertThrows(IllegalArgumentException.class, () -> KnomialTree.of(4, 1, 0));
    for (int bad : new int[] {-1, 4}) {
      assertThrows(IllegalArgumentException.class, () -> KnomialTree.of(4, 2, bad));
      assertThrows(IllegalArgumentException.class, () -> tree.parent(bad));
      assertThrows(IllegalArgumentException.class, () -> tree.children(bad));
      assertThrows(IllegalArgumentException.class, () -> tree.arrivalLevel(bad, 0));
      assertThrows(IllegalArgumentException.class, () -> tree.arrivalLevel(0, bad));
    }
  }

  /** Checks that the ranks below one form a run, and returns its start and end. */
  private static int[] subtree(KnomialTree tree, int rank) {
    int start = rank;
    int end = rank + 1;
    int ranks = 1;
    int[] childrenAtLevel = new int[tree.levels()];
    for (int child : tree.children(rank)) {
      assertEquals(rank, tree.parent(child).getAsInt());
      assertTrue(++childrenAtLevel[tree.arrivalLevel(rank, child).getAsInt()] < tree.radix());
      int[] below = subtree(tree, child);
      start = Math.min(start, below[0]);
      end = Math.max(end, below[1]);
      ranks += below[1] - below[0];
    }
    assertEquals(end - start, ranks);
    return new int[] {start, end};
  }

  /** Follows the source's parents; the last hop's level is the first block that holds both ends. */
  private static OptionalInt levelOnPath(KnomialTree tree, int rank, int source) {
    for (int at = source; tree.parent(at).isPresent(); at = tree.parent(at).getAsInt()) {
      if (tree.parent(at).getAsInt() == rank) {
        int level = 0;
        for (long block = tree.radix(); at / block != rank / block; block *= tree.radix()) {
          level++;
        }
        return OptionalInt.of(level);
      }
    }
    return OptionalInt.empty();
  }
}
