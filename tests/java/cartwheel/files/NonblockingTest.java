package cartwheel.files;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import mpi.Request;
import mpi.junit.MpiTest;

/** Nonblocking accesses go on while the program does. */
class NonblockingTest {
  @MpiTest(ranks = 2)
  void callsReturnWhileTheFileCannotBeTouchedAndKeepTheirOrder() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0]);
        FileChannel channel =
            FileChannel.open(scratch.folder.resolve("data"), StandardOpenOption.WRITE)) {
      FileLock lock = scratch.rank == 1 ? channel.lock() : null;
      MPI.COMM_WORLD.barrier();
      byte[] back = {9, 9, 9, 9, 9};
      Request[] requests = {};
      if (lock == null) {
        requests =
            new Request[] {
              file.iWrite(new byte[] {1, 2}, 2, MPI.BYTE),
              file.iWriteAll(new byte[] {3, 4}, 2, MPI.BYTE),
              file.iWriteAt(1, new byte[] {5}, 1, MPI.BYTE),
              file.iReadAt(0, back, 5, MPI.BYTE)
            };
        assertEquals(4, file.getPosition());
        assertEquals(0, Request.testSome(requests).length);
        assertFalse(requests[0].test());
      }
      MPI.COMM_WORLD.barrier();
      if (lock == null) {
        assertEquals(4, file.getSize());
        assertEquals(4, Request.waitAllStatus(requests)[3].getCount(MPI.BYTE));
        assertArrayEquals(new byte[] {1, 5, 3, 4, 9}, back);
      } else {
        lock.release();
      }
    }
  }

  @MpiTest(ranks = 2)
  void closeFinishesTheRequestsThatWereFreed() throws Exception {
    try (Scratch scratch = new Scratch()) {
      byte[] back = new byte[1];
      try (File file = scratch.open(new byte[] {7})) {
        file.iWriteAt(1 + scratch.rank, new byte[] {(byte) scratch.rank}, 1, MPI.BYTE).free();
        file.iReadAt(0, back, 1, MPI.BYTE).free();
      }
      assertEquals(7, back[0]);
      assertArrayEquals(new byte[] {7, 0, 1}, scratch.contents());
    }
  }

  @MpiTest(ranks = 2)
  void interleavedRanksKeepEachOthersPieces() throws Exception {
    // Several times what is rewritten at once, and then pieces that are written one by one.
    for (int[] countAndRun : new int[][] {{1_200_000, 1}, {30_000, 3000}}) {
      int count = countAndRun[0];
      int run = countAndRun[1];
      try (Scratch scratch = new Scratch();
          File file = scratch.open(new byte[0]);
          Datatype piece = Datatype.createContiguous(run, MPI.INT);
          Datatype gapped = Datatype.createResized(piece, 0, 8 * run)) {
        gapped.commit();
        file.setView(4L * run * scratch.rank, MPI.INT, gapped, "native");
        int[] own =
            IntStream.range(0, count).map(i -> i + (i / run + scratch.rank) * run).toArray();
        file.iWriteAt(0, own, count, MPI.INT).waitFor();
        file.sync();
        int[] all = new int[2 * count];
        ByteBuffer.wrap(scratch.contents()).order(ByteOrder.nativeOrder()).asIntBuffer().get(all);
        assertArrayEquals(IntStream.range(0, 2 * count).toArray(), all);
        int[] back = new int[count];
        file.iReadAt(0, back, count, MPI.INT).waitFor();
        assertArrayEquals(own, back);
      }
    }
  }

  @MpiTest(ranks = 1)
  void aFileThatHasBeenRenamedStillGetsItsData() throws Exception {
    try (Scratch scratch = new Scratch()) {
      try (File file = scratch.open(new byte[0])) {
        Files.move(scratch.folder.resolve("data"), scratch.folder.resolve("moved"));
        scratch.fill(new byte[] {1});
        file.iWrite(new byte[] {2}, 1, MPI.BYTE).waitFor();
      }
      assertArrayEquals(new byte[] {1}, scratch.contents());
      assertArrayEquals(new byte[] {2}, Files.readAllBytes(scratch.folder.resolve("moved")));
    }
  }
}
