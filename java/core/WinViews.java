package mpi.internal;

import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import mpi.internal.natives.WinViewNatives;

/**
 * The buffers onto one window's memory. Each has a mapping of its own, which lasts until it is
 * unreachable; every slice, duplicate and typed view of a direct buffer refers to the original.
 */
public final class WinViews {
  private static final Cleaner CLEANER = cleaner();

  /** A process has only so many mappings, so even a small one counts as this many bytes. */
  private static final long LEAST_WEIGHT = 64 << 10;

  private static final long SLACK_BYTES = 256 << 20;

  private static long mapped;

  /** The least that was mapped since the last collection that we asked for. */
  private static long leastMapped;

  private final Map<Integer, ByteBuffer> wholeByRank = new HashMap<>();

  /** A new cleaner is a new thread, and with a second thread arrays are no longer pinned. */
  private static Cleaner cleaner() {
    try {
      return (Cleaner) WinViewNatives.commonCleaner();
    } catch (LinkageError otherJdk) {
      return Cleaner.create();
    }
  }

  public synchronized ByteBuffer whole(long win, int rank) {
    int bytes = WinViewNatives.bytes(win, rank);
    ByteBuffer whole = wholeByRank.get(rank);
    if (whole == null) {
      whole = part(win, rank, 0, bytes);
      wholeByRank.put(rank, whole);
    }
    return whole.duplicate().order(ByteOrder.nativeOrder());
  }

  public synchronized void clear() {
    wholeByRank.clear();
  }

  public static ByteBuffer part(long win, int rank, long offset, int length) {
    collectIfDue();
    long mapping = WinViewNatives.map(win, rank, offset, length);
    ByteBuffer view = (ByteBuffer) WinViewNatives.wrap(mapping, length);
    long weight = Math.max(length, LEAST_WEIGHT);
    count(weight);
    CLEANER.register(
        view,
        () -> {
          WinViewNatives.unmap(mapping);
          count(-weight);
        });
    return view.order(ByteOrder.nativeOrder());
  }

  private static synchronized void count(long weight) {
    mapped += weight;
    leastMapped = Math.min(leastMapped, mapped);
  }

  /** The collector does not see this memory, so it is prompted whenever that has doubled. */
  public static void collectIfDue() {
    synchronized (WinViews.class) {
      if (mapped <= 2 * leastMapped + SLACK_BYTES) {
        return;
      }
      leastMapped = mapped;
    }
    System.gc();
  }
}
