package cartwheel.mpj;

import static cartwheel.mpj.World.range;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.lang.reflect.Array;
import mpi.Datatype;
import mpi.MPI;

/** Ways to hold whole numbers as items, so that one test covers each kind of datatype. */
@SuppressWarnings("ImmutableEnumChecker") // Neither a datatype nor a holder changes.
enum Values {
  NUMBERS(MPI.INT, int.class, value -> value),
  GAPPED_NUMBERS(everyOther(MPI.LONG), long.class, value -> (long) value),
  OBJECTS(MPI.OBJECT, Integer.class, value -> value),
  GAPPED_OBJECTS(everyOther(MPI.OBJECT), String.class, String::valueOf),
  LONG_ROWS(MPI.OBJECT, int[].class, value -> range(value, 3000));

  /** Where the first item is in each array. */
  static final int AT = 2;

  final Datatype type;
  private final Class<?> element;
  private final Holder holder;

  private interface Holder {
    Object hold(int value);
  }

  Values(Datatype type, Class<?> element, Holder holder) {
    this.type = type;
    this.element = element;
    this.holder = holder;
  }

  private static Datatype everyOther(Datatype element) {
    return Datatype.Struct(new int[] {1, 1}, new int[] {0, 2}, new Datatype[] {element, MPI.UB});
  }

  /** An array of these items. A 0 leaves its item blank. */
  Object of(int... values) {
    Object array = Array.newInstance(element, AT + values.length * type.Extent());
    for (int i = 0; i < values.length; i++) {
      if (values[i] != 0) {
        Array.set(array, AT + i * type.Extent(), holder.hold(values[i]));
      }
    }
    return array;
  }

  void assertHolds(Object array, int... values) {
    assertArrayEquals(new Object[] {of(values)}, new Object[] {array}, name());
  }
}
