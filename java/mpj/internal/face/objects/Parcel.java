package mpi.internal.face.objects;

import static mpi.internal.Constants.ERR_TYPE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import mpi.internal.BaseType;
import mpi.internal.Failures;
import mpi.internal.SplitOutput;
import mpi.internal.bridge.Buffers;
import mpi.internal.face.types.Region;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one message, ready to be written as bytes. {@link ParcelReader} reads them.
 *
 * <p>The bytes are entries: a kind, a number, and elements up to a multiple of eight bytes, so that
 * no value is cut where a chunk ends. Arrays of primitives, strings and nulls are an entry each,
 * and are copied only as they are written. With any other object, all are one serialized entry,
 * after an entry for each large array within them.
 */
public final class Parcel {
  // The lower kinds are the codes of the element types.
  static final int NULL = 8;
  static final int REPEAT = 9;
  static final int STRING = 10;
  static final int SERIALIZED = 11;
  static final int FAILURE = 12;

  /** The number of arrays that follow, and that belong inside the serialized entry after them. */
  static final int LISTED = 13;

  static final int ALIGNMENT = 8;

  /** Up to here, comparing all pairs is quicker than giving each object its first identity hash. */
  private static final int MOST_COMPARED = 256;

  private static final BaseType[] BASES = new BaseType[NULL];

  static {
    for (int kind = 0; kind < NULL; kind++) {
      BASES[kind] = BaseType.of(kind);
    }
  }

  /** The number of objects. */
  public final int count;

  private final int[] kinds;

  /** The length of the content, or the index of the entry that is repeated. */
  private final int[] numbers;

  private final @Nullable Object[] contents;
  private long bytes;
  private @Nullable RuntimeException failure;

  private Parcel(int count, int entries) {
    this.count = count;
    kinds = new int[entries];
    numbers = new int[entries];
    contents = new Object[entries];
  }

  public static Parcel of(Region region) {
    region.checkWhole();
    return of((Object[]) region.elements());
  }

  public static Parcel of(@Nullable Object[] objects) {
    for (Object object : objects) {
      if (object != null && !(object instanceof String) && !isRow(object)) {
        return serialized(objects);
      }
    }
    Parcel parcel = new Parcel(objects.length, objects.length);
    Map<Object, Integer> seen =
        objects.length > MOST_COMPARED ? new IdentityHashMap<>(objects.length) : null;
    for (int i = 0; i < objects.length; i++) {
      Object object = objects[i];
      int first = object == null ? i : firstIndex(objects, i, seen);
      if (object == null || first < i) {
        parcel.set(i, object == null ? NULL : REPEAT, first, null);
      } else if (object instanceof String) {
        parcel.setText(i, STRING, (String) object);
      } else {
        parcel.setRow(i, object);
      }
    }
    return parcel;
  }

  /** What {@code make} returns, or else a parcel that tells the other ranks what it threw. */
  public static Parcel orFailure(Supplier<Parcel> make) {
    try {
      return make.get();
    } catch (RuntimeException thrown) {
      Parcel parcel = new Parcel(0, 1);
      parcel.setText(0, FAILURE, thrown.toString());
      parcel.failure = thrown;
      return parcel;
    }
  }

  public @Nullable RuntimeException failure() {
    return failure;
  }

  public long bytes() {
    return bytes;
  }

  private static boolean isRow(Object object) {
    Class<?> element = object.getClass().getComponentType();
    return element != null && element.isPrimitive();
  }

  @SuppressWarnings("ReferenceEquality") // Only the same object is to arrive as one.
  private static int firstIndex(
      @Nullable Object[] objects, int index, @Nullable Map<Object, Integer> seen) {
    Object object = objects[index];
    if (seen != null) {
      Integer first = seen.putIfAbsent(object, index);
      return first == null ? index : first;
    }
    for (int first = 0; first < index; first++) {
      if (objects[first] == object) {
        return first;
      }
    }
    return index;
  }

  private static Parcel serialized(@Nullable Object[] objects) {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    List<Object> arrays = new ArrayList<>();
    int index = 0;
    try (ObjectOutputStream out = new SplitOutput(sink, arrays, false)) {
      for (; index < objects.length; index++) {
        out.writeObject(objects[index]);
      }
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw Failures.raise(ERR_TYPE, "object " + index + " cannot be serialized: " + e, e);
    }
    Parcel parcel = new Parcel(objects.length, arrays.size() + 2);
    parcel.set(0, LISTED, arrays.size(), null);
    for (int i = 0; i < arrays.size(); i++) {
      parcel.setRow(1 + i, arrays.get(i));
    }
    parcel.set(1 + arrays.size(), SERIALIZED, sink.size(), sink.toByteArray());
    return parcel;
  }

  private void setRow(int entry, Object row) {
    set(entry, Buffers.element(row), Array.getLength(row), row);
  }

  private void setText(int entry, int kind, String text) {
    set(entry, kind, text.length(), text.toCharArray());
  }

  private void set(int entry, int kind, int number, @Nullable Object content) {
    kinds[entry] = kind;
    numbers[entry] = number;
    contents[entry] = content;
    bytes += ALIGNMENT + (content == null ? 0 : aligned((long) number * baseOf(kind).width));
  }

  static BaseType baseOf(int kind) {
    return kind < NULL ? BASES[kind] : kind == SERIALIZED ? BaseType.BYTE : BaseType.CHAR;
  }

  static long aligned(long bytes) {
    return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
  }

  /** Writes from the position on, and has {@code flush} empty the chunk whenever it is full. */
  void write(ByteBuffer chunk, Consumer<ByteBuffer> flush) {
    for (int entry = 0; entry < kinds.length; entry++) {
      if (!chunk.hasRemaining()) {
        flush.accept(chunk);
      }
      chunk.putInt(kinds[entry]).putInt(numbers[entry]);
      Object content = contents[entry];
      BaseType base = baseOf(kinds[entry]);
      for (int done = 0; content != null && done < numbers[entry]; ) {
        if (!chunk.hasRemaining()) {
          flush.accept(chunk);
        }
        int piece = Math.min(numbers[entry] - done, chunk.remaining() / base.width);
        base.put(chunk, content, done, piece);
        chunk.position(chunk.position() + (int) aligned((long) piece * base.width));
        done += piece;
      }
    }
  }
}
