package mpi.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import mpi.internal.bridge.Arenas;
import mpi.internal.bridge.Buffers;
import mpi.internal.natives.EnvironmentNatives;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the buffers of a window's operations reachable until those are complete on this rank.
 *
 * <p>A buffer is added once its operation has started, and a synchronising call takes a {@link
 * #mark} before it starts. So that call never releases a buffer that another thread's later
 * operation uses.
 *
 * <p>A small buffer that is used again becomes a resident until the epoch ends, so that a loop of
 * operations and flushes takes no lock here.
 */
public final class WinBuffers {
  /** In place of a rank. */
  public static final int ALL_TARGETS = Integer.MIN_VALUE;

  /** A buffer weighs 1, and 1 more for each 256 KiB. */
  private static final int WEIGHT_SHIFT = 18;

  private static final long LEAST_LIMIT = 1024;

  /** The most buffers of one operation. */
  private static final int RECENT = 3;

  private static final int MOST_RESIDENTS = 16;

  private static final int PROC_NULL = EnvironmentNatives.constant("PROC_NULL");

  private static final class Use {
    @Nullable Object buffer;
    @Nullable Object arena;
    int target;
    long number;
    long weight;
  }

  /** Those from {@link #size} on are spare, so that a steady program allocates nothing. */
  private final List<Use> uses = new ArrayList<>();

  /** Each has the place that its identity hash gives it. */
  private final AtomicReferenceArray<@Nullable Object> residents =
      new AtomicReferenceArray<>(MOST_RESIDENTS);

  /** The hash of the last buffer that would have had each place. */
  private final int[] applicants = new int[MOST_RESIDENTS];

  private volatile boolean hasResidents;
  private volatile boolean hasUses;
  private @Nullable Runnable letGoOfAll;
  private int size;
  private long weight;
  private long limit = LEAST_LIMIT;
  private volatile long added;

  /** Returns whether so much is held that completing the operations is worth it. */
  public boolean add(
      int target, @Nullable Object first, @Nullable Object second, @Nullable Object third) {
    return !(isResident(first) && isResident(second) && isResident(third))
        && addAll(target, first, second, third);
  }

  private boolean isResident(@Nullable Object buffer) {
    return buffer == null || residents.get(placeOf(buffer)) == buffer;
  }

  private static int placeOf(Object buffer) {
    return System.identityHashCode(buffer) & (MOST_RESIDENTS - 1);
  }

  private boolean admit(Object buffer) {
    if (Arenas.isInOne(buffer)) {
      // The program may close the arena after a flush.
      return false;
    }
    int place = placeOf(buffer);
    boolean isRepeat = applicants[place] == System.identityHashCode(buffer);
    applicants[place] = System.identityHashCode(buffer);
    if (isRepeat && residents.get(place) == null && Buffers.bytes(buffer) >> WEIGHT_SHIFT == 0) {
      hasResidents = true;
      residents.set(place, buffer);
    }
    return isResident(buffer);
  }

  private synchronized boolean addAll(
      int target, @Nullable Object first, @Nullable Object second, @Nullable Object third) {
    long number = added + 1;
    added = number;
    add(target, first, number);
    add(target, second, number);
    add(target, third, number);
    return weight > limit && !dropRepeats();
  }

  private void add(int target, @Nullable Object buffer, long number) {
    if (buffer != null && target != PROC_NULL && !admit(buffer)) {
      list(target, buffer, number);
    }
  }

  private void list(int target, Object buffer, long number) {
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
    use.arena = Arenas.hold(buffer);
    if (use.arena != null && letGoOfAll == null) {
      letGoOfAll = () -> release(ALL_TARGETS, Long.MAX_VALUE);
      Arenas.atEndOfMpi(letGoOfAll);
    }
    use.target = target;
    use.number = number;
    use.weight = 1 + Math.min(Buffers.bytes(buffer) >> WEIGHT_SHIFT, LEAST_LIMIT / 4);
    weight += use.weight;
    hasUses = true;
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

  /** As {@link #mark}, for a call that ends the epoch on every target. */
  public long markEnd() {
    return hasResidents ? evictResidents() : added;
  }

  private synchronized long evictResidents() {
    hasResidents = false;
    for (int place = 0; place < MOST_RESIDENTS; place++) {
      applicants[place] = 0;
      Object resident = residents.get(place);
      if (resident != null) {
        residents.set(place, null);
        list(ALL_TARGETS, resident, added);
      }
    }
    return added;
  }

  /** Lets go of what was added for a target up to the mark. */
  public void release(int target, long mark) {
    if (hasUses) {
      releaseUses(target, mark);
    }
  }

  private synchronized void releaseUses(int target, long mark) {
    int kept = 0;
    for (int i = 0; i < size; i++) {
      Use use = uses.get(i);
      if (use.number <= mark && (target == ALL_TARGETS || use.target == target)) {
        use.buffer = null;
        Arenas.release(use.arena);
        use.arena = null;
        weight -= use.weight;
      } else {
        uses.set(i, uses.set(kept++, use));
      }
    }
    size = kept;
    hasUses = kept > 0;
    limit = Math.max(LEAST_LIMIT, 2 * weight);
    if (uses.size() > 2 * limit) {
      uses.subList((int) limit, uses.size()).clear();
    }
  }
}
