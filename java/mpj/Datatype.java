package mpi;

import static mpi.internal.Constants.ERR_ARG;
import static mpi.internal.Constants.ERR_TYPE;

import java.util.function.IntFunction;
import mpi.internal.BaseType;
import mpi.internal.Failures;
import mpi.internal.face.types.Region;
import mpi.internal.face.types.TypeMap;
import mpi.internal.face.types.TypeMap.Block;
import org.jspecify.annotations.Nullable;

/**
 * Which elements of an array make one item. Sizes and bounds count array elements, not bytes. A
 * derived type needs neither committing nor freeing.
 */
public abstract class Datatype {
  private final TypeMap map;

  private Datatype(TypeMap map) {
    this.map = map;
  }

  private static final class Mapped extends Datatype {
    Mapped(TypeMap map) {
      super(map);
    }
  }

  static Datatype basic(BaseType base) {
    return new Mapped(new TypeMap(base.name(), base.element, base));
  }

  /** A predefined type that is no number of Java's. Without an {@code element} it is empty. */
  static Datatype special(String name, @Nullable Class<?> element) {
    return new Mapped(new TypeMap(name, element, BaseType.BYTE));
  }

  static Datatype pair(Datatype element) {
    return new Mapped(new TypeMap(element + "2", 1, 0, new Block(0, 2, element.map)));
  }

  static TypeMap required(String name, @Nullable Datatype datatype) {
    if (datatype == null) {
      throw Failures.raise(ERR_TYPE, name + " is null");
    }
    return datatype.map;
  }

  static Region region(
      String name, @Nullable Object buf, int offset, int count, @Nullable Datatype datatype) {
    return new Region(name, buf, offset, count, datatype == null ? null : datatype.map);
  }

  /** Returns the type of {@code count} items in a row. */
  public static Datatype Contiguous(int count, Datatype oldtype) throws MPIException {
    TypeMap old = required("oldtype", oldtype);
    return new Mapped(new TypeMap("Contiguous of " + old, 1, 0, new Block(0, count, old)));
  }

  /** Returns the type of equal blocks, whose starts are {@code stride} items apart. */
  public static Datatype Vector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    TypeMap old = required("oldtype", oldtype);
    Block block = new Block(0, blocklength, old);
    return new Mapped(new TypeMap("Vector of " + old, count, (long) stride * old.extent, block));
  }

  /** As {@link #Vector}, with the stride in array elements. */
  public static Datatype Hvector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    TypeMap old = required("oldtype", oldtype);
    Block block = new Block(0, blocklength, old);
    return new Mapped(new TypeMap("Hvector of " + old, count, stride, block));
  }

  /** Returns the type of listed blocks, with lengths and displacements in items. */
  public static Datatype Indexed(
      int[] array_of_blocklengths, int[] array_of_displacements, Datatype oldtype)
      throws MPIException {
    TypeMap old = required("oldtype", oldtype);
    return listed(
        "Indexed of " + old, array_of_blocklengths, array_of_displacements, old.extent, i -> old);
  }

  /** As {@link #Indexed}, with the displacements in array elements. */
  public static Datatype Hindexed(
      int[] array_of_blocklengths, int[] array_of_displacements, Datatype oldtype)
      throws MPIException {
    TypeMap old = required("oldtype", oldtype);
    return listed("Hindexed of " + old, array_of_blocklengths, array_of_displacements, 1, i -> old);
  }

  /**
   * As {@link #Hindexed}, with a type for each block. All have one element type, except that {@link
   * MPI#LB} and {@link MPI#UB} set the bounds.
   */
  public static Datatype Struct(
      int[] array_of_blocklengths, int[] array_of_displacements, Datatype[] array_of_types)
      throws MPIException {
    return listed(
        "Struct",
        array_of_blocklengths,
        array_of_displacements,
        1,
        i -> {
          boolean isListed = array_of_types != null && i < array_of_types.length;
          return required("array_of_types[" + i + "]", isListed ? array_of_types[i] : null);
        });
  }

  private static Datatype listed(
      String name, int[] lengths, int[] displacements, long unit, IntFunction<TypeMap> types) {
    if (lengths == null || displacements == null || displacements.length < lengths.length) {
      throw Failures.raise(ERR_ARG, "each block needs a length and a displacement");
    }
    Block[] blocks = new Block[lengths.length];
    for (int i = 0; i < blocks.length; i++) {
      blocks[i] = new Block(displacements[i] * unit, lengths[i], types.apply(i));
    }
    return new Mapped(new TypeMap(name, 1, 0, blocks));
  }

  /** Does nothing: a type is ready when it is made. */
  public void Commit() throws MPIException {}

  /** Returns the number of elements in an item. */
  public int Size() throws MPIException {
    return map.size;
  }

  /** Returns the distance from one item to the next. */
  public int Extent() throws MPIException {
    return map.extent;
  }

  /** Returns the lower bound. */
  public int Lb() throws MPIException {
    return map.lb;
  }

  /** Returns the upper bound. */
  public int Ub() throws MPIException {
    return map.ub;
  }

  @Override
  public String toString() {
    return map.toString();
  }
}
