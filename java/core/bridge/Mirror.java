package mpi.internal.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import mpi.internal.natives.RequestNatives;
import org.jspecify.annotations.Nullable;

/**
 * Direct memory that stands in for the short arrays of a persistent request, which reads the first
 * elements of one and writes those of another. Java copies them in a few nanoseconds, where the
 * native library would make six JNI calls, which take half as long as a small reduction.
 */
public final class Mirror {
  private static final int MOST_ELEMENTS = 32;

  private final Object source;
  private final Object target;
  private final int element;
  private final int count;
  private final ByteBuffer input;
  private final ByteBuffer result;
  private long request;

  /** Whether the request has been started, and its result not been copied yet. */
  private boolean isDue;

  private boolean wasDue;

  private Mirror(Object source, Object target, int element, int count) {
    this.source = source;
    this.target = target;
    this.element = element;
    this.count = count;
    input = ByteBuffer.allocateDirect(count * Long.BYTES).order(ByteOrder.nativeOrder());
    result = ByteBuffer.allocateDirect(count * Long.BYTES).order(ByteOrder.nativeOrder());
  }

  /** Null unless both are arrays of this element, of 4 or 8 bytes, and hold a small count. */
  public static @Nullable Mirror of(
      @Nullable Object source, @Nullable Object target, int element, long count) {
    boolean isShort = element >= Codes.Element.INT && count > 0 && count <= MOST_ELEMENTS;
    if (!isShort || source == null || target == null) {
      return null;
    }
    boolean fits =
        Buffers.traits(source) == element
            && Buffers.traits(target) == element
            && Math.min(Buffers.length(source), Buffers.length(target)) >= count;
    return fits ? new Mirror(source, target, element, (int) count) : null;
  }

  public ByteBuffer input() {
    return input;
  }

  public ByteBuffer result() {
    return result;
  }

  /** Takes the request that has been made on {@link #input} and {@link #result}. */
  public void serve(long number) {
    request = KeptBuffers.keep(number, this, this);
  }

  /** For just before a start. An active request keeps its input, since it will be refused. */
  public void read() {
    wasDue = isDue;
    isDue = true;
    for (int i = 0; i < count && !wasDue; i++) {
      long bits = Buffers.first(source, source, element, count, i);
      if (element >= Codes.Element.LONG) {
        input.putLong(i * Long.BYTES, bits);
      } else {
        input.putInt(i * Integer.BYTES, (int) bits);
      }
    }
  }

  /** For a call that has thrown after {@link #read}, and may have started some of its requests. */
  public void afterRefusal() {
    isDue = wasDue || RequestNatives.state(request).equals("active");
  }

  /** For a report on the request with this number, which may have had the slot before. */
  void write(long number, boolean hasFailed) {
    if (number != request || !isDue) {
      return;
    }
    isDue = false;
    for (int i = 0; i < count && !hasFailed; i++) {
      boolean isWide = element >= Codes.Element.LONG;
      long bits = isWide ? result.getLong(i * Long.BYTES) : result.getInt(i * Integer.BYTES);
      Buffers.setFirst(target, 0, i, bits);
    }
  }
}
