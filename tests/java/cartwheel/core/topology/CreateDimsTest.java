package cartwheel.core.topology;

import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import mpi.CartComm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

/** The balanced grids of createDims. */
class CreateDimsTest {
  private static int[] filledIn(int count, int... dims) throws MPIException {
    CartComm.createDims(count, dims);
    return dims;
  }

  /** Every non-increasing way to write {@code count} as a product, in lexicographic order. */
  private static void factorisations(int count, int[] dims, int axis, Consumer<int[]> each) {
    if (axis == dims.length) {
      if (count == 1) {
        each.accept(dims.clone());
      }
      return;
    }
    for (int factor = 1; factor <= (axis == 0 ? count : dims[axis - 1]); factor++) {
      if (count % factor == 0) {
        dims[axis] = factor;
        factorisations(count / factor, dims, axis + 1, each);
      }
    }
  }

  private static int[] bruteForce(int count, int axes) {
    List<int[]> all = new ArrayList<>();
    factorisations(count, new int[axes], 0, all::add);
    return Collections.min(
        all,
        Comparator.<int[]>comparingInt(dims -> dims[0] - dims[axes - 1])
            .thenComparing(Arrays::compare));
  }

  @MpiTest(ranks = 1)
  void matchesBruteForce() throws Exception {
    for (int axes = 1; axes <= 6; axes++) {
      for (int count = 1; count <= 1500; count++) {
        assertArrayEquals(bruteForce(count, axes), filledIn(count, new int[axes]), "of " + count);
      }
    }
  }

  @MpiTest(ranks = 1)
  void isMoreBalancedThanTheGreedyMethodAndKeepsFixedEntries() throws Exception {
    assertArrayEquals(ints(9, 8), filledIn(72, 0, 0));
    assertArrayEquals(ints(15, 12), filledIn(180, 0, 0));
    assertArrayEquals(ints(9, 8, 6), filledIn(432, 0, 0, 0));
    assertArrayEquals(ints(9, 1, 20, 8), filledIn(1440, 0, 1, 20, 0));
    assertArrayEquals(ints(2, 3), filledIn(6, 2, 3));
    assertArrayEquals(new int[0], filledIn(1));
  }

  @MpiTest(ranks = 1)
  void takesAnyIntCount() throws Exception {
    assertArrayEquals(ints(Integer.MAX_VALUE, 1, 1), filledIn(Integer.MAX_VALUE, 0, 0, 0));
    for (int axes = 1; axes <= 8; axes++) {
      int[] dims = filledIn(2095133040, new int[axes]);
      assertEquals(2095133040, Arrays.stream(dims).reduce(1, Math::multiplyExact));
    }
  }

  @MpiTest(ranks = 1)
  void impossibleRequestsLeaveTheArrayAsItWas() {
    int[][] countThenDims = {
      {6, 0, -1}, {0, 0, 0}, {-6, 0, 0}, {6, 4, 0}, {12, 2, 3}, {2}, {6, 65536, 65536, 0}
    };
    for (int[] request : countThenDims) {
      int[] dims = Arrays.copyOfRange(request, 1, request.length);
      assertError(MPI.ERR_DIMS, "CartComm.createDims", () -> CartComm.createDims(request[0], dims));
      assertArrayEquals(Arrays.copyOfRange(request, 1, request.length), dims);
    }
    assertError(MPI.ERR_ARG, "CartComm.createDims", () -> CartComm.createDims(6, null), "dims");
  }
}
