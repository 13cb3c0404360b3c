package mpi.internal.bridge;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.Buffer;
import mpi.internal.natives.BufferNatives;
import org.jspecify.annotations.Nullable;

/** What the JDK knows about a direct buffer and does not tell. It is looked up at the first use. */
final class BufferInternals {
  /** Whether a buffer can lie in a memory segment. */
  static final boolean HAS_SEGMENTS = Runtime.version().feature() >= 19;

  private static final class Handles {
    static final MethodHandles.Lookup LOOKUP = (MethodHandles.Lookup) BufferNatives.trustedLookup();
    static final MethodHandle ATTACHMENT = find("sun.nio.ch.DirectBuffer", "attachment");
  }

  private static final class SessionHandles {
    static final String CLASS = "jdk.internal.foreign.MemorySessionImpl";
    static final MethodHandle SESSION = find("java.nio.Buffer", "session");
    static final MethodHandle ACQUIRE = find(CLASS, "acquire0");
    static final MethodHandle RELEASE = find(CLASS, "release0");
  }

  private BufferInternals() {}

  /** The buffer that this one was sliced or duplicated from, if any. */
  static @Nullable Object attachment(Buffer direct) {
    return call(Handles.ATTACHMENT, direct);
  }

  /** The lifetime of the segment that a buffer lies in; null for an ordinary buffer. */
  static @Nullable Object session(Buffer buffer) {
    return HAS_SEGMENTS ? call(SessionHandles.SESSION, buffer) : null;
  }

  /** Throws if the session is closed, or confined to another thread. */
  static void acquire(Object session) {
    call(SessionHandles.ACQUIRE, session);
  }

  /** Any thread may undo an {@link #acquire}. */
  static void release(Object session) {
    call(SessionHandles.RELEASE, session);
  }

  private static MethodHandle find(String className, String name) {
    try {
      return Handles.LOOKUP
          .unreflect(Class.forName(className).getDeclaredMethod(name))
          .asType(MethodType.genericMethodType(1));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cartwheel does not know the direct buffers of this JDK", e);
    }
  }

  private static @Nullable Object call(MethodHandle method, Object receiver) {
    try {
      return (Object) method.invokeExact(receiver);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable undeclared) {
      throw new LinkageError("none of these methods declares an exception", undeclared);
    }
  }
}
