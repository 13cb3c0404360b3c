package mpi.internal.bridge;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Objects;
import mpi.internal.bridge.Codes.Element;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@code MemorySegment}, which a jar for JDK 11 cannot name. The compiler inlines these
 * handles, so each costs what the call itself would.
 */
public final class Segments {
  /** Null before JDK 22. Testing for a class is quicker than for the interface. */
  private static final @Nullable Class<?> TYPE =
      Runtime.version().feature() >= 22
          ? BufferInternals.load("jdk.internal.foreign.AbstractMemorySegmentImpl")
          : null;

  private static final class Handles {
    static final Class<?> API = BufferInternals.load("java.lang.foreign.MemorySegment");
    static final Class<?> OWN = Objects.requireNonNull(TYPE);
    static final MethodHandle ADDRESS = find(API, "address", long.class);
    static final MethodHandle BYTES = find(OWN, "byteSize", long.class);
    static final MethodHandle IS_READ_ONLY = find(OWN, "isReadOnly", boolean.class);
    static final MethodHandle SESSION = find(OWN, "sessionImpl", Object.class);

    /** Unlike {@code heapBase}, this also gives the array of a read-only segment. */
    static final MethodHandle ARRAY = find(OWN, "unsafeGetBase", Object.class);

    private static MethodHandle find(Class<?> owner, String name, Class<?> result) {
      return BufferInternals.find(owner, name).asType(MethodType.methodType(result, Object.class));
    }
  }

  private Segments() {}

  public static boolean isOne(@Nullable Object object) {
    return TYPE != null && (TYPE.isInstance(object) || object instanceof TypedSegment);
  }

  private static Object bare(Object segment) {
    return segment instanceof TypedSegment ? ((TypedSegment) segment).segment : segment;
  }

  /** The code of the type of element. */
  static int element(Object segment) {
    return segment instanceof TypedSegment ? ((TypedSegment) segment).element : Element.BYTE;
  }

  /** For a heap segment, the byte of its array at which it starts. */
  static long address(Object segment) {
    return number(Handles.ADDRESS, segment);
  }

  static long bytes(Object segment) {
    return number(Handles.BYTES, segment);
  }

  /** Null for a native segment. */
  static @Nullable Object array(Object segment) {
    return BufferInternals.call(Handles.ARRAY, bare(segment));
  }

  static @Nullable Object session(Object segment) {
    return BufferInternals.call(Handles.SESSION, bare(segment));
  }

  static boolean isReadOnly(Object segment) {
    try {
      return (boolean) Handles.IS_READ_ONLY.invokeExact(bare(segment));
    } catch (Throwable thrown) {
      throw BufferInternals.unchecked(thrown);
    }
  }

  private static long number(MethodHandle method, Object segment) {
    try {
      return (long) method.invokeExact(bare(segment));
    } catch (Throwable thrown) {
      throw BufferInternals.unchecked(thrown);
    }
  }
}
