package mpi.internal.bridge;

import java.nio.Buffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import mpi.internal.natives.BufferNatives;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code Arena.close} throw while MPI uses a buffer in the arena, as it does during the JDK's
 * own I/O. For any other buffer, each method here is one test for null.
 */
public final class Arenas {
  /** What outlasts its call, by owner. A request's owners are numbers that come from its slot. */
  private static final Map<Object, Object> KEPT = new ConcurrentHashMap<>();

  private static volatile boolean hasKeptAny;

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
      if (!hasKeptAny) {
        BufferNatives.watchArenas(Arenas.class);
        hasKeptAny = true;
      }
      release(KEPT.put(owner, held));
    }
  }

  public static void letGo(Object owner) {
    if (BufferInternals.HAS_SEGMENTS && hasKeptAny) {
      release(KEPT.remove(owner));
    }
  }

  static void keepForSlot(int slot, @Nullable Object source, @Nullable Object target) {
    if (isInOne(source) || isInOne(target)) {
      keep(2 * slot, source);
      keep(2 * slot + 1, target);
    }
  }

  /** The native library calls this too, for a request that the program has dropped or freed. */
  static void letGoOfSlot(int slot) {
    if (BufferInternals.HAS_SEGMENTS && hasKeptAny && !KEPT.isEmpty()) {
      letGo(2 * slot);
      letGo(2 * slot + 1);
    }
  }

  /** The native library calls this when MPI has ended. */
  static void letGoOfAll() {
    KEPT.keySet().forEach(Arenas::letGo);
  }

  private static @Nullable Object sessionOf(@Nullable Object buffer) {
    return BufferInternals.HAS_SEGMENTS && buffer instanceof Buffer && ((Buffer) buffer).isDirect()
        ? BufferInternals.session((Buffer) buffer)
        : null;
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
