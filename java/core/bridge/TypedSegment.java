package mpi.internal.bridge;

import java.lang.reflect.Array;
import mpi.internal.Constants;
import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Element;
import org.jspecify.annotations.Nullable;

/** A {@code MemorySegment} with a type of element, for the calls that take no datatype. */
public final class TypedSegment {
  final Object segment;
  final int element;

  private TypedSegment(Object segment, int element) {
    this.segment = segment;
    this.element = element;
  }

  public static Object of(@Nullable Object segment, @Nullable Class<?> type) {
    if (segment == null || segment instanceof TypedSegment || !Segments.isOne(segment)) {
      throw Failures.raise(Constants.ERR_BUFFER, "segment is no MemorySegment");
    }
    if (type == null || !type.isPrimitive() || type == void.class || type == boolean.class) {
      throw Failures.raise(Constants.ERR_TYPE, "type is " + type + ", not a primitive number");
    }
    return typed(segment, Buffers.element(Array.newInstance(type, 0)));
  }

  private static Object typed(Object segment, int element) {
    int width = 1 << (element / 2);
    if (Segments.bytes(segment) % width != 0 || Segments.address(segment) % width != 0) {
      throw Failures.raise(
          Constants.ERR_BUFFER, "a segment does not start and end at a multiple of " + width);
    }
    return new TypedSegment(segment, element);
  }

  /** Whether this is a segment that nothing has given a type. */
  private static boolean isBare(@Nullable Object buffer) {
    return Segments.isOne(buffer) && !(buffer instanceof TypedSegment);
  }

  /** For a call that only moves this many elements, a bare segment's size tells enough. */
  public static Object ofLength(Object buffer, int length) {
    if (isBare(buffer) && Segments.array(buffer) == null) {
      for (int element : new int[] {Element.BYTE, Element.SHORT, Element.FLOAT, Element.DOUBLE}) {
        if (Segments.bytes(buffer) == (long) length << (element / 2)) {
          return typed(buffer, element);
        }
      }
    }
    return buffer;
  }

  /** Gives a bare heap segment the type of its array, and refuses a bare native one. */
  public static @Nullable Object resolve(@Nullable Object buffer, String name, String remedy) {
    if (buffer == null || !isBare(buffer)) {
      return buffer;
    }
    Object array = Segments.array(buffer);
    if (array == null) {
      throw Failures.raise(
          Constants.ERR_BUFFER,
          name + " is a native segment, whose type is not known; pass " + remedy);
    }
    return typed(buffer, Buffers.element(array));
  }
}
