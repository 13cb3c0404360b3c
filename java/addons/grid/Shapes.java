package mpi.grid;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Arithmetic on the shapes of arrays in C order, where the last axis varies fastest. */
final class Shapes {
  private Shapes() {}

  /** The number of elements, or {@code Long.MAX_VALUE} if that is more than a long holds. */
  static long product(int[] shape) {
    long product = 1;
    for (int size : shape) {
      product = size > 0 && product > Long.MAX_VALUE / size ? Long.MAX_VALUE : product * size;
    }
    return product;
  }

  /** The distance between neighbours along each axis, of a shape whose product fits an int. */
  static int[] strides(int[] shape) {
    int[] strides = new int[shape.length];
    int stride = 1;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      strides[axis] = stride;
      stride *= shape[axis];
    }
    return strides;
  }

  static int[] coordinates(long index, int[] shape) {
    int[] coordinates = new int[shape.length];
    long rest = index;
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      coordinates[axis] = (int) (rest % shape[axis]);
      rest /= shape[axis];
    }
    return coordinates;
  }

  static long index(int[] coordinates, int[] shape) {
    long index = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      index = index * shape[axis] + coordinates[axis];
    }
    return index;
  }

  static int[] append(int[] shape, int last) {
    int[] longer = Arrays.copyOf(shape, shape.length + 1);
    longer[shape.length] = last;
    return longer;
  }

  static int[] reversed(int[] shape) {
    int[] reversed = new int[shape.length];
    Arrays.setAll(reversed, axis -> shape[shape.length - 1 - axis]);
    return reversed;
  }

  /** The shape as in {@code 64x32}. */
  static String text(int[] shape) {
    return Arrays.stream(shape).mapToObj(Integer::toString).collect(Collectors.joining("x"));
  }

  static void requireCoordinates(int given, int axes) {
    if (given != axes) {
      throw new IllegalArgumentException(given + " coordinates for a grid of " + axes + " axes");
    }
  }
}
