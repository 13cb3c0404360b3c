package cartwheel.mpj;

import static cartwheel.mpj.World.RANKS;
import static cartwheel.mpj.World.WORLD;
import static cartwheel.mpj.World.assertMistake;
import static cartwheel.mpj.World.next;
import static cartwheel.mpj.World.previous;
import static cartwheel.mpj.World.range;
import static cartwheel.mpj.World.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;

class DatatypesTest {
  private static final int ORIGIN = 4000;

  private static void assertMeasures(Datatype type, int size, int lb, int ub) {
    assertEquals(
        List.of(size, lb, ub, ub - lb), List.of(type.Size(), type.Lb(), type.Ub(), type.Extent()));
  }

  @Test
  void measuresCountArrayElementsAndNeedNoMpi() {
    assertMeasures(MPI.DOUBLE, 1, 0, 1);
    assertMeasures(MPI.OBJECT, 1, 0, 1);
    assertMeasures(MPI.DOUBLE2, 2, 0, 2);
    assertMeasures(Datatype.Contiguous(3, MPI.LONG2), 6, 0, 6);
    assertMeasures(Datatype.Vector(2, 1, 3, MPI.INT2), 4, 0, 8);
    assertMeasures(Datatype.Hvector(2, 1, 3, MPI.INT2), 4, 0, 5);
    assertMeasures(Datatype.Vector(3, 1, -2, MPI.INT), 3, -4, 1);
    assertMeasures(Datatype.Indexed(new int[] {1, 2}, new int[] {5, 1}, MPI.INT2), 6, 2, 12);
    assertMeasures(Datatype.Hindexed(new int[] {1, 2}, new int[] {5, 1}, MPI.INT2), 6, 1, 7);
    Datatype bounded =
        Datatype.Struct(
            new int[] {1, 2, 1}, new int[] {-1, 1, 6}, new Datatype[] {MPI.LB, MPI.DOUBLE, MPI.UB});
    assertMeasures(bounded, 2, -1, 6);
    assertMeasures(Datatype.Contiguous(2, bounded), 4, -1, 13);
    assertMeasures(Datatype.Contiguous(0, MPI.INT), 0, 0, 0);
  }

  @MpiTest(ranks = RANKS)
  void upperBoundInterleavesColumns() {
    Datatype[] parts = {Datatype.Vector(2, 1, 4, MPI.INT), MPI.UB};
    Datatype column = Datatype.Struct(new int[] {1, 1}, new int[] {0, 1}, parts);
    int[] own = new int[2];
    WORLD.Scatter(range(0, 8), 0, 1, column, own, 0, 2, MPI.INT, 0);
    assertArrayEquals(new int[] {rank(), rank() + 4}, own);
    int[] matrix = new int[8];
    column.Commit();
    WORLD.Allgather(own, 0, 2, MPI.INT, matrix, 0, 1, column);
    assertArrayEquals(range(0, 8), matrix);
  }

  @MpiTest(ranks = RANKS)
  void onlyThePartOfAnItemThatArrivesHasToFit() {
    Datatype column = Datatype.Vector(4, 1, 2, MPI.INT);
    int[] got = new int[3];
    WORLD.Send(range(1, 2), 0, 2, MPI.INT, next(), 0);
    assertEquals(2, WORLD.Recv(got, 0, 5, column, previous(), 0).numEls);
    WORLD.Send(range(5, 3), 0, 3, MPI.INT, next(), 0);
    assertMistake(
        "Comm.Recv", () -> WORLD.Recv(got, 0, 5, column, previous(), 0), "buf has length 3");
    assertArrayEquals(new int[] {1, 0, 2}, got);
  }

  @MpiTest(ranks = RANKS)
  void badTypesAreRefused() {
    int[] ones = {1, 1};
    assertMistake(
        "Datatype.Struct",
        () -> Datatype.Struct(ones, ones, new Datatype[] {MPI.INT, MPI.FLOAT}),
        "one element type");
    assertMistake(
        "Datatype.Struct",
        () -> Datatype.Struct(ones, ones, new Datatype[] {MPI.INT}),
        "array_of_types[1]");
    assertMistake(
        "Datatype.Indexed", () -> Datatype.Indexed(ones, new int[1], MPI.INT), "displacement");
    assertMistake("Datatype.Vector", () -> Datatype.Vector(-1, 1, 1, MPI.INT), "negative");
    assertMistake("Datatype.Vector", () -> Datatype.Vector(1 << 20, 1, 1 << 20, MPI.INT), "spans");
    assertMistake("Datatype.Contiguous", () -> Datatype.Contiguous(1, null), "oldtype is null");
    Datatype backwards = Datatype.Vector(2, 1, -1, MPI.INT);
    assertMistake("Comm.Send", () -> WORLD.Send(ones, 0, 1, backwards, 0, 0), "indices -1 to 0");
  }

  @MpiTest(ranks = RANKS)
  void typesThatAreDroppedDoNotDisturbThoseInUse() {
    Datatype kept = Datatype.Vector(2, 1, 2, MPI.INT);
    for (int stride = 1; stride < 6; stride++) {
      int[] got = new int[3];
      WORLD.Sendrecv(
          range(0, 9),
          0,
          1,
          Datatype.Vector(2, 1, stride, MPI.INT),
          rank(),
          0,
          got,
          0,
          1,
          kept,
          rank(),
          0);
      assertArrayEquals(new int[] {0, 0, stride}, got);
      System.gc();
    }
  }

  /** A type for numbers, its twin for objects, and the indices of one item, worked out here. */
  private static final class Shape {
    Datatype numbers = MPI.INT;
    Datatype objects = MPI.OBJECT;
    List<Integer> indices = List.of(0);

    void wrap(Random random) {
      int extent = numbers.Extent();
      boolean inItems = random.nextBoolean();
      int stride = random.nextInt(7) - 3;
      boolean isEven = random.nextBoolean();
      int[] lengths = random.ints(1 + random.nextInt(3), 0, 3).toArray();
      int[] starts = random.ints(lengths.length, -3, 4).toArray();
      if (isEven) {
        Arrays.fill(lengths, lengths[0]);
        Arrays.setAll(starts, block -> block * stride);
      }
      List<Integer> wrapped = new ArrayList<>();
      for (int block = 0; block < lengths.length; block++) {
        for (int item = 0; item < lengths[block]; item++) {
          int origin = starts[block] * (inItems ? extent : 1) + item * extent;
          indices.forEach(index -> wrapped.add(origin + index));
        }
      }
      indices = wrapped;
      Datatype[] both = {numbers, objects};
      for (int i = 0; i < 2; i++) {
        if (isEven && inItems)
          both[i] = Datatype.Vector(lengths.length, lengths[0], stride, both[i]);
        else if (isEven) both[i] = Datatype.Hvector(lengths.length, lengths[0], stride, both[i]);
        else if (inItems) both[i] = Datatype.Indexed(lengths, starts, both[i]);
        else both[i] = Datatype.Hindexed(lengths, starts, both[i]);
      }
      numbers = both[0];
      objects = both[1];
    }
  }

  @MpiTest(ranks = RANKS)
  void randomTypesSelectTheSameElementsOfNumbersAndObjects() {
    Random random = new Random(rank());
    int[] numbers = range(-ORIGIN, 2 * ORIGIN);
    Integer[] objects = Arrays.stream(numbers).boxed().toArray(Integer[]::new);
    for (int trial = 0; trial < 100; trial++) {
      Shape shape = new Shape();
      for (int depth = random.nextInt(3); depth >= 0; depth--) {
        shape.wrap(random);
      }
      int extent = shape.numbers.Extent();
      int[] expected =
          IntStream.range(0, 2)
              .flatMap(item -> shape.indices.stream().mapToInt(index -> index + item * extent))
              .toArray();
      int size = expected.length;
      int[] gotNumbers = new int[size];
      Integer[] gotObjects = new Integer[size];
      WORLD.Sendrecv(
          numbers, ORIGIN, 2, shape.numbers, rank(), 0, gotNumbers, 0, size, MPI.INT, rank(), 0);
      WORLD.Sendrecv(
          objects, ORIGIN, 2, shape.objects, rank(), 0, gotObjects, 0, size, MPI.OBJECT, rank(), 0);
      assertArrayEquals(expected, gotNumbers, "trial " + trial);
      assertArrayEquals(expected, Arrays.stream(gotObjects).mapToInt(i -> i).toArray());
    }
  }
}
