package mpi.internal;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/**
 * Decides whether an array may stay pinned while a call waits for another rank. Under most
 * collectors that stops all collection, and with it every other thread that allocates.
 */
public final class Pinning {
  private static final long SHUTDOWN_GRACE_MILLIS = 5000;

  private static volatile String setting = "auto";
  private static volatile boolean callsMayOverlap;
  private static volatile boolean hasUserOperations;

  private Pinning() {}

  public static void configure(boolean threadMultiple) {
    callsMayOverlap = threadMultiple;
  }

  /** Reads the setting, so that a bad value shows before MPI starts. */
  public static void readSetting() {
    setting = Settings.choice("pin", "auto", "always", "never");
  }

  public static void noteUserOperation() {
    hasUserOperations = true;
  }

  /** Whether a blocking call on a large array would use it in place if this thread made it now. */
  public static boolean pinsNow() {
    return MemoryNatives.mayPin();
  }

  /** Called by the native library, which has its own reasons to refuse too. */
  static boolean isHarmless() {
    String choice = setting;
    if (choice.equals("never")) {
      return false;
    }
    // Another thread could start a reduction whose function MPI then runs inside this call.
    boolean calledBack = callsMayOverlap && hasUserOperations;
    boolean forced = choice.equals("always");
    if (!calledBack && Collector.PINS_REGIONS) {
      return true;
    }
    return ((forced && !calledBack) || Collector.isOnlyThread()) && ShutdownGuard.IS_INSTALLED;
  }

  public static String collector() {
    return Collector.NAME;
  }

  /** A sentence on how arrays are passed. */
  public static String describe() {
    if (setting.equals("never")) {
      return "copied through native memory, as cartwheel.pin is never";
    }
    if (!pinsNow()) {
      return "copied through native memory, as other threads run or the JVM checks JNI calls";
    }
    String large = "in place when large and in a blocking call, ";
    if (setting.equals("always")) {
      return large + "as cartwheel.pin is always";
    }
    return large
        + (Collector.PINS_REGIONS
            ? "as this collector works around a pinned array"
            : "while the program has one thread; otherwise copied");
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

  /** Makes sure that a signal ends the process even if its shutdown hooks need a collection. */
  private static final class ShutdownGuard implements Runnable {
    static final boolean IS_INSTALLED = install();

    private static boolean install() {
      try {
        Runtime.getRuntime().addShutdownHook(new Thread(new ShutdownGuard(), "cartwheel-shutdown"));
        return true;
      } catch (IllegalStateException alreadyShuttingDown) {
        return false;
      }
    }

    @Override
    public void run() {
      MemoryNatives.exitIfStillPinned(SHUTDOWN_GRACE_MILLIS);
    }
  }
}
