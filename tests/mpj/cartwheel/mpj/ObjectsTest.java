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
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;

class ObjectsTest {
  static final class Unreadable implements Serializable {
    private static final long serialVersionUID = 1L;

    private void readObject(ObjectInputStream in) {
      throw new IllegalStateException("cannot be read from " + in.getClass().getSimpleName());
    }
  }

  private static Object[] passOn(Object[] sent) {
    Object[] got = new Object[sent.length];
    WORLD.Sendrecv(
        sent, 0, sent.length, MPI.OBJECT, next(), 0, got, 0, got.length, MPI.OBJECT, previous(), 0);
    return got;
  }

  @MpiTest(ranks = RANKS)
  void largeArraysInsideObjectsKeepTheirIdentity() {
    int[] row = range(rank(), 70_001);
    Object[] got = passOn(new Object[] {List.of(row, row), row, "\ufdd00"});
    assertArrayEquals(range(previous(), 70_001), (int[]) got[1]);
    assertEquals(List.of(got[1], got[1]), got[0]);
    assertEquals("\ufdd00", got[2]);
  }

  @MpiTest(ranks = RANKS)
  void rowsOfEveryTypeAndLengthArrive() {
    Random random = new Random(1);
    Class<?>[] elements = {
      byte.class, char.class, short.class, int.class, long.class, float.class, double.class
    };
    for (int longest : new int[] {1, 9, 60, 50_000, 300_000}) {
      Object[] sent = new Object[12];
      for (int i = 0; i < elements.length; i++) {
        sent[i] = Array.newInstance(elements[i], random.nextInt(longest));
        for (int at = 0;
            at < Array.getLength(sent[i]);
            at += 1 + random.nextInt(1 + longest / 99)) {
          if (elements[i] == char.class) Array.setChar(sent[i], at, (char) random.nextInt());
          else Array.setByte(sent[i], at, (byte) random.nextInt());
        }
      }
      sent[8] = new boolean[] {true, false, true};
      sent[9] = "\u00e9\ud800".repeat(random.nextInt(longest));
      sent[10] = "";
      assertArrayEquals(sent, passOn(sent));
      Object[] shared = rank() == 1 ? sent : new Object[sent.length];
      WORLD.Bcast(shared, 0, sent.length, MPI.OBJECT, 1);
      assertArrayEquals(sent, shared);
      sent[11] = new ArrayList<>(List.of(1, "serialized"));
      assertArrayEquals(sent, passOn(sent));
    }
  }

  @MpiTest(ranks = RANKS)
  void sizesAroundTheEndOfALabelAndOfAChunk() {
    for (int edge : new int[] {200, (128 << 10) - 16}) {
      for (int length = edge - 17; length <= edge + 17; length += 2) {
        byte[] row = new byte[length];
        new Random(length).nextBytes(row);
        Object[] sent = {row, length % 4 == 1 ? null : new long[] {length}};
        assertArrayEquals(sent, passOn(sent));
      }
    }
  }

  @MpiTest(ranks = RANKS)
  void receiveReplacesElementsAndNullsTravel() {
    double[] old = {7, 7};
    double[][] got = {old, old, old};
    WORLD.Send(new double[][] {{1, 2}, null}, 0, 2, MPI.OBJECT, next(), 0);
    WORLD.Recv(got, 0, 3, MPI.OBJECT, previous(), 0);
    assertArrayEquals(new double[][] {{1, 2}, null, {7, 7}}, got);
    assertSame(old, got[2]);
  }

  @MpiTest(ranks = RANKS)
  void objectThatStandsTwiceArrivesAsOne() {
    for (int length : new int[] {3, 1000}) {
      for (Object twice : List.of(new int[2], "text", new ArrayList<>(List.of(1)))) {
        Object[] sent = new Object[length];
        Arrays.setAll(sent, i -> i == 0 || i == length - 1 ? twice : new int[2]);
        Object[] got = passOn(sent);
        assertArrayEquals(sent, got);
        assertSame(got[0], got[length - 1]);
        assertNotSame(got[0], got[1]);
      }
    }
    int[] row = {1};
    Object[] got = passOn(new Object[] {row, new int[][] {row}});
    assertSame(got[0], ((int[][]) got[1])[0]);
  }

  @MpiTest(ranks = RANKS)
  void probeCountsTheObjects() {
    for (int count : new int[] {0, 1, 5, 3000}) {
      WORLD.Send(new int[count][3], 0, count, MPI.OBJECT, next(), 4);
      Status probed = WORLD.Probe(previous(), MPI.ANY_TAG);
      assertEquals(count, probed.Get_count(MPI.OBJECT));
      assertEquals(count, WORLD.Iprobe(previous(), 4).Get_elements(MPI.OBJECT));
      assertEquals(count, WORLD.Recv(new int[count][], 0, count, MPI.OBJECT, previous(), 4).count);
    }
  }

  @MpiTest(ranks = RANKS)
  void emptyMessageSuitsAnyReceive() {
    WORLD.Send(null, 0, 0, MPI.INT, next(), 9);
    WORLD.Send(null, 0, 0, MPI.OBJECT, next(), 9);
    WORLD.Send(null, 0, 0, MPI.NULL, next(), 9);
    assertEquals(0, WORLD.Recv(new Object[1], 0, 1, MPI.OBJECT, previous(), 9).count);
    assertEquals(0, WORLD.Recv(new int[1], 0, 1, MPI.INT, previous(), 9).count);
    assertEquals(0, WORLD.Irecv(new Object[1], 0, 1, MPI.OBJECT, previous(), 9).Wait().count);
  }

  @MpiTest(ranks = RANKS)
  void receivesMatchInTheOrderOfPosting() {
    int[][] rows = new int[3][];
    int[] number = new int[1];
    Request[] posted = {
      WORLD.Irecv(rows, 0, 1, MPI.OBJECT, MPI.ANY_SOURCE, MPI.ANY_TAG),
      WORLD.Irecv(number, 0, 1, MPI.INT, previous(), 5),
      WORLD.Irecv(rows, 1, 1, MPI.OBJECT, previous(), MPI.ANY_TAG)
    };
    WORLD.Send(new int[][] {range(1, 90_000)}, 0, 1, MPI.OBJECT, next(), 5);
    WORLD.Send(new int[] {42}, 0, 1, MPI.INT, next(), 5);
    WORLD.Send(new int[][] {range(2, 90_000)}, 0, 1, MPI.OBJECT, next(), 5);
    WORLD.Send(new int[][] {range(3, 500)}, 0, 1, MPI.OBJECT, next(), 5);
    WORLD.Recv(rows, 2, 1, MPI.OBJECT, MPI.ANY_SOURCE, 5);
    for (int i = posted.length - 1; i >= 0; i--) {
      assertEquals(previous(), posted[i].Wait().source);
    }
    assertArrayEquals(new int[][] {range(1, 90_000), range(2, 90_000), range(3, 500)}, rows);
    assertEquals(42, number[0]);
  }

  @MpiTest(ranks = RANKS)
  void postedReceiveLetsALargeSendFinishDuringABarrier() {
    int[][] rows = new int[1][];
    if (rank() % 2 == 0) {
      Request posted = WORLD.Irecv(rows, 0, 1, MPI.OBJECT, next(), 0);
      WORLD.Barrier();
      posted.Wait();
      assertArrayEquals(range(0, 2_000_000), rows[0]);
    } else {
      WORLD.Send(new int[][] {range(0, 2_000_000)}, 0, 1, MPI.OBJECT, previous(), 0);
      WORLD.Barrier();
    }
  }

  @MpiTest(ranks = RANKS)
  void bufferedObjectsMayExceedTheAttachedBuffer() {
    MPI.Buffer_attach(ByteBuffer.allocate(8));
    int[][] rows = {range(rank(), 400_000)};
    WORLD.Bsend(rows, 0, 1, MPI.OBJECT, next(), 0);
    MPI.Buffer_detach();
    WORLD.Barrier();
    WORLD.Recv(rows, 0, 1, MPI.OBJECT, previous(), 0);
    assertArrayEquals(range(previous(), 400_000), rows[0]);
  }

  @MpiTest(ranks = RANKS)
  void objectThatCannotBeReadOrHeldFailsItsReceiveAlone() {
    String[] got = {"a", "b"};
    WORLD.Send(new Object[] {new Unreadable(), new int[70_000]}, 0, 2, MPI.OBJECT, next(), 0);
    WORLD.Send(new Object[] {"fits", 5}, 0, 2, MPI.OBJECT, next(), 0);
    WORLD.Send(new Object[] {"next"}, 0, 1, MPI.OBJECT, next(), 0);
    assertMistake(
        "Comm.Recv", () -> WORLD.Recv(got, 0, 2, MPI.OBJECT, previous(), 0), "cannot be read");
    assertMistake(
        "Comm.Recv",
        () -> WORLD.Recv(got, 0, 2, MPI.OBJECT, previous(), 0),
        "object 1",
        "java.lang.Integer",
        "buf holds java.lang.String");
    assertArrayEquals(new String[] {"a", "b"}, got);
    WORLD.Recv(got, 0, 2, MPI.OBJECT, previous(), 0);
    assertEquals("next", got[0]);
  }

  @MpiTest(ranks = RANKS)
  void packTakesNumbersAndObjects() {
    byte[] packed = new byte[1000];
    int first = WORLD.Pack(new short[] {0, 7}, 1, 1, MPI.SHORT, packed, 1);
    int second = WORLD.Pack(new Object[] {"a", List.of(rank())}, 0, 2, MPI.OBJECT, packed, first);
    int third = WORLD.Pack(new double[][] {{1.5}}, 0, 1, MPI.OBJECT, packed, second);
    int end = WORLD.Pack(range(0, 4), 0, 1, Datatype.Vector(2, 1, 3, MPI.INT), packed, third);
    assertEquals(List.of(3, third + 8), List.of(first, end));
    assertMistake(
        "Comm.Pack",
        () -> WORLD.Pack(new int[1][300], 0, 1, MPI.OBJECT, packed, end),
        "MPI_ERR_TRUNCATE");

    byte[] got = new byte[1000];
    WORLD.Sendrecv(packed, 0, end, MPI.PACKED, next(), 0, got, 0, 1000, MPI.PACKED, previous(), 0);
    short[] number = new short[1];
    Object[] objects = new Object[3];
    int[] column = new int[2];
    assertEquals(first, WORLD.Unpack(got, 1, number, 0, 1, MPI.SHORT));
    assertMistake(
        "Comm.Unpack",
        () -> WORLD.Unpack(got, first, objects, 0, 1, MPI.OBJECT),
        "packed together");
    assertMistake("Comm.Unpack", () -> WORLD.Unpack(got, 0, objects, 0, 1, MPI.OBJECT), "numbers");
    assertMistake(
        "Comm.Unpack",
        () -> WORLD.Unpack(Arrays.copyOf(got, second - 1), first, objects, 0, 2, MPI.OBJECT),
        "cut short");
    assertEquals(second, WORLD.Unpack(got, first, objects, 0, 2, MPI.OBJECT));
    assertEquals(third, WORLD.Unpack(got, second, objects, 2, 1, MPI.OBJECT));
    assertEquals(end, WORLD.Unpack(got, third, column, 0, 2, MPI.INT));
    assertEquals(7, number[0]);
    assertArrayEquals(new Object[] {"a", List.of(previous()), new double[] {1.5}}, objects);
    assertArrayEquals(new int[] {0, 3}, column);
  }
}
