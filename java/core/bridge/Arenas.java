package mpi.internal.bridge;

import java.nio.Buffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import mpi.internal.bridge.Codes.Limits;
import mpi.internal.natives.BufferNatives;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code Arena.close} throw while MPI uses a segment or a buffer in the arena, as it does
 * during the JDK's own I/O. For any other buffer, each method here is one test for null.
 */
public final class Arenas {
  /** What outlasts its call, by owner. */
  private static final Map<Object, Object> KEPT = new ConcurrentHashMap<>();

  private static final Set<Runnable> AT_END = Collections.newSetFromMap(new WeakHashMap<>());

  private static volatile boolean hasKeptAny;

  /**
   * What requests hold: two entries for each slot, in as many arrays as {@link KeptBuffers} has.
   */
  private static final class OfRequests {
    static final AtomicReferenceArray<@Nullable AtomicReferenceArray<@Nullable Object>> ARRAYS =
        new AtomicReferenceArray<>(Limits.KEPT_ARRAYS);
    static final int LENGTH = 2 << Limits.KEPT_SHIFT;
  }

  private Arenas() {}

  /** Returns what to {@link #release}. A closed arena is left for {@link Buffers} to report. */
  public static @Nullable Object hold(@Nullable Object buffer) {
    Object session = sessionOf(buffer);
    return session == null ? null : tryAcquire(session);
  }

  public static void release(@Nullable Object held) {
    if (held != null) {
      BufferInternals.release(held);
    }
  }

  public static boolean isInOne(@Nullable Object buffer) {
    return sessionOf(buffer) != null;
  }

  /** Holds the buffer's arena for an owner, until {@link #letGo} or the end of MPI. */
  public static void keep(Object owner, @Nullable Object buffer) {
    Object held = hold(buffer);
    if (held != null) {
      watch();
      release(KEPT.put(owner, held));
    }
  }

  /** For an owner that holds arenas itself. It has to keep {@code letGo} reachable. */
  public static void atEndOfMpi(Runnable letGo) {
    watch();
    synchronized (AT_END) {
      AT_END.add(letGo);
    }
  }

  private static void watch() {
    if (!hasKeptAny) {
      BufferNatives.watchArenas(Arenas.class);
      hasKeptAny = true;
    }
  }

  public static void letGo(Object owner) {
    if (BufferInternals.HAS_SEGMENTS && hasKeptAny) {
      release(KEPT.remove(owner));
    }
  }

  static void keepForSlot(int slot, @Nullable Object source, @Nullable Object target) {
    keepAt(2 * slot, hold(source));
    keepAt(2 * slot + 1, hold(target));
  }

  private static void keepAt(int place, @Nullable Object held) {
    if (held != null) {
      watch();
      int index = place / OfRequests.LENGTH;
      AtomicReferenceArray<@Nullable Object> array;
      while ((array = OfRequests.ARRAYS.get(index)) == null) {
        OfRequests.ARRAYS.compareAndSet(index, null, new AtomicReferenceArray<>(OfRequests.LENGTH));
      }
      array.setRelease(place % OfRequests.LENGTH, held);
    }
  }

  /** The native library calls this too, for a request that the program has dropped or freed. */
  static void letGoOfSlot(int slot) {
    if (BufferInternals.HAS_SEGMENTS && hasKeptAny) {
      int place = 2 * slot % OfRequests.LENGTH;
      letGoOfPlaces(2 * slot / OfRequests.LENGTH, place, place + 2);
    }
  }

  private static void letGoOfPlaces(int index, int from, int to) {
    AtomicReferenceArray<@Nullable Object> array = OfRequests.ARRAYS.get(index);
    for (int place = from; array != null && place < to; place++) {
      if (array.get(place) != null) {
        release(array.getAndSet(place, null));
      }
    }
  }

  /** The native library calls this when MPI has ended. */
  static void letGoOfAll() {
    KEPT.keySet().forEach(Arenas::letGo);
    List<Runnable> owners;
    synchronized (AT_END) {
      owners = List.copyOf(AT_END);
    }
    owners.forEach(Runnable::run);
    for (int index = 0; index < Limits.KEPT_ARRAYS; index++) {
      letGoOfPlaces(index, 0, OfRequests.LENGTH);
    }
  }

  private static @Nullable Object sessionOf(@Nullable Object buffer) {
    if (!BufferInternals.HAS_SEGMENTS || buffer == null) {
      return null;
    }
    if (buffer instanceof Buffer) {
      return ((Buffer) buffer).isDirect() ? BufferInternals.session((Buffer) buffer) : null;
    }
    return Segments.isOne(buffer) ? Segments.session(buffer) : null;
  }

  private static @Nullable Object tryAcquire(Object session) {
    try {
      BufferInternals.acquire(session);
      return session;
    } catch (RuntimeException closedOrConfined) {
      return null;
    }
  }
}
