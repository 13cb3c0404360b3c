package cartwheel.core.buffers;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cartwheel.core.fixtures.Segment;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.File;
import mpi.MPI;
import mpi.Request;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;
import mpi.mesh.IndexMap;
import mpi.mesh.Rows;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** Segments in halos, index maps and files. */
@Tag("matrix")
class SegmentsInAddonsTest {
  @BeforeEach
  void needsSegments() {
    Segment.assumeAvailable();
  }

  private static long[] values(Segment segment) {
    LongBuffer view = segment.bytes().asLongBuffer();
    long[] values = new long[view.capacity()];
    view.get(values);
    return values;
  }

  @MpiTest(ranks = 2)
  void aHaloTakesBothKinds() throws Exception {
    try (Grid grid = Grid.builder(4).periodic(true).build(COMM_WORLD);
        Segment cells = Segment.allocate("ofConfined", 32)) {
      Halo halo = grid.halo(1, Stencil.STAR);
      long own = 10L * grid.rank();
      long other = 10 - own;
      cells.bytes().asLongBuffer().put(new long[] {0, own + 1, own + 2, 0});
      halo.exchange(cells.memory);
      assertArrayEquals(new long[] {other + 2, own + 1, own + 2, other + 1}, values(cells));
      assertError(
          MPI.ERR_BUFFER,
          "Halo.accumulate",
          () -> halo.accumulate(cells.memory, MPI.SUM),
          "Halo.field");
      Object field = Halo.field(cells.memory, long.class);
      halo.accumulate(field, MPI.SUM);
      long[] whole = new long[4];
      halo.gather(field, whole, 0);
      assertArrayEquals(grid.rank() == 0 ? new long[] {2, 4, 22, 24} : new long[4], whole);

      long[] array = {-1, 0, own + 1, own + 2, 0};
      Object onHeap = Segment.ofArray(array).slice(8, 32).memory;
      halo.exchange(onHeap);
      halo.accumulate(onHeap, MPI.SUM);
      assertArrayEquals(new long[] {-1, other + 2, 2 * own + 2, 2 * own + 4, other + 1}, array);

      Object closed;
      try (Segment gone = Segment.allocate("ofConfined", 32)) {
        closed = Halo.field(gone.memory, long.class);
      }
      assertError(MPI.ERR_BUFFER, "Halo.exchange", () -> halo.exchange(closed), "closed");
      assertError(MPI.ERR_TYPE, "Halo.field", () -> Halo.field(cells.memory, String.class));
      assertError(
          MPI.ERR_BUFFER, "Halo.field", () -> Halo.field(cells.slice(4, 8).memory, long.class));
    }
  }

  @MpiTest(ranks = 2)
  void anIndexMapTakesBothKinds() throws Exception {
    int rank = COMM_WORLD.getRank();
    try (IndexMap map = IndexMap.create(COMM_WORLD, new long[] {rank}, new long[] {1, 0});
        Segment wanted = Segment.allocate("ofConfined", 32)) {
      long[] array = {-1, 10L * rank + 1, 10L * rank + 2};
      Object owned = Segment.ofArray(array).slice(8, 16).memory;
      assertError(
          MPI.ERR_BUFFER, "IndexMap.gather", () -> map.gather(owned, wanted.memory, 2), "table");
      Object table = Rows.table(wanted.memory, long.class);
      map.gather(owned, table, 2);
      assertArrayEquals(new long[] {11, 12, 1, 2}, values(wanted));
      map.scatter(table, owned, 2, MPI.SUM);
      assertArrayEquals(new long[] {-1, 30L * rank + 3, 30L * rank + 6}, array);
    }
  }

  private static File scratchFile() throws Exception {
    Path path = Files.createTempFile("segment", null);
    return new File(MPI.COMM_SELF, path.toString(), MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE);
  }

  @MpiTest(ranks = 1)
  void aFileHoldsTheArenaWhileItReads() throws Exception {
    try (File file = scratchFile();
        Segment back = Segment.allocate("ofShared", 16)) {
      file.write(Segment.ofArray(new long[] {5, 6}).memory, 2L, MPI.LONG);
      Request read = file.iReadAt(0, back.memory, 16L, MPI.BYTE);
      assertThrows(IllegalStateException.class, back::close);
      read.waitFor();
      assertArrayEquals(new long[] {5, 6}, values(back));
    }
  }

  @Tag("heavy")
  @Tag("no-jni-check")
  @MpiTest(ranks = 1, timeoutSeconds = 600)
  void fiveGibibytesGoThroughAFile() throws Exception {
    long size = (5L << 30) + 24;
    long step = 8 * 1_000_003;
    try (File file = scratchFile();
        Segment data = Segment.allocate("ofConfined", size)) {
      for (boolean blocks : new boolean[] {true, false}) {
        for (long at = size - 8; at >= 0; at -= step) {
          data.slice(at, 8).bytes().putLong(0, blocks ? at : ~at);
        }
        if (blocks) {
          file.writeAtAll(0, data.memory, size, MPI.BYTE);
        } else {
          file.iWriteAt(0, data.memory, size, MPI.BYTE).waitFor();
        }
        for (long at = size - 8; at >= 0; at -= step) {
          data.slice(at, 8).bytes().putLong(0, 0);
        }
        long count =
            (blocks
                    ? file.iReadAt(0, data.memory, size, MPI.BYTE).waitStatus()
                    : file.readAt(0, data.memory, size, MPI.BYTE))
                .getLongCount(MPI.BYTE);
        assertEquals(size, count);
        for (long at = size - 8; at >= 0; at -= step) {
          assertEquals(blocks ? at : ~at, data.slice(at, 8).bytes().getLong(0));
        }
      }
    }
  }
}
