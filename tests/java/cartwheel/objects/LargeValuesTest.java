package cartwheel.objects;

import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import mpi.objects.Codec;
import mpi.objects.ObjectComm;
import org.junit.jupiter.api.Tag;

/** Large arrays leave the serialized stream, which a program must not be able to tell. */
class LargeValuesTest {
  private static <T> T swap(ObjectComm objects, T value) throws MPIException {
    return objects.sendRecv(value, 1 - objects.getRank(), 0, 1 - objects.getRank(), 0);
  }

  @MpiTest(ranks = 2)
  void arraysOfEveryTypeAndLengthArrive() throws MPIException {
    Class<?>[] elements = {
      boolean.class,
      byte.class,
      char.class,
      short.class,
      int.class,
      long.class,
      float.class,
      double.class
    };
    Random random = new Random(1);
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      for (int longest : new int[] {2, 700, 3000, 20_000, 700_000}) {
        Object[] sent = new Object[elements.length + 1];
        for (int i = 0; i < elements.length; i++) {
          int length = longest / 2 + random.nextInt(longest / 2);
          sent[i] = Array.newInstance(elements[i], length);
          for (int at = length - 1; at >= 0; at -= 1 + random.nextInt(1 + longest / 99)) {
            byte noise = (byte) random.nextInt();
            Array.set(
                sent[i],
                at,
                i == 0 ? (Object) true : i == 2 ? (Object) (char) noise : (Object) noise);
          }
        }
        sent[elements.length] = "text".repeat(longest);
        assertTrue(Arrays.deepEquals(sent, swap(objects, sent)));
        assertTrue(Arrays.deepEquals(sent, objects.bcast(sent, 1)));
      }
    }
  }

  @MpiTest(ranks = 2)
  void whatWasOneArrayStaysOneAndIsACopy() throws MPIException {
    int[] row = IntStream.range(0, 9000).toArray();
    List<Object> value = List.of(row, "\ufdd00", row.clone(), "\ufdd0\ufdd0", "\ufdd0", row);
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      for (List<Object> got :
          List.of(swap(objects, value), objects.<List<Object>>bcast(value, 0))) {
        assertArrayEquals(value.toArray(), got.toArray());
        assertSame(got.get(0), got.get(5));
        assertNotSame(got.get(0), got.get(2));
        assertNotSame(row, got.get(0));
      }
    }
  }

  @MpiTest(ranks = 2)
  void anArrayIsSentAsItWasWhenAClassWroteIt() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      assertArrayEquals(new int[] {1, 2, 3}, swap(objects, new Refiller()).seen);
    }
  }

  @MpiTest(ranks = 2)
  void aFilterJudgesThemAsInAPlainStream() throws MPIException {
    int[][] rows = {new int[9000], new int[9000], new int[9000]};
    for (String passing : List.of("maxarray=9000", "maxbytes=73000", "!*")) {
      try (ObjectComm objects = filtered(passing)) {
        assertArrayEquals(rows, swap(objects, rows));
      }
    }
    for (String failing : List.of("maxarray=8999", "maxbytes=71000")) {
      try (ObjectComm objects = filtered(failing)) {
        assertError(MPI.ERR_TYPE, "ObjectComm.sendRecv", () -> swap(objects, rows), "REJECTED");
      }
    }
  }

  private static ObjectComm filtered(String pattern) throws MPIException {
    ObjectInputFilter filter = ObjectInputFilter.Config.createFilter(pattern);
    return ObjectComm.create(MPI.COMM_WORLD, Codec.serialization(filter));
  }

  @MpiTest(ranks = 2)
  void aCodecReadsExactlyWhatItWrote() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD, new Blocks())) {
      for (int blocks : new int[] {0, 1, 3, 4, 70}) {
        assertEquals(blocks, swap(objects, blocks));
        assertEquals(List.of(blocks, blocks), objects.allGather(blocks));
      }
    }
  }

  @Tag("heavy")
  @MpiTest(ranks = 2, timeoutSeconds = 300, jvmArgs = "-Xmx5g")
  void anArrayAndAStreamMayExceedTwoGibibytes() throws MPIException {
    int length = 280_000_000;
    int blocks = 34_000;
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD);
        ObjectComm streams = ObjectComm.create(MPI.COMM_WORLD, new Blocks())) {
      if (objects.getRank() == 0) {
        long[] huge = new long[length];
        Arrays.setAll(huge, i -> i);
        objects.send(List.of(huge), 1, 0);
        huge = null;
        streams.iSend(blocks, 1, 0).waitFor();
      } else {
        assertCounts(length, objects.<List<long[]>>recv(0, 0).get(0));
        assertEquals(blocks, streams.<Integer>iRecv(0, 0).waitFor());
      }
    }
  }

  private static void assertCounts(int length, long[] array) {
    assertEquals(length, array.length);
    assertTrue(IntStream.range(0, length).allMatch(i -> array[i] == i));
  }

  /** Writes a number as that many numbered blocks of 64 KiB. */
  private static final class Blocks implements Codec {
    private final byte[] block = new byte[(64 << 10) - Integer.BYTES];

    @Override
    public void encode(Object value, OutputStream out) throws IOException {
      for (int i = 0; i < (Integer) value; i++) {
        new DataOutputStream(out).writeInt(i);
        out.write(block);
      }
    }

    @Override
    public Object decode(InputStream in) throws IOException {
      int count = 0;
      while (in.available() > 0) {
        assertEquals(count++, new DataInputStream(in).readInt());
        assertEquals(block.length, in.read(block));
      }
      assertEquals(-1, in.read());
      return count;
    }
  }

  /** Writes one array three times, with other contents each time, and wipes it. */
  private static final class Refiller implements Serializable {
    private static final long serialVersionUID = 1L;

    transient int[] seen;

    private void writeObject(ObjectOutputStream out) throws IOException {
      int[] scratch = new int[9000];
      for (int i = 1; i <= 3; i++) {
        scratch[0] = i;
        out.writeUnshared(scratch);
      }
      scratch[0] = 0;
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      seen = new int[3];
      for (int i = 0; i < 3; i++) {
        seen[i] = ((int[]) in.readUnshared())[0];
      }
    }
  }
}
