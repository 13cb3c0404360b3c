package mpi.objects;

import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tree along which values are reduced and broadcast. It is plain arithmetic and needs no MPI.
 *
 * <p>At level 0 the ranks form blocks of {@code radix}, at level 1 blocks of {@code radix²}, and so
 * on until one block holds them all. A block's leader is the root if the block holds it, and
 * otherwise its lowest rank. At each level, a leader collects from the leaders of the smaller
 * blocks in its own.
 *
 * <p>Every subtree is therefore a run of consecutive ranks, so values combine in rank order, and
 * they are grouped in the same way for every root.
 */
public final class KnomialTree {
  private final int size;
  private final int radix;
  private final int root;

  private KnomialTree(int size, int radix, int root) {
    this.size = size;
    this.radix = radix;
    this.root = root;
  }

  /**
   * Returns the tree over ranks 0 to {@code size - 1}. Radix 2 gives a binomial tree, and a radix
   * of {@code size} or more a flat one.
   *
   * @throws IllegalArgumentException if size is below 1, radix is below 2, or root is not a rank
   */
  public static KnomialTree of(int size, int radix, int root) {
    if (size < 1) {
      throw new IllegalArgumentException("size " + size + " is below 1");
    }
    if (radix < 2) {
      throw new IllegalArgumentException("radix " + radix + " is below 2");
    }
    KnomialTree tree = new KnomialTree(size, radix, root);
    tree.checkRank("root", root);
    return tree;
  }

  /** Returns the number of ranks. */
  public int size() {
    return size;
  }

  /** Returns the most ranks that meet at one level: a leader and {@code radix - 1} children. */
  public int radix() {
    return radix;
  }

  /** Returns the rank that has no parent. */
  public int root() {
    return root;
  }

  /** Returns the number of levels: the logarithm of the size to base radix, rounded up. */
  public int levels() {
    return levelJoining(0, size - 1) + 1;
  }

  /** Returns the rank to which {@code rank} sends in a reduction, or nothing for the root. */
  public OptionalInt parent(int rank) {
    checkRank("rank", rank);
    for (int level = 0; rank != root; level++) {
      int leader = leader(rank, blockSize(level));
      if (leader != rank) {
        return OptionalInt.of(leader);
      }
    }
    return OptionalInt.empty();
  }

  /** Returns the ranks that send to {@code rank} in a reduction, by level and then by rank. */
  public int[] children(int rank) {
    checkRank("rank", rank);
    return IntStream.range(0, levels())
        .flatMap(level -> IntStream.of(meeting(rank, level)))
        .filter(member -> member != rank)
        .toArray();
  }

  /**
   * Returns the level, from 0, at which the data of {@code source} reaches {@code rank} in a
   * reduction, directly or as part of a child's result. It is empty if {@code source} is not below
   * {@code rank} in the tree.
   */
  public OptionalInt arrivalLevel(int rank, int source) {
    checkRank("rank", rank);
    checkRank("source", source);
    int level = levelJoining(rank, source);
    return level >= 0 && leader(rank, blockSize(level)) == rank
        ? OptionalInt.of(level)
        : OptionalInt.empty();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof KnomialTree)) {
      return false;
    }
    KnomialTree tree = (KnomialTree) other;
    return size == tree.size && radix == tree.radix && root == tree.root;
  }

  @Override
  public int hashCode() {
    return Objects.hash(size, radix, root);
  }

  @Override
  public String toString() {
    return "KnomialTree[size=" + size + ", radix=" + radix + ", root=" + root + "]";
  }

  /** A leader and its children at one level, in rank order; empty if the rank does not lead. */
  int[] meeting(int rank, int level) {
    long block = blockSize(level);
    if (leader(rank, block) != rank) {
      return new int[0];
    }
    long part = block / radix;
    long first = rank - rank % block;
    long ranks = Math.min(block, size - first);
    int[] members = new int[(int) ((ranks + part - 1) / part)];
    for (int i = 0; i < members.length; i++) {
      members[i] = leader((int) (first + i * part), part);
    }
    return members;
  }

  private int leader(int rank, long block) {
    return rank / block == root / block ? root : (int) (rank - rank % block);
  }

  /** Stays below 2^62: the block one level down is smaller than the size. */
  private long blockSize(int level) {
    long block = radix;
    for (int i = 0; i < level; i++) {
      block *= radix;
    }
    return block;
  }

  /** The lowest level at which one block holds both ranks; -1 if they are the same. */
  private int levelJoining(int one, int other) {
    int level = -1;
    for (int a = one, b = other; a != b; a /= radix, b /= radix) {
      level++;
    }
    return level;
  }

  private void checkRank(String name, int rank) {
    if (rank < 0 || rank >= size) {
      throw new IllegalArgumentException(name + " " + rank + " is outside 0.." + (size - 1));
    }
  }
}
