package mpi.internal;

import mpi.internal.bridge.Pinning;
import mpi.internal.natives.EnvironmentNatives;

/** How large arrays are passed at this moment, for the health check and the tests. */
public final class PinningReport {
  private PinningReport() {}

  /** Whether a blocking call on a large array would use it in place if this thread made it now. */
  public static boolean pinsNow() {
    return EnvironmentNatives.mayPin() && Pinning.isHarmless();
  }

  public static String describe() {
    if (Pinning.setting().equals("never")) {
      return "copied through native memory, as cartwheel.pin is never";
    }
    if (!pinsNow()) {
      return "copied through native memory, as other threads run or the JVM checks JNI calls";
    }
    String large = "in place when large and in a blocking call, ";
    if (Pinning.setting().equals("always")) {
      return large + "as cartwheel.pin is always";
    }
    return large
        + (Pinning.collectorPinsRegions()
            ? "as this collector works around a pinned array"
            : "while the program has one thread; otherwise copied");
  }
}
