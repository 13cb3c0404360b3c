package mpi.internal;

import java.nio.Buffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import mpi.internal.bridge.Buffers;
import mpi.internal.natives.EnvironmentNatives;

/**
 * Keeps the buffers of a window's operations reachable until those are complete on this rank.
 *
 * <p>A buffer is added once its operation has started, and a synchronising call takes a {@link
 * #mark} before it starts. So that call never releases a buffer that another thread's later
 * operation uses.
 */
public final class WinBuffers {
  /** In place of a rank. */
  public static final int ALL_TARGETS = Integer.MIN_VALUE;

  /** A buffer weighs 1, and 1 more for each 256 KiB. */
  private static final int WEIGHT_SHIFT = 18;

  private static final long LEAST_LIMIT = 1024;

  /** The most buffers of one operation. */
  private static final int RECENT = 3;

  private static final int PROC_NULL = EnvironmentNatives.constant("PROC_NULL");

  private static final class Use {
    @Nullable Object buffer;
    int target;
    long number;
    long weight;
  }

  /** Those from {@link #size} on are spare, so that a steady program allocates nothing. */
  private final List<Use> uses = new ArrayList<>();

  private int size;
  private long weight;
  private long limit = LEAST_LIMIT;
  private volatile long added;

  /** Returns whether so much is held that completing the operations is worth it. */
  public synchronized boolean add(
      int target, @Nullable Buffer first, @Nullable Buffer second, @Nullable Buffer third) {
    long number = added + 1;
    added = number;
    add(target, first, number);
    add(target, second, number);
    add(target, third, number);
    return weight > limit && !dropRepeats();
  }

  private void add(int target, @Nullable Object buffer, long number) {
    if (buffer == null || target == PROC_NULL) {
      return;
    }
    for (int i = Math.max(0, size - RECENT); i < size; i++) {
      Use recent = uses.get(i);
      if (recent.buffer == buffer && recent.target == target) {
        recent.number = number;
        return;
      }
    }
    if (size == uses.size()) {
      uses.add(new Use());
    }
    Use use = uses.get(size++);
    use.buffer = buffer;
    use.target = target;
    use.number = number;
    use.weight = 1 + Math.min(Buffers.bytes(buffer) >> WEIGHT_SHIFT, LEAST_LIMIT / 4);
    weight += use.weight;
  }

  /** Keeps the last use of each buffer on each target. Tells whether that freed much. */
  private boolean dropRepeats() {
    IdentityHashMap<Object, Set<Integer>> targets = new IdentityHashMap<>();
    for (int i = size - 1; i >= 0; i--) {
      Use use = uses.get(i);
      if (!targets.computeIfAbsent(use.buffer, unused -> new HashSet<>()).add(use.target)) {
        use.number = 0;
      }
    }
    release(ALL_TARGETS, 0);
    return weight <= LEAST_LIMIT / 2;
  }

  public long mark() {
    return added;
  }

  /** Lets go of what was added for a target up to the mark. */
  public synchronized void release(int target, long mark) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      Use use = uses.get(i);
      if (use.number <= mark && (target == ALL_TARGETS || use.target == target)) {
        use.buffer = null;
        weight -= use.weight;
      } else {
        uses.set(i, uses.set(kept++, use));
      }
    }
    size = kept;
    limit = Math.max(LEAST_LIMIT, 2 * weight);
    if (uses.size() > 2 * limit) {
      uses.subList((int) limit, uses.size()).clear();
    }
  }
}
