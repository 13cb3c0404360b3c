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
import static org.junit.jupiter.api.Assertions.assertNull;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import mpi.junit.MpiTest;

class BuffersTest {
  private static final Map<Datatype, Object> SAMPLES =
      Map.of(
          MPI.BYTE, new byte[] {1, -2, 3, 4},
          MPI.BOOLEAN, new boolean[] {true, true, true, true},
          MPI.CHAR, new char[] {'a', '\uffff', 'c', 'd'},
          MPI.SHORT, new short[] {1, -2, 3, 4},
          MPI.INT, new int[] {1, -2, 3, 4},
          MPI.LONG, new long[] {1, Long.MIN_VALUE, 3, 4},
          MPI.FLOAT, new float[] {1, -2.5f, 3, 4},
          MPI.DOUBLE, new double[] {1, Math.PI, 3, 4},
          MPI.OBJECT, new double[][] {{1}, {2, 3}, {}, {4}});

  @MpiTest(ranks = RANKS)
  void offsetsCountElementsOfEveryType() {
    for (Datatype type :
        List.of(
            MPI.BYTE,
            MPI.BOOLEAN,
            MPI.CHAR,
            MPI.SHORT,
            MPI.INT,
            MPI.LONG,
            MPI.FLOAT,
            MPI.DOUBLE,
            MPI.OBJECT)) {
      Object sent = SAMPLES.get(type);
      Class<?> element = sent.getClass().getComponentType();
      Object expected = Array.newInstance(element, 6);
      System.arraycopy(sent, 1, expected, 3, 2);
      Object got = Array.newInstance(element, 6);
      WORLD.Send(sent, 1, 2, type, next(), 0);
      assertEquals(2, WORLD.Recv(got, 3, 2, type, previous(), 0).count);
      assertArrayEquals(new Object[] {expected}, new Object[] {got}, type.toString());

      Object shared = rank() == 1 ? sent : Array.newInstance(element, 6);
      WORLD.Bcast(shared, rank() == 1 ? 1 : 3, 2, type, 1);
      assertArrayEquals(new Object[] {rank() == 1 ? sent : expected}, new Object[] {shared});
    }
  }

  @MpiTest(ranks = RANKS)
  void receiveCountMayExceedTheArray() {
    for (int count : new int[] {4, 1000, Integer.MAX_VALUE}) {
      int[] got = {9, 9, 9, 9};
      String[] words = {"x", "y", "z"};
      Request numbers = WORLD.Irecv(got, 1, count, MPI.INT, previous(), 0);
      Request objects = WORLD.Irecv(words, 1, count, MPI.OBJECT, previous(), 0);
      WORLD.Send(new int[] {1, 2}, 0, 2, MPI.INT, next(), 0);
      WORLD.Send(new String[] {"a"}, 0, 1, MPI.OBJECT, next(), 0);
      assertEquals(2, numbers.Wait().count);
      assertEquals(1, objects.Wait().count);
      assertArrayEquals(new int[] {9, 1, 2, 9}, got);
      assertArrayEquals(new String[] {"x", "a", "z"}, words);
    }
  }

  @MpiTest(ranks = RANKS)
  void broadcastCountMayExceedWhatIsSent() {
    for (int sent : new int[] {0, 1, 10, 11, 50_000}) {
      int[] data = rank() == 2 ? range(1, sent) : new int[sent + 2];
      WORLD.Bcast(data, 0, rank() == 2 ? sent : sent + 1000 * rank(), MPI.INT, 2);
      assertArrayEquals(Arrays.copyOf(range(1, sent), data.length), data);
    }
  }

  @MpiTest(ranks = RANKS)
  void scattervAndGathervCountsMayExceedWhatIsSent() {
    int[] own = {-1, -1, -1, -1};
    int[] starts = {0, 0, 1, 3};
    WORLD.Scatterv(range(10, 6), 0, range(0, 4), starts, MPI.INT, own, 0, 100, MPI.INT, 3);
    for (int i = 0; i < own.length; i++) {
      assertEquals(i < rank() ? 10 + starts[rank()] + i : -1, own[i]);
    }
    int[] all = new int[10];
    int[] generous = {50, 50, 50, 50};
    WORLD.Gatherv(own, 0, rank(), MPI.INT, all, 1, generous, new int[] {0, 0, 2, 5}, MPI.INT, 0);
    assertArrayEquals(
        rank() == 0 ? new int[] {0, 10, 0, 11, 12, 0, 13, 14, 15, 0} : new int[10], all);
  }

  @MpiTest(ranks = RANKS)
  void sendrecvReadsItsOneArrayFirst() {
    for (int length : new int[] {3, 100_000}) {
      int[] data = range(rank(), length + 1);
      WORLD.Sendrecv(data, 0, length, MPI.INT, next(), 1, data, 1, length, MPI.INT, previous(), 1);
      assertArrayEquals(range(previous(), length), Arrays.copyOfRange(data, 1, length + 1));
      int[] replaced = range(rank(), length);
      assertEquals(
          length,
          WORLD.Sendrecv_replace(replaced, 0, length, MPI.INT, next(), 2, previous(), 2).count);
      assertArrayEquals(range(previous(), length), replaced);
    }
    Object[] objects = {rank(), "old"};
    WORLD.Sendrecv(objects, 0, 2, MPI.OBJECT, next(), 1, objects, 0, 2, MPI.OBJECT, previous(), 1);
    assertArrayEquals(new Object[] {previous(), "old"}, objects);
  }

  @MpiTest(ranks = RANKS)
  void badArgumentsThrowAndSendNothing() {
    int[] four = new int[4];
    for (int dest : new int[] {RANKS, -2, -3}) {
      assertMistake(
          "Comm.Send",
          () -> WORLD.Send(four, 0, 1, MPI.INT, dest, 0),
          "dest " + dest,
          "MPI_ERR_RANK");
    }
    assertMistake("Comm.Irecv", () -> WORLD.Irecv(four, 0, 1, MPI.INT, -3, 0), "source -3");
    assertMistake("Intracomm.Bcast", () -> WORLD.Bcast(four, 0, 1, MPI.INT, -1), "root -1");
    assertMistake(
        "Comm.Send",
        () -> WORLD.Send(four, 2, 3, MPI.INT, 0, 0),
        "indices 2 to 4",
        "buf has length 4");
    assertMistake("Comm.Isend", () -> WORLD.Isend(four, -1, 1, MPI.INT, 0, 0), "offset -1");
    assertMistake("Comm.Send", () -> WORLD.Send(four, 0, -1, MPI.INT, 0, 0), "count -1");
    assertMistake("Comm.Send", () -> WORLD.Send(four, 0, 1, MPI.FLOAT, 0, 0), "int[]", "float[]");
    assertMistake("Comm.Send", () -> WORLD.Send(four, 0, 1, MPI.BYTE, 0, 0), "MPI_ERR_TYPE");
    assertMistake("Comm.Recv", () -> WORLD.Recv(four, 0, 1, MPI.OBJECT, 0, 0), "Object[]");
    assertMistake("Comm.Send", () -> WORLD.Send(new int[2][2], 0, 1, MPI.INT, 0, 0), "MPI.OBJECT");
    assertMistake("Comm.Send", () -> WORLD.Send(5, 0, 1, MPI.INT, 0, 0), "Integer", "no array");
    assertMistake("Comm.Send", () -> WORLD.Send("text", 0, 1, MPI.OBJECT, 0, 0), "no array");
    assertMistake("Comm.Send", () -> WORLD.Send(null, 0, 1, MPI.INT, 0, 0), "buf is null");
    assertMistake("Comm.Send", () -> WORLD.Send(four, 0, 1, null, 0, 0), "datatype", "null");
    assertMistake("Comm.Send_init", () -> WORLD.Send_init(four, 0, 5, MPI.INT, 0, 0), "length 4");
    assertMistake(
        "Comm.Send",
        () -> WORLD.Send(new Object[] {"a", new Object()}, 0, 2, MPI.OBJECT, 0, 0),
        "object 1",
        "NotSerializableException");
    assertMistake(
        "Comm.Sendrecv",
        () -> WORLD.Sendrecv(four, 0, 1, MPI.INT, 0, 0, four, 0, 1, MPI.INT, 9, 0),
        "source 9");
    WORLD.Barrier();
    assertNull(WORLD.Iprobe(MPI.ANY_SOURCE, MPI.ANY_TAG));
  }

  @MpiTest(ranks = RANKS)
  void longMessageThrowsAndWritesNothingPastTheCount() {
    for (int sent : new int[] {3, 20_000}) {
      int[] got = new int[sent];
      WORLD.Send(range(1, sent), 0, sent, MPI.INT, next(), 0);
      assertMistake(
          "Comm.Recv",
          () -> WORLD.Recv(got, 0, 2, MPI.INT, previous(), 0),
          "count 2 of INT",
          "MPI_ERR_TRUNCATE");
      WORLD.Send(range(1, sent), 0, sent, MPI.INT, next(), 0);
      assertMistake(
          "Request.Wait",
          WORLD.Irecv(new int[2], 0, sent, MPI.INT, previous(), 0)::Wait,
          "buf has length 2");
      assertArrayEquals(new int[sent - 2], Arrays.copyOfRange(got, 2, sent));
    }
    Object[] got = new Object[3];
    WORLD.Send(new int[3][1000], 0, 3, MPI.OBJECT, next(), 0);
    assertMistake(
        "Request.Wait",
        WORLD.Irecv(got, 0, 2, MPI.OBJECT, previous(), 0)::Wait,
        "3 elements",
        "MPI_ERR_TRUNCATE");
    assertArrayEquals(new Object[3], got);
  }

  @MpiTest(ranks = RANKS)
  void numbersAndObjectsAreNotMistakenForEachOther() {
    WORLD.Send(new String[] {"a"}, 0, 1, MPI.OBJECT, next(), 0);
    assertMistake(
        "Comm.Recv", () -> WORLD.Recv(new int[99], 0, 99, MPI.INT, previous(), 0), "holds objects");
    WORLD.Send(new long[40], 0, 40, MPI.LONG, next(), 0);
    assertMistake(
        "Comm.Recv",
        () -> WORLD.Recv(new Object[1], 0, 1, MPI.OBJECT, previous(), 0),
        "the data are numbers");
  }

  @MpiTest(ranks = RANKS)
  void bufferedSendNeedsAnAttachedBuffer() {
    int[] data = range(rank(), 4);
    assertMistake(
        "Comm.Bsend", () -> WORLD.Bsend(data, 0, 4, MPI.INT, next(), 0), "MPI.Buffer_attach");
    MPI.Buffer_attach(ByteBuffer.allocate(WORLD.Pack_size(3, MPI.INT) + MPI.BSEND_OVERHEAD));
    assertMistake("Comm.Ibsend", () -> WORLD.Ibsend(data, 0, 4, MPI.INT, next(), 0), "holds 12");
    WORLD.Bsend(data, 1, 3, MPI.INT, next(), 0);
    MPI.Buffer_detach();
    assertMistake(
        "Comm.Bsend", () -> WORLD.Bsend(new Object[1], 0, 1, MPI.OBJECT, next(), 0), "no buffer");
    WORLD.Recv(data, 1, 3, MPI.INT, previous(), 0);
    assertEquals(previous() + 3, data[3]);
  }
}
