package cartwheel.core.buffers;

import static cartwheel.core.fixtures.Ints.contents;
import static cartwheel.core.fixtures.Ints.counting;
import static cartwheel.core.fixtures.Ints.direct;
import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.core.fixtures.Calls;
import cartwheel.core.fixtures.Element;
import cartwheel.core.fixtures.Shape;
import cartwheel.core.fixtures.World;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import mpi.junit.MpiTest;

/** Which objects are buffers, and which part of them a call uses. */
class BufferRulesTest {
  private static void copy(Object from, Object to, int count, Datatype type) throws MPIException {
    COMM_SELF.sendRecv(from, count, type, 0, 0, to, count, type, 0, 0);
  }

  @MpiTest(ranks = 1)
  void positionAndLimitAreIgnoredAndLeftAlone() throws Exception {
    for (IntBuffer from : List.of(IntBuffer.wrap(ints(1, 2, 3, 4)), direct(1, 2, 3, 4))) {
      for (IntBuffer to : List.of(IntBuffer.allocate(4), MPI.newIntBuffer(4))) {
        from.limit(3).position(2);
        to.limit(2).position(1);
        copy(from, to, 4, MPI.INT);
        assertArrayEquals(ints(1, 2, 3, 4), contents(to));
        assertEquals(
            List.of(2, 3, 1, 2), List.of(from.position(), from.limit(), to.position(), to.limit()));
      }
    }
    int[] first = new int[1];
    copy(IntBuffer.wrap(ints(5, 6, 7), 2, 1), first, 1, MPI.INT);
    assertEquals(5, first[0]);
  }

  @MpiTest(ranks = 1)
  void aHeapBufferEndsAtItsCapacityNotAtTheEndOfItsArray() throws Exception {
    int[] array = filled(6, -1);
    IntBuffer middle = IntBuffer.wrap(array, 2, 2).slice();
    assertError(MPI.ERR_BUFFER, "Comm.sendRecv", () -> copy(ints(1, 2, 3), middle, 3, MPI.INT));
    copy(ints(1, 2), middle, 2, MPI.INT);
    assertArrayEquals(ints(-1, -1, 1, 2, -1, -1), array);
  }

  @MpiTest(ranks = 2)
  void aReadOnlyDirectBufferCanBeSent() throws Exception {
    IntBuffer fixed = direct(7, 8).asReadOnlyBuffer();
    int[] received = new int[2];
    copy(fixed, received, 2, MPI.INT);
    assertArrayEquals(ints(7, 8), received);
    for (Calls calls : Calls.bothForms(COMM_WORLD)) {
      int[] all = new int[2];
      calls.bcast(rank() == 0 ? fixed : all, 1, MPI.INT, 0);
      assertEquals(rank() == 0 ? 0 : 7, all[0]);
      calls.scatter(rank() == 0 ? fixed : all, 1, MPI.INT, 0);
      calls.gather(rank() == 1 ? fixed : all, 1, MPI.INT, 0);
      assertArrayEquals(rank() == 0 ? ints(0, 7) : ints(8, 0), all);
      calls.reduce(rank() == 1 ? fixed : all, 2, MPI.INT, MPI.SUM, 0);
      assertArrayEquals(rank() == 0 ? ints(7, 15) : ints(8, 0), all);
    }
  }

  @MpiTest(ranks = 1)
  void aHeapBufferWithNoAccessibleArrayIsRefused() {
    for (Buffer hidden :
        List.of(
            IntBuffer.allocate(1).asReadOnlyBuffer(),
            ByteBuffer.allocate(4).asIntBuffer(),
            CharBuffer.wrap("text"))) {
      assertError(MPI.ERR_BUFFER, "Comm.send", () -> COMM_SELF.send(hidden, 1, MPI.BYTE, 0, 0));
    }
  }

  @MpiTest(ranks = 2)
  void withCountZeroAnyObjectWillDo() throws Exception {
    for (Object anything :
        Arrays.asList(null, "text", new double[2][2], new long[0], direct(1).asReadOnlyBuffer())) {
      Status status =
          COMM_WORLD.sendRecv(
              anything, 0, MPI.INT, World.next(), 3, anything, 0, MPI.INT, World.previous(), 3);
      assertEquals(3, status.getTag());
      for (Calls calls : Calls.bothForms(COMM_WORLD)) {
        calls.bcast(anything, 0, MPI.INT, 0);
        calls.allReduce(anything, anything, 0, MPI.INT, MPI.SUM);
        calls.allGather(anything, 0, MPI.INT, anything, 0, MPI.INT);
        calls.allToAllv(
            anything, new int[2], ints(5, -5), MPI.INT, anything, new int[2], ints(9, 9), MPI.INT);
      }
    }
    World.assertUsable(COMM_WORLD);
  }

  @MpiTest(ranks = 2)
  void oneArrayMayBeBothBuffersAndIsReadFirst() throws Exception {
    int rank = rank();
    for (int n : ints(1, 100_000)) {
      int[] data = counting(rank * 2 * n, 2 * n);
      COMM_WORLD.sendRecv(data, 2 * n, MPI.INT, 1 - rank, 0, data, 2 * n, MPI.INT, 1 - rank, 0);
      assertArrayEquals(counting((1 - rank) * 2 * n, 2 * n), data);

      data = counting(0, n + 1);
      copy(data, MPI.slice(data, 1), n, MPI.INT);
      assertArrayEquals(counting(0, n), Arrays.copyOfRange(data, 1, n + 1));

      for (Calls calls : Calls.bothForms(COMM_WORLD)) {
        for (boolean direct : List.of(false, true)) {
          IntBuffer both = direct ? MPI.newIntBuffer(2 * n) : IntBuffer.allocate(2 * n);
          Object buffer = direct ? both : both.array();
          both.clear().put(counting(rank * n, n));
          calls.allGather(buffer, n, MPI.INT, buffer, n, MPI.INT);
          assertArrayEquals(counting(0, 2 * n), contents(both));
          calls.allToAll(buffer, n, MPI.INT, buffer, n, MPI.INT);
          assertArrayEquals(
              IntStream.range(0, 2 * n).map(i -> rank * n + i % n).toArray(), contents(both));
          calls.allReduce(buffer, buffer, 2 * n, MPI.INT, MPI.SUM);
          assertArrayEquals(
              IntStream.range(0, 2 * n).map(i -> n + 2 * (i % n)).toArray(), contents(both));
        }
      }
    }
  }

  @MpiTest(ranks = 1)
  void bytesMoveUnconvertedBetweenTypes() throws Exception {
    long[] bits = new long[1];
    copy(new double[] {1.5}, bits, 8, MPI.BYTE);
    assertEquals(Double.doubleToLongBits(1.5), bits[0]);
    float[] real = new float[1];
    copy(ints(Float.floatToIntBits(2.5f)), real, 1, MPI.INT);
    assertEquals(2.5f, real[0]);

    int[] pairs = new int[4];
    copy(ints(1, 2), MPI.slice(pairs, 1), 1, MPI.INT2);
    assertArrayEquals(ints(0, 1, 2, 0), pairs);
    assertError(MPI.ERR_BUFFER, "Comm.sendRecv", () -> copy(pairs, new int[3], 2, MPI.INT2));

    int[] partly = {-1, -1};
    copy(new byte[5], partly, 5, MPI.PACKED);
    assertArrayEquals(ints(0, Element.nativeOrder(new byte[] {0, -1, -1, -1}).getInt()), partly);

    try (Shape record = Shape.struct(ints(1), ints(8), Shape.of(Element.DOUBLE))) {
      double[] second = new double[2];
      copy(new double[] {1, 2}, second, 1, record.type);
      assertArrayEquals(new double[] {0, 2}, second);
    }
  }

  @MpiTest(ranks = 1)
  void negativeDisplacementsFromADirectSliceReachItsParentAndNoFurther() throws Exception {
    IntBuffer parent = direct(0, 1, 2, 3, 4);
    try (Shape backwards = Shape.of(Element.INT).vector(3, 1, -2)) {
      int[] picked = new int[3];
      COMM_SELF.sendRecv(MPI.slice(parent, 4), 1, backwards.type, 0, 0, picked, 3, MPI.INT, 0, 0);
      assertArrayEquals(ints(4, 2, 0), picked);
      IntBuffer sliceOfSlice = MPI.slice(MPI.slice(parent, 1), 3);
      COMM_SELF.sendRecv(ints(7, 8, 9), 3, MPI.INT, 0, 0, sliceOfSlice, 1, backwards.type, 0, 0);
      assertArrayEquals(ints(9, 1, 8, 3, 7), contents(parent));
      assertError(
          MPI.ERR_BUFFER,
          "Comm.send",
          () -> COMM_SELF.send(MPI.slice(parent, 3), 1, backwards.type, 0, 0));
      for (int length = 1000; length < 1008; length++) {
        IntBuffer aligned = MPI.newIntBuffer(length);
        assertEquals(length, aligned.capacity());
        COMM_SELF.send(MPI.slice(aligned, 4), 1, backwards.type, MPI.PROC_NULL, 0);
        assertError(
            MPI.ERR_BUFFER,
            "Comm.send",
            () -> COMM_SELF.send(MPI.slice(aligned, 3), 1, backwards.type, MPI.PROC_NULL, 0));
      }
    }
  }

  @MpiTest(ranks = 2)
  void theExamplesFromUsersReports() throws Exception {
    int[] eight = filled(8, -1);
    COMM_WORLD.sendRecv(
        ints(1, 2), 2, MPI.INT, World.next(), 0, eight, 8, MPI.INT, World.previous(), 0);
    assertArrayEquals(ints(1, 2, -1, -1, -1, -1, -1, -1), eight);

    assertError(
        MPI.ERR_BUFFER,
        "Comm.recv",
        () -> COMM_WORLD.recv(new int[4], 256, MPI.INT, 0, 0),
        "Comm.recv: count 256 of INT needs 1024 bytes, but the int[4] holds 16 ");

    assertError(
        MPI.ERR_BUFFER,
        "Comm.send",
        () -> COMM_WORLD.send(MPI.newIntBuffer(4), 256, MPI.INT, 0, 0),
        "1024",
        "16");
    assertError(
        MPI.ERR_BUFFER,
        "Comm.bcast",
        () -> COMM_WORLD.bcast(new double[2][2], 4, MPI.DOUBLE, 0),
        "flat");
    World.assertUsable(COMM_WORLD);
  }
}
