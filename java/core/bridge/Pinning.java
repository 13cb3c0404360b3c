package mpi.internal.bridge;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.bridge.Codes.Limits;
import mpi.internal.bridge.Codes.RequestNumber;
import mpi.internal.bridge.Codes.Traits;
import mpi.internal.loader.Settings;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an array may stay pinned while a call waits for another rank. Under most
 * collectors that stops all collection, and with it every other thread that allocates.
 */
public final class Pinning {
  /** The widest predefined datatype. */
  private static final int WIDEST_ITEM = 16;

  private static volatile String setting = "auto";
  private static volatile boolean callsMayOverlap;
  private static volatile boolean hasUserOperations;
  private static volatile @Nullable Runnable shutdownGuard;
  private static int ranks;

  private Pinning() {}

  /** {@code guard} becomes a shutdown hook when the first array is pinned. */
  public static void configure(boolean threadMultiple, int worldSize, Runnable guard) {
    ranks = worldSize;
    callsMayOverlap = threadMultiple;
    shutdownGuard = guard;
  }

  /** Reads the setting, so that a bad value shows before MPI starts. */
  public static void readSetting() {
    setting = Settings.choice("pin", "auto", "always", "never");
  }

  public static void noteUserOperation() {
    hasUserOperations = true;
  }

  /**
   * The trait for the arrays of a call with at most this many items, whose datatypes' numbers have
   * these bits. A call that is surely small is not worth the question.
   */
  public static int ask(long items, long datatypes) {
    boolean isPredefined = datatypes < 2 * Handle.LAST_PREDEFINED_TYPE;
    boolean isSmall = isPredefined && items <= Limits.ALWAYS_COPIED / WIDEST_ITEM;
    return !isSmall && isHarmless() ? Traits.MAY_PIN : 0;
  }

  /** Whether a wait may pin an array, given the bits of the numbers of all its requests. */
  public static boolean askForWait(long requests) {
    return (requests & RequestNumber.LARGE_RECEIVE) != 0 && isHarmless();
  }

  public static long forEachRank(long count) {
    return count * ranks;
  }

  /** Of an {@code int[]} or a {@code long[]}. */
  public static long total(@Nullable Object counts) {
    long total = 0;
    if (counts instanceof int[]) {
      for (int count : (int[]) counts) total += count;
    } else if (counts instanceof long[]) {
      for (long count : (long[]) counts) total += count;
    }
    return total;
  }

  public static long union(long @Nullable [] datatypes) {
    long bits = 0;
    for (int i = 0; datatypes != null && i < datatypes.length; i++) {
      bits |= datatypes[i];
    }
    return bits;
  }

  /** The native library has its own reasons to refuse too. */
  public static boolean isHarmless() {
    String choice = setting;
    if (shutdownGuard == null || choice.equals("never")) {
      return false;
    }
    // Another thread could start a reduction whose function MPI then runs inside this call.
    boolean calledBack = callsMayOverlap && hasUserOperations;
    boolean forced = choice.equals("always");
    if (!calledBack && Collector.PINS_REGIONS) {
      return true;
    }
    return ((forced && !calledBack) || Collector.isOnlyThread()) && Hook.IS_INSTALLED;
  }

  public static String collector() {
    return Collector.NAME;
  }

  public static boolean collectorPinsRegions() {
    return Collector.PINS_REGIONS;
  }

  public static String setting() {
    return setting;
  }

  /** Loaded at the first large array, since the management classes take a while. */
  private static final class Collector {
    static final boolean IS_VISIBLE = ModuleLayer.boot().findModule("java.management").isPresent();
    static final String NAME = IS_VISIBLE ? name() : "unknown";
    static final boolean PINS_REGIONS = NAME.equals("G1") && Runtime.version().feature() >= 22;

    static boolean isOnlyThread() {
      return IS_VISIBLE && ThreadCensus.isOnlyThread();
    }

    private static String name() {
      for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
        String name = collector.getName().split(" ", -1)[0];
        if (name.equals("Copy") || name.equals("MarkSweepCompact")) {
          return "Serial";
        }
        return name.equals("PS") ? "Parallel" : name;
      }
      return "unknown";
    }
  }

  private static final class Hook {
    static final boolean IS_INSTALLED = install();

    private static boolean install() {
      try {
        Runtime.getRuntime().addShutdownHook(new Thread(shutdownGuard, "cartwheel-shutdown"));
        return true;
      } catch (IllegalStateException alreadyShuttingDown) {
        return false;
      }
    }
  }
}
