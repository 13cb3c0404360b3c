package mpi.internal.face.types;

import static mpi.internal.Constants.ERR_COUNT;
import static mpi.internal.Constants.ERR_TYPE;

import java.lang.reflect.Array;
import mpi.internal.BaseType;
import mpi.internal.Failures;
import org.jspecify.annotations.Nullable;

/**
 * What stands behind a {@code Datatype}: which elements of an array an item has. It needs no MPI,
 * so it serves objects too, and can be made before {@code Init}. All measures are in elements.
 */
public final class TypeMap {
  /** The class of the arrays, or null if the type has no elements. */
  final @Nullable Class<?> arrayClass;

  /** {@code BYTE} if the elements are no numbers. */
  public final BaseType base;

  public final int size;
  public final int lb;
  public final int ub;
  public final int extent;

  /** Whether any number of items form one run from the origin on. */
  public final boolean isDense;

  /** The index of an item's lowest element, and that after its highest. */
  final long start;

  final long end;

  /** An item is the list of blocks, {@code repeats} times and {@code stride} apart. */
  final Block[] blocks;

  final int repeats;
  final long stride;

  /** The engine's number, once a call has needed it. */
  volatile long handle;

  private final String name;
  private final boolean hasLbMarker;
  private final boolean hasUbMarker;

  /** Some items of an older type in a row. */
  public static final class Block {
    final long displacement;
    final int length;
    final TypeMap type;

    public Block(long displacement, int length, TypeMap type) {
      if (length < 0) {
        throw Failures.raise(ERR_COUNT, "a block has the negative length " + length);
      }
      this.displacement = displacement;
      this.length = length;
      this.type = type;
    }
  }

  /** Gets the elements from {@code index} on, which are those from {@code at} on in the message. */
  interface Runs {
    void accept(long index, int at, int length);
  }

  /** A type of one element, or of none if there is no {@code element}. */
  public TypeMap(String name, @Nullable Class<?> element, BaseType base) {
    this.name = name;
    this.base = base;
    arrayClass = element == null ? null : Array.newInstance(element, 0).getClass();
    size = element == null ? 0 : 1;
    lb = 0;
    ub = size;
    extent = size;
    start = 0;
    end = size;
    isDense = true;
    blocks = new Block[0];
    repeats = 0;
    stride = 0;
    hasLbMarker = name.equals("LB");
    hasUbMarker = name.equals("UB");
  }

  public TypeMap(String name, int repeats, long stride, Block... blocks) {
    if (repeats < 0) {
      throw Failures.raise(ERR_COUNT, "count " + repeats + " is negative");
    }
    this.name = name;
    this.repeats = repeats;
    this.stride = narrow(stride);
    this.blocks = blocks;
    Span data = new Span();
    Span all = new Span();
    Span lbMarkers = new Span();
    Span ubMarkers = new Span();
    TypeMap typed = null;
    long elements = 0;
    boolean inOrder = true;
    for (Block block : blocks) {
      TypeMap part = block.type;
      if (typed != null && part.arrayClass != null && part.arrayClass != typed.arrayClass) {
        throw Failures.raise(
            ERR_TYPE, "all parts must have one element type, but " + typed + " is not " + part);
      }
      typed = part.arrayClass == null ? typed : part;
      if (repeats == 0 || block.length == 0) {
        continue;
      }
      long along = narrow((block.length - 1L) * part.extent);
      long across = narrow((repeats - 1L) * stride);
      long low = narrow(block.displacement) + Math.min(0, along) + Math.min(0, across);
      long high = block.displacement + Math.max(0, along) + Math.max(0, across);
      boolean hasData = part.size > 0;
      data.addIf(hasData, low + part.start, high + part.end);
      all.addIf(hasData || part.hasLbMarker || part.hasUbMarker, low + part.lb, high + part.ub);
      lbMarkers.addIf(part.hasLbMarker, low + part.lb, high + part.lb);
      ubMarkers.addIf(part.hasUbMarker, low + part.ub, high + part.ub);
      inOrder &= !hasData || (part.isDense && block.displacement == elements);
      elements = narrow(elements + (long) block.length * part.size);
    }
    arrayClass = typed == null ? null : typed.arrayClass;
    base = typed == null ? BaseType.BYTE : typed.base;
    size = narrow(elements * repeats);
    start = data.low;
    end = data.high;
    hasLbMarker = !lbMarkers.isEmpty;
    hasUbMarker = !ubMarkers.isEmpty;
    lb = narrow(hasLbMarker ? lbMarkers.low : all.low);
    ub = narrow(hasUbMarker ? ubMarkers.high : all.high);
    extent = narrow((long) ub - lb);
    isDense = inOrder && (repeats <= 1 || stride == elements) && extent == size;
  }

  private static int narrow(long elements) {
    if (elements != (int) elements) {
      throw Failures.raise(ERR_COUNT, "the type spans more elements than an array can have");
    }
    return (int) elements;
  }

  private static final class Span {
    boolean isEmpty = true;
    long low;
    long high;

    void addIf(boolean counts, long from, long to) {
      if (counts) {
        low = isEmpty ? from : Math.min(low, from);
        high = isEmpty ? to : Math.max(high, to);
        isEmpty = false;
      }
    }
  }

  public boolean holdsObjects() {
    return arrayClass == Object[].class;
  }

  /** The engine's number for this type, which holds no objects. */
  public long handle() {
    return blocks.length == 0 && size == 1 ? elementHandle() : EngineTypes.derived(this);
  }

  /** The engine's number for one element. */
  public long elementHandle() {
    return EngineTypes.basic(base);
  }

  /** Lists the runs of {@code count} items up to {@code limit}, and returns the next {@code at}. */
  int visit(long origin, long count, int at, int limit, Runs runs) {
    if (isDense || size == 0) {
      int length = (int) Math.min(count * size, limit - at);
      if (length > 0) {
        runs.accept(origin, at, length);
      }
      return at + length;
    }
    int next = at;
    for (long item = 0; item < count && next < limit; item++) {
      for (int repeat = 0; repeat < repeats && next < limit; repeat++) {
        long row = origin + item * extent + repeat * stride;
        for (Block block : blocks) {
          next = block.type.visit(row + block.displacement, block.length, next, limit, runs);
        }
      }
    }
    return next;
  }

  @Override
  public String toString() {
    return name;
  }
}
