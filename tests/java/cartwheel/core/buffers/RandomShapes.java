package cartwheel.core.buffers;

import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Shape;
import java.util.List;
import java.util.Random;
import mpi.MPIException;

/** Makes nested datatypes with negative strides, odd displacements and changed bounds. */
final class RandomShapes {
  private final Random random;

  RandomShapes(Random random) {
    this.random = random;
  }

  Shape next() throws MPIException {
    return nested(random.nextInt(4));
  }

  int between(int low, int high) {
    return low + random.nextInt(high - low + 1);
  }

  private int[] several(int length, int low, int high) {
    return random.ints(length, low, high + 1).toArray();
  }

  private Shape nested(int depth) throws MPIException {
    if (depth == 0) {
      // Any byte is a valid value of these, wherever an odd displacement puts it.
      List<Element> elements =
          List.of(Element.BYTE, Element.CHAR, Element.INT, Element.LONG, Element.DOUBLE);
      return Shape.of(elements.get(random.nextInt(elements.size())));
    }
    Shape old = nested(depth - 1);
    int blocks = between(1, 3);
    int length = between(1, 2);
    switch (random.nextInt(9)) {
      case 0:
        return old.contiguous(blocks);
      case 1:
        return old.vector(blocks, length, between(-3, 4));
      case 2:
        return old.indexed(several(blocks, 1, 2), several(blocks, -2, 7));
      case 3:
        return old.indexedBlock(length, several(blocks, -2, 7));
      case 4:
        return bounded(old.hVector(blocks, length, between(-20, 40)));
      case 5:
        return bounded(old.hIndexed(several(blocks, 1, 2), several(blocks, -10, 60)));
      case 6:
        return bounded(old.hIndexedBlock(length, several(blocks, -10, 60)));
      case 7:
        return bounded(Shape.struct(several(2, 1, 2), several(2, -10, 60), old, nested(depth - 1)));
      default:
        return bounded(old);
    }
  }

  /** Sets the bounds, since MPIs pad types with unaligned parts differently. */
  private Shape bounded(Shape shape) throws MPIException {
    return shape.resized(between(-9, 9), Math.max(1, shape.extent + between(-9, 9)));
  }
}
