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

  private static final class Trusted {
    static final MethodHandles.Lookup LOOKUP = (MethodHandles.Lookup) BufferNatives.trustedLookup();
  }

  private static final class BufferHandles {
    static final MethodHandle ATTACHMENT = generic("sun.nio.ch.DirectBuffer", "attachment");
  }

  private static final class SessionHandles {
    static final String CLASS = "jdk.internal.foreign.MemorySessionImpl";
    static final MethodHandle SESSION = generic("java.nio.Buffer", "session");
    static final MethodHandle ACQUIRE = generic(CLASS, "acquire0");
    static final MethodHandle RELEASE = generic(CLASS, "release0");
    static final MethodHandle CHECK = generic(CLASS, "checkValidState");
  }

  private BufferInternals() {}

  /** The buffer that this one was sliced or duplicated from, if any. */
  static @Nullable Object attachment(Buffer direct) {
    return call(BufferHandles.ATTACHMENT, direct);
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

  /** Whether the session is open, and this thread may use it. */
  static boolean isUsable(Object session) {
    try {
      call(SessionHandles.CHECK, session);
      return true;
    } catch (RuntimeException closedOrConfined) {
      return false;
    }
  }

  static Class<?> load(String className) {
    try {
      return Class.forName(className, false, null);
    } catch (ClassNotFoundException e) {
      throw unknownJdk(e);
    }
  }

  static MethodHandle find(Class<?> owner, String name) {
    try {
      return Trusted.LOOKUP.unreflect(owner.getDeclaredMethod(name));
    } catch (ReflectiveOperationException e) {
      throw unknownJdk(e);
    }
  }

  private static LinkageError unknownJdk(Exception cause) {
    return new LinkageError("Cartwheel does not know the buffers of this JDK", cause);
  }

  private static MethodHandle generic(String className, String name) {
    return find(load(className), name).asType(MethodType.genericMethodType(1));
  }

  static @Nullable Object call(MethodHandle method, Object receiver) {
    try {
      return (Object) method.invokeExact(receiver);
    } catch (Throwable thrown) {
      throw unchecked(thrown);
    }
  }

  /** None of these methods declares an exception. */
  static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error) {
      throw (Error) thrown;
    }
    return (RuntimeException) thrown;
  }
}
