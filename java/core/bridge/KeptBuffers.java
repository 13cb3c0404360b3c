package mpi.internal.bridge;

import java.lang.invoke.VarHandle;
import mpi.internal.bridge.Codes.Kept;
import mpi.internal.bridge.Codes.Limits;
import mpi.internal.bridge.Codes.RequestNumber;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the objects of pending requests reachable, by the slot in their number. A store here costs
 * a fraction of a global reference, and the native library can read the arrays too.
 */
public final class KeptBuffers {
  private static final int PER_SLOT = Kept.OWNER + 1;
  private static final int SLOTS = 1 << Limits.KEPT_SHIFT;

  /** Stands for no source, since a source tells the native library that the slot is filled. */
  private static final Object NO_SOURCE = new Object();

  private static final @Nullable Object[][] ARRAYS = new Object[Limits.KEPT_ARRAYS][];

  private KeptBuffers() {}

  /** Returns the request's number, which has no slot if a call has made none that is pending. */
  public static long keep(long request, @Nullable Object source, @Nullable Object target) {
    if (slotOf(request) != 0) {
      @Nullable Object[] array = arrayOf(request);
      Arenas.keepForSlot(slotOf(request), source, target);
      array[indexOf(request) + Kept.TARGET] = target;
      VarHandle.releaseFence();
      array[indexOf(request) + Kept.SOURCE] = source == null ? NO_SOURCE : source;
    }
    return request;
  }

  /** Names the object through which the program holds a request, so that dropping it shows. */
  public static void setOwner(long request, Object owner) {
    if ((request & RequestNumber.WATCHED) != 0) {
      arrayOf(request)[indexOf(request) + Kept.OWNER] = owner;
    }
  }

  /** For the thread whose call has just vacated the request's slot. */
  public static void forget(long request) {
    @Nullable Object[] array = arrayOf(request);
    int index = indexOf(request);
    if ((request & RequestNumber.WATCHED) != 0) {
      array[index + Kept.OWNER] = null;
    }
    Arenas.letGoOfSlot(slotOf(request));
    array[index + Kept.TARGET] = null;
    array[index + Kept.SOURCE] = null;
  }

  /** For a request that is over, and keeps its slot. */
  static void deliver(long request, boolean hasFailed) {
    Object target = arrayOf(request)[indexOf(request) + Kept.TARGET];
    if (target instanceof Mirror) {
      ((Mirror) target).write(request, hasFailed);
    }
  }

  private static int slotOf(long request) {
    return (int) request & RequestNumber.SLOT;
  }

  private static int indexOf(long request) {
    return ((int) request & (SLOTS - 1)) * PER_SLOT;
  }

  private static @Nullable Object[] arrayOf(long request) {
    int index = slotOf(request) >> Limits.KEPT_SHIFT;
    @Nullable Object[] array = ARRAYS[index];
    return array != null ? array : create(index);
  }

  private static synchronized @Nullable Object[] create(int index) {
    if (ARRAYS[index] == null) {
      Object[] array = new Object[SLOTS * PER_SLOT];
      Registry.adoptKeptArray(index, array);
      ARRAYS[index] = array;
    }
    return ARRAYS[index];
  }
}
