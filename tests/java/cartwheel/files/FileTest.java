package cartwheel.files;

import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import mpi.Datatype;
import mpi.File;
import mpi.FileView;
import mpi.Group;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

/** The calls that move no data, and a file's life. */
class FileTest {
  private static final byte[] TEN = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};

  @MpiTest(ranks = 2)
  void createsDescribesClosesAndDeletes() throws Exception {
    try (Scratch scratch = new Scratch();
        Info hints = new Info()) {
      String name = scratch.path("größe");
      int amode = MPI.MODE_CREATE | MPI.MODE_EXCL | MPI.MODE_WRONLY | MPI.MODE_UNIQUE_OPEN;
      Intracomm reversed = MPI.COMM_WORLD.split(0, -scratch.rank);
      File file = new File(reversed, name, amode);
      reversed.free();
      assertEquals(amode, file.getAMode());
      try (Group group = file.getGroup()) {
        assertEquals(1 - scratch.rank, group.getRank());
      }
      assertEquals("File[" + name + ", WRONLY|CREATE|EXCL|UNIQUE_OPEN]", file.toString());
      file.close();
      file.close();
      assertEquals("File[" + name + ", closed]", file.toString());

      if (scratch.rank == 0) {
        File.delete(name);
        assertError(MPI.ERR_NO_SUCH_FILE, "File.delete", () -> File.delete(name, hints), name);
        Path other = Files.createFile(scratch.folder.resolve("other"));
        File.delete(other.toString(), hints);
        assertFalse(Files.exists(other));
      }
      scratch.open(TEN, MPI.MODE_RDONLY | MPI.MODE_DELETE_ON_CLOSE).close();
      assertFalse(Files.exists(scratch.folder.resolve("data")));
    }
  }

  @MpiTest(ranks = 2)
  void resizingKeepsTheContentsWhateverTheView() throws Exception {
    try (Scratch scratch = new Scratch()) {
      for (int access : new int[] {MPI.MODE_RDWR, MPI.MODE_WRONLY}) {
        try (File file = scratch.open(TEN, access)) {
          file.setView(4, MPI.INT, MPI.INT, "native");
          file.preallocate(0);
          file.preallocate(4);
          assertEquals(10, file.getSize());
          file.preallocate(40);
          assertArrayEquals(Arrays.copyOf(TEN, 40), scratch.contents());
          file.setSize(3);
          assertEquals(3, file.getSize());
          file.setSize(6);
          assertArrayEquals(new byte[] {0, 1, 2, 0, 0, 0}, scratch.contents());
          assertEquals(0, file.getPosition());
        }
      }
    }
  }

  @MpiTest(ranks = 2)
  void viewsSetTheUnitOfOffsetsAndPointers() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[50]);
        Datatype gapped = Datatype.createVector(2, 1, 2, MPI.INT)) {
      assertView(file.getView(), 0, MPI.BYTE, MPI.BYTE, "native");
      file.seek(3, MPI.SEEK_SET);
      file.seekShared(3, MPI.SEEK_SET);
      gapped.commit();
      file.setView(8, MPI.INT, gapped, "internal", MPI.INFO_NULL);
      assertView(file.getView(), 8, MPI.INT, gapped, "internal");
      assertEquals(List.of(0L, 0L), List.of(file.getPosition(), file.getPositionShared()));
      assertEquals(3, file.getTypeExtent(gapped));
      long[] offsets = {8, 16, 20, 28, 32, 40, 44, 52};
      for (int i = 0; i < offsets.length; i++) {
        assertEquals(offsets[i], file.getByteOffset(i));
      }
      assertEquals(8 + 12 * (1L << 40), file.getByteOffset(1L << 41));
      long[][] seeks = {
        {2, MPI.SEEK_SET, 2},
        {3, MPI.SEEK_CUR, 5},
        {-1, MPI.SEEK_CUR, 4},
        {0, MPI.SEEK_END, 7},
        {-7, MPI.SEEK_END, 0}
      };
      for (long[] seek : seeks) {
        file.seek(seek[0], (int) seek[1]);
        file.seekShared(seek[0], (int) seek[1]);
        assertEquals(
            List.of(seek[2], seek[2]), List.of(file.getPosition(), file.getPositionShared()));
      }
      assertEquals(
          "FileView[disp=8, etype=" + MPI.INT + ", filetype=" + gapped + ", datarep=internal]",
          file.getView().toString());
      assertView(new FileView(1, MPI.INT, gapped, "x"), 1, MPI.INT, gapped, "x");
    }
  }

  @MpiTest(ranks = 2)
  void aRankWithAnEmptyViewStillTakesPart() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0]);
        Datatype own = Datatype.createContiguous(scratch.rank, MPI.BYTE)) {
      own.commit();
      file.setView(0, MPI.BYTE, own, "native");
      file.writeAll(TEN, 10 * scratch.rank, MPI.BYTE);
      assertArrayEquals(TEN, scratch.contents());
      assertEquals(
          4 * scratch.rank, file.readAtAll(0, new byte[4], 4, MPI.BYTE).getCount(MPI.BYTE));
      if (scratch.rank == 0) {
        assertError(MPI.ERR_ARG, "File.write", () -> file.write(TEN, 1, MPI.BYTE), "empty");
      }
    }
  }

  @MpiTest(ranks = 2)
  void appendingStartsBothPointersAtTheEnd() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(TEN, MPI.MODE_WRONLY | MPI.MODE_APPEND)) {
      assertEquals(List.of(10L, 10L), List.of(file.getPosition(), file.getPositionShared()));
      file.writeOrdered(new byte[] {(byte) (10 + scratch.rank)}, 1, MPI.BYTE);
      assertArrayEquals(new byte[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, scratch.contents());
    }
  }

  @MpiTest(ranks = 2)
  void aSequentialFileChangesItsViewAtTheSharedPointer() throws Exception {
    int amode = MPI.MODE_WRONLY | MPI.MODE_SEQUENTIAL;
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0], amode)) {
      assertEquals(amode, file.getAMode());
      file.writeShared(new byte[] {9}, 1, MPI.BYTE);
      file.setView(MPI.DISPLACEMENT_CURRENT, MPI.SHORT, MPI.SHORT, "external32");
      assertEquals(2, file.getView().getDisp());
      file.writeOrdered(new short[] {(short) (1 + scratch.rank)}, 1, MPI.SHORT);
      assertArrayEquals(new byte[] {9, 9, 0, 1, 0, 2}, scratch.contents());
    }
  }

  @MpiTest(ranks = 2)
  void syncAndAtomicityShowOneRanksWriteToAnother() throws Exception {
    try (Scratch scratch = new Scratch();
        File writer = scratch.open(new byte[2]);
        File reader = new File(MPI.COMM_WORLD, scratch.path("data"), MPI.MODE_RDONLY)) {
      byte[] both = new byte[2];
      writer.writeAt(scratch.rank, TEN, 0, MPI.BYTE);
      writer.writeAt(scratch.rank, MPI.slice(TEN, 5 + scratch.rank), 1, MPI.BYTE);
      writer.sync();
      MPI.COMM_WORLD.barrier();
      reader.sync();
      reader.readAt(0, both, 2, MPI.BYTE);
      assertArrayEquals(new byte[] {5, 6}, both);

      assertFalse(writer.getAtomicity());
      writer.setAtomicity(true);
      assertTrue(writer.getAtomicity());
      writer.writeAt(scratch.rank, MPI.slice(TEN, 7 + scratch.rank), 1, MPI.BYTE);
      MPI.COMM_WORLD.barrier();
      writer.readAt(0, both, 2, MPI.BYTE);
      assertArrayEquals(new byte[] {7, 8}, both);
      writer.setAtomicity(false);
      assertFalse(writer.getAtomicity());
    }
  }

  @MpiTest(ranks = 2)
  void hintsReachMpi() throws Exception {
    try (Scratch scratch = new Scratch();
        Info hints = new Info()) {
      scratch.fill(TEN);
      hints.set("cb_buffer_size", "65536");
      try (File file = new File(MPI.COMM_WORLD, scratch.path("data"), MPI.MODE_RDWR, hints)) {
        assertEquals("65536", bufferHint(file));
        hints.set("cb_buffer_size", "131072");
        file.setInfo(hints);
        // Open MPI reports no hints at all from here on, also to C.
        boolean forgets = MPI.getLibVersion().startsWith("Open MPI");
        assertEquals(forgets ? null : "131072", bufferHint(file));
        file.setInfo(MPI.INFO_NULL);
        file.setView(1, MPI.BYTE, MPI.BYTE, "native", hints);
        byte[] one = new byte[1];
        file.readAll(one, 1, MPI.BYTE);
        assertEquals(1, one[0]);
      }
    }
  }

  @MpiTest(ranks = 1, threads = MpiTest.Threads.MULTIPLE)
  void threadsShareAFileAndClosingWaitsForTheirCalls() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    try (Scratch scratch = new Scratch()) {
      File file = scratch.open(new byte[0]);
      CountDownLatch running = new CountDownLatch(4);
      List<Future<Integer>> writers = new ArrayList<>();
      for (int thread = 0; thread < 4; thread++) {
        byte[] record = new byte[100];
        Arrays.fill(record, (byte) thread);
        Callable<Integer> writeUntilClosed =
            () -> {
              for (int written = 0; ; written++) {
                try {
                  file.write(record, record.length, MPI.BYTE);
                } catch (MPIException e) {
                  assertEquals(MPI.ERR_FILE, e.getErrorClass(), e::toString);
                  return written;
                }
                if (written == 50) {
                  running.countDown();
                }
              }
            };
        writers.add(pool.submit(writeUntilClosed));
      }
      running.await();
      file.close();
      int[] found = new int[4];
      for (byte owner : scratch.contents()) {
        found[owner]++;
      }
      for (int thread = 0; thread < 4; thread++) {
        assertEquals(100 * writers.get(thread).get(), found[thread]);
      }
    } finally {
      pool.shutdown();
    }
  }

  private static String bufferHint(File file) throws MPIException {
    try (Info used = file.getInfo()) {
      return used.get("cb_buffer_size");
    }
  }

  private static void assertView(
      FileView view, long disp, Datatype etype, Datatype filetype, String datarep) {
    assertEquals(disp, view.getDisp());
    assertSame(etype, view.getEType());
    assertSame(filetype, view.getFileType());
    assertEquals(datarep, view.getDataRep());
  }
}
