package cartwheel.files;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.files.Way.Place;
import cartwheel.testing.Checks;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

class FileAccessTest {
  private static final int[] COUNTS = {0, 5, 300_000};

  @MpiTest(ranks = 3)
  void everyWriteStoresEveryKindOfBufferInItsPlace() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0]);
        Checks checks = new Checks()) {
      file.setView(0, MPI.INT, MPI.INT, "native");
      for (int count : COUNTS) {
        byte[] expected =
            count == 0 ? new byte[0] : bytesOf(IntStream.range(0, 1 + 3 * count).toArray());
        int first = 1 + scratch.rank * count;
        for (IntBuffer ints : kinds(count)) {
          ints.put(IntStream.range(first, first + count).toArray());
          for (Way way : Way.WRITES) {
            file.setSize(0);
            Status status = way.inRankOrder(file, 1, count, asGiven(ints), count, MPI.INT);
            byte[] contents = scratch.contents();
            checks.run(
                way + " of " + count + " from " + ints,
                () -> {
                  assertEquals(count, status.getCount(MPI.INT));
                  assertArrayEquals(expected, contents);
                  assertPointers(way, file, first + count, 1 + 3 * count);
                });
          }
        }
      }
    }
  }

  @MpiTest(ranks = 3)
  void everyReadFillsWhatTheFileHasAndLeavesTheRest() throws Exception {
    try (Scratch scratch = new Scratch();
        Checks checks = new Checks()) {
      for (int count : COUNTS) {
        // Rank 0 gets all that it asks for, rank 1 half, and rank 2 nothing.
        int stored = 1 + count + count / 2;
        int first = 1 + scratch.rank * count;
        int got = Math.max(0, Math.min(count, stored - first));
        int[] expected =
            IntStream.rangeClosed(0, count).map(i -> i < got ? first + i : -1).toArray();
        try (File file =
            scratch.open(bytesOf(IntStream.range(0, stored).toArray()), MPI.MODE_RDONLY)) {
          file.setView(0, MPI.INT, MPI.INT, "native");
          for (IntBuffer ints : kinds(count + 1)) {
            for (Way way : Way.READS) {
              int[] actual = new int[count + 1];
              Arrays.fill(actual, -1);
              ints.clear().put(actual);
              Status status = way.inRankOrder(file, 1, count, asGiven(ints), count, MPI.INT);
              ints.clear().get(actual);
              checks.run(
                  way + " of " + count + " into " + ints,
                  () -> {
                    assertEquals(got, status.getCount(MPI.INT));
                    assertArrayEquals(expected, actual);
                    assertPointers(way, file, first + count, 1 + 3 * count);
                  });
            }
          }
        }
      }
    }
  }

  @MpiTest(ranks = 3)
  void ranksWriteTheirBlocksOfOneArray() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0]);
        Datatype columns =
            Datatype.createSubarray(
                new int[] {2, 6},
                new int[] {2, 2},
                new int[] {0, 2 * scratch.rank},
                MPI.ORDER_C,
                MPI.INT);
        Datatype inner =
            Datatype.createSubarray(
                new int[] {2, 4}, new int[] {2, 2}, new int[] {0, 1}, MPI.ORDER_C, MPI.INT)) {
      columns.commit();
      inner.commit();
      file.setView(0, MPI.INT, columns, "native");
      int at = 2 * scratch.rank;
      file.writeAll(new int[] {-1, at, at + 1, -1, -1, at + 6, at + 7, -1}, 1, inner);
      assertArrayEquals(bytesOf(IntStream.range(0, 12).toArray()), scratch.contents());
    }
  }

  @MpiTest(ranks = 3)
  void orderedCallsTakeUnevenCountsAndRacingSharedWritesLoseNothing() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0])) {
      byte[] own = new byte[2];
      Arrays.fill(own, (byte) scratch.rank);
      file.writeOrdered(own, 2 - scratch.rank, MPI.BYTE);
      file.writeOrdered(own, scratch.rank, MPI.BYTE);
      assertArrayEquals(new byte[] {0, 0, 1, 1, 2, 2}, scratch.contents());

      file.setView(0, MPI.INT, MPI.INT, "native");
      for (int i = 0; i < 30; i++) {
        file.writeShared(new int[] {3 * i + scratch.rank}, 1, MPI.INT);
      }
      int[] all = new int[90];
      ByteBuffer.wrap(scratch.contents()).order(ByteOrder.nativeOrder()).asIntBuffer().get(all);
      Arrays.sort(all);
      assertArrayEquals(IntStream.range(0, 90).toArray(), all);
    }
  }

  @MpiTest(ranks = 1)
  void external32IsBigEndianInEveryCall() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0]);
        Datatype shorts = Datatype.createVector(2, 1, 2, MPI.SHORT);
        Datatype record =
            Datatype.createStruct(
                new int[] {1, 1, 0, 1, 2},
                new int[] {0, 2, 8, 8, 16},
                new Datatype[] {MPI.BYTE, shorts, MPI.LONG, MPI.FLOAT_COMPLEX, MPI.SHORT_INT})) {
      record.commit();
      ByteBuffer memory = MPI.newByteBuffer(64);
      ByteBuffer expected = ByteBuffer.allocate(50).order(ByteOrder.BIG_ENDIAN);
      for (int at = 0; at < 64; at += 32) {
        memory.put(at, (byte) 1).putShort(at + 2, (short) 2).putShort(at + 6, (short) 3);
        memory.putFloat(at + 8, 4).putFloat(at + 12, at).putShort(at + 16, (short) 6);
        memory.putInt(at + 20, 7).putShort(at + 24, (short) 8).putInt(at + 28, 9);
        expected.put((byte) 1).putShort((short) 2).putShort((short) 3).putFloat(4).putFloat(at);
        expected.putShort((short) 6).putInt(7).putShort((short) 8).putInt(9);
      }
      file.setView(0, MPI.BYTE, MPI.BYTE, "external32");
      for (int i = 0; i < Way.WRITES.size(); i++) {
        file.setSize(0);
        Way.WRITES.get(i).inRankOrder(file, 0, 0, memory, 2, record);
        assertArrayEquals(expected.array(), scratch.contents(), Way.WRITES.get(i).name);
        byte[] back = new byte[64];
        Way.READS.get(i).inRankOrder(file, 0, 0, back, 2, record);
        assertEquals(memory, ByteBuffer.wrap(back), Way.READS.get(i).name);
      }
      long[] number = {0x0102030405060708L};
      file.writeAt(0, number, 1, MPI.LONG);
      assertEquals(0x0102030405060708L, number[0]);
      assertEquals(number[0], ByteBuffer.wrap(scratch.contents()).getLong());
    }
  }

  @MpiTest(ranks = 2)
  void aNonblockingCollectiveWaitsForNobodyAndOutlivesItsFile() throws Exception {
    try (Scratch scratch = new Scratch()) {
      Request[] requests = new Request[2];
      int[] back = new int[1];
      try (File file = scratch.open(new byte[0])) {
        if (scratch.rank == 1) {
          MPI.COMM_WORLD.recv(null, 0, MPI.BYTE, 0, 0);
        }
        requests[0] = file.iWriteAtAll(4L * scratch.rank, new int[] {7 + scratch.rank}, 1, MPI.INT);
        if (scratch.rank == 0) {
          MPI.COMM_WORLD.send(null, 0, MPI.BYTE, 1, 0);
        }
        file.sync();
        assertArrayEquals(bytesOf(7, 8), scratch.contents());
        requests[1] = file.iReadAll(back, 1, MPI.INT);
      }
      for (Status status : Request.waitAllStatus(requests)) {
        assertEquals(1, status.getCount(MPI.INT));
      }
      assertTrue(requests[0].isNull() && requests[1].isNull());
      assertEquals(7, back[0]);
    }
  }

  @MpiTest(ranks = 2)
  void offsetsPastFourGibibytesWork() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0], MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE)) {
      long far = 5L << 30;
      for (int i = 0; i < Way.WRITES.size(); i++) {
        int[] back = new int[1];
        Way.WRITES.get(i).inRankOrder(file, far, 4, new int[] {i + scratch.rank}, 1, MPI.INT);
        Way.READS.get(i).inRankOrder(file, far, 4, back, 1, MPI.INT);
        assertEquals(i + scratch.rank, back[0], Way.READS.get(i).name);
      }
      MPI.COMM_WORLD.barrier();
      assertEquals(far + 8, file.getSize());
    }
  }

  @Tag("heavy")
  @MpiTest(
      ranks = 2,
      timeoutSeconds = 300,
      jvmArgs = {"-Xmx4g", "-XX:+UseG1GC"})
  void anArrayOfMoreThanTwoGibibytesIsStoredWhole() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0], MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE)) {
      long[] values = new long[scratch.rank == 0 ? 300_000_000 : 0];
      for (boolean collectively : new boolean[] {true, false}) {
        file.setSize(0);
        Arrays.setAll(values, i -> i);
        Way.Call write = collectively ? File::writeAtAll : File::writeAt;
        Way.Call read = collectively ? File::readAtAll : File::readAt;
        assertEquals(
            values.length, write.make(file, 0, values, values.length, MPI.LONG).getCount(MPI.LONG));
        Arrays.fill(values, -1);
        assertEquals(
            values.length, read.make(file, 0, values, values.length, MPI.LONG).getCount(MPI.LONG));
        assertTrue(IntStream.range(0, values.length).allMatch(i -> values[i] == i));
      }
    }
  }

  private static void assertPointers(Way way, File file, long individual, long shared)
      throws MPIException {
    if (way.place == Place.INDIVIDUAL) {
      assertEquals(individual, file.getPosition());
    } else if (way.place == Place.SHARED) {
      assertEquals(shared, file.getPositionShared());
    }
  }

  /** One to be given as its array, a heap slice, and a direct buffer. */
  private static List<IntBuffer> kinds(int count) {
    return List.of(
        IntBuffer.allocate(count), MPI.slice(new int[count + 2], 2), MPI.newIntBuffer(count));
  }

  private static Object asGiven(IntBuffer ints) {
    return ints.hasArray() && ints.arrayOffset() == 0 ? ints.array() : ints;
  }

  private static byte[] bytesOf(int... values) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * values.length).order(ByteOrder.nativeOrder());
    bytes.asIntBuffer().put(values);
    return bytes.array();
  }
}
