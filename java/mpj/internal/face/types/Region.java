package mpi.internal.face.types;

import static mpi.internal.Constants.ERR_ARG;
import static mpi.internal.Constants.ERR_BUFFER;
import static mpi.internal.Constants.ERR_COUNT;
import static mpi.internal.Constants.ERR_TRUNCATE;
import static mpi.internal.Constants.ERR_TYPE;

import java.lang.reflect.Array;
import java.util.Objects;
import mpi.internal.Failures;
import org.jspecify.annotations.Nullable;

/**
 * The four arguments that describe a buffer. Making one checks nothing, as a rank may not use it.
 */
public final class Region {
  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  public final @Nullable Object array;
  public final int offset;
  public final long count;

  private final String name;
  private final @Nullable TypeMap type;

  /** {@code name} is that of the array's argument. */
  public Region(
      String name, @Nullable Object array, int offset, long count, @Nullable TypeMap type) {
    this.name = name;
    this.array = array;
    this.offset = offset;
    this.count = count;
    this.type = type;
  }

  public TypeMap type() {
    if (type == null) {
      throw Failures.raise(ERR_TYPE, "the datatype of " + name + " is null");
    }
    return type;
  }

  /** The number of elements. */
  public long size() {
    return count * type().size;
  }

  public long bytes() {
    return size() * type().base.width;
  }

  /** This many items, from the item at {@code displacement} on. */
  public Region part(long displacement, long items) {
    long from = offset + displacement * type().extent;
    if (items != 0 && from != (int) from) {
      throw Failures.raise(ERR_BUFFER, "offset " + from + " is outside " + name);
    }
    return new Region(name, array, (int) from, items, type);
  }

  /** The part that the lists of a v collective give to a rank. */
  public Region part(int @Nullable [] counts, int @Nullable [] displacements, int rank) {
    return part(entry("displacements", displacements, rank), entry("counts", counts, rank));
  }

  public int entry(String list, int @Nullable [] values, int rank) {
    if (values == null || rank >= values.length) {
      String flaw = values == null ? " are null" : " have no entry for rank " + rank;
      throw Failures.raise(ERR_ARG, "the " + list + " of " + name + flaw);
    }
    return values[rank];
  }

  /** Checks all but the array's length, of which a receive needs only what arrives. */
  public void checkKind() {
    if (count < 0) {
      throw Failures.raise(ERR_COUNT, "count " + count + " for " + name + " is negative");
    }
    if (size() > 0) {
      checkClass();
      if (offset < 0) {
        throw Failures.raise(ERR_BUFFER, "offset " + offset + " in " + name + " is negative");
      }
    }
  }

  /** For a v collective, whose bounds the engine checks. */
  public void checkClassIfUsable() {
    if (array != null && type().size > 0 && (!array.getClass().isArray() || length() > 0)) {
      checkClass();
    }
  }

  private void checkClass() {
    Class<?> wanted = Objects.requireNonNull(type().arrayClass);
    if (array == null) {
      throw Failures.raise(ERR_BUFFER, name + " is null");
    }
    if (array.getClass() != wanted && !wanted.isInstance(array)) {
      String given = name + " is a " + array.getClass().getSimpleName();
      if (!array.getClass().isArray()) {
        throw Failures.raise(ERR_BUFFER, given + ", which is no array; put it in an array of one");
      }
      String hint = array instanceof Object[] ? "; objects and rows travel as MPI.OBJECT" : "";
      throw Failures.raise(
          ERR_TYPE, given + ", but " + type + " needs a " + wanted.getSimpleName() + hint);
    }
  }

  /** Checks that all items are in the array. */
  public void checkWhole() {
    checkKind();
    if (!fits(count)) {
      String reach = " reaches the indices " + lowest(count) + " to " + (beyond(count) - 1);
      throw Failures.raise(ERR_BUFFER, items() + reach + ", but " + holder());
    }
  }

  /** Whether this many items are in the array, whose kind has been checked. */
  public boolean fits(long items) {
    return items == 0 || type().size == 0 || (lowest(items) >= 0 && beyond(items) <= length());
  }

  private long lowest(long items) {
    return offset + type().start + Math.min(0, (items - 1) * type().extent);
  }

  private long beyond(long items) {
    return offset + type().end + Math.max(0, (items - 1) * type().extent);
  }

  private int length() {
    return array == null ? 0 : Array.getLength(array);
  }

  /** The most elements that a receive can take. With gaps, fewer may turn out to fit. */
  public int room() {
    long size = size();
    return size == 0
        ? 0
        : (int) Math.min(size, Math.max(0, length() - (type().isDense ? offset : 0)));
  }

  /** Whether this many elements are whole items, for which there is room. */
  public boolean takesAsItems(long elements) {
    int item = type().size;
    return elements == 0 || (elements <= size() && elements % item == 0 && fits(elements / item));
  }

  /** An array for this many elements without gaps. */
  public Object newElements(long elements) {
    if (elements > LONGEST_ARRAY) {
      throw Failures.raise(ERR_COUNT, elements + " elements are more than an array can have");
    }
    return Array.newInstance(
        type().holdsObjects() ? Object.class : type().base.element, (int) elements);
  }

  /** An empty region of the same items, at the start of an array of its own of the same class. */
  public Region blankCopy() {
    int origin = (int) Math.max(0, offset - lowest(count));
    long length = origin + Math.max(beyond(count) - offset, count * type().extent);
    Class<?> element = Objects.requireNonNull(array).getClass().getComponentType();
    return new Region(
        name, Array.newInstance(element, Math.toIntExact(length)), origin, count, type);
  }

  /** A copy of the elements without gaps. The region has been checked whole. */
  public Object elements() {
    Object elements = newElements(size());
    type()
        .visit(
            offset,
            count,
            0,
            (int) size(),
            (index, at, length) -> System.arraycopy(array, (int) index, elements, at, length));
    return elements;
  }

  /** Stores what has arrived, or throws and stores nothing. */
  public void place(Object elements, int from, int arrived) {
    checkKind();
    if (arrived > size()) {
      throw tooLong(arrived + " elements");
    }
    if (!takesAsItems(arrived)) {
      visit(
          arrived,
          (index, at, length) -> {
            if (index < 0 || index + length > length()) {
              throw tooLong(arrived + " elements");
            }
          });
    }
    if (array != null && arrived > 0 && type().holdsObjects()) {
      checkStorable(array.getClass().getComponentType(), (Object[]) elements, from, arrived);
    }
    visit(
        arrived,
        (index, at, length) -> System.arraycopy(elements, from + at, array, (int) index, length));
  }

  private void visit(int elements, TypeMap.Runs runs) {
    type().visit(offset, count, 0, elements, runs);
  }

  private void checkStorable(Class<?> held, @Nullable Object[] objects, int from, int arrived) {
    for (int i = 0; i < arrived; i++) {
      Object object = objects[from + i];
      if (object != null && !held.isInstance(object)) {
        String given = "object " + i + " of the message is a " + object.getClass().getTypeName();
        throw Failures.raise(ERR_TYPE, given + ", but " + name + " holds " + held.getTypeName());
      }
    }
  }

  /** {@code amount} says how much the message has. */
  public RuntimeException tooLong(String amount) {
    String limit =
        fits(count) ? items() + " has room for " + size() : "for " + items() + ", " + holder();
    return Failures.raise(ERR_TRUNCATE, "the message has " + amount + ", but " + limit);
  }

  private String items() {
    return "count " + count + " of " + type + " from offset " + offset;
  }

  private String holder() {
    return name + " has length " + length();
  }
}
