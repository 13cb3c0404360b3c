package mpi.mesh;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static mpi.mesh.Graphs.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import cartwheel.testing.Launch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class IndexMapMistakesTest {
  private static void assertCreateFails(String cause, long[] owned, long... wanted) {
    assertError(
        MPI.ERR_ARG, "IndexMap.create", () -> IndexMap.create(COMM_WORLD, owned, wanted), cause);
  }

  @MpiTest(ranks = 4)
  void aBadIdOrArgumentThrowsOnEveryRank() throws MPIException {
    long rank = COMM_WORLD.getRank();
    long[] own = {rank};
    for (long id : new long[] {-7, 4, 1L << 50}) {
      assertCreateFails(
          "id " + id + " has no owner, but rank 2 wants it", own, 0, rank == 2 ? id : 1);
      assertCreateFails(
          "id " + id + " has two owners: owned[1] of rank 1 and owned[1] of rank 3",
          rank % 2 == 1 ? new long[] {rank, id} : own);
    }
    assertCreateFails(
        "id 2 has two owners: owned[0] of rank 2 and owned[1] of rank 2",
        rank == 2 ? new long[] {2, 2} : own);
    assertCreateFails("id 0 has no owner", new long[0], 0);
    assertCreateFails("owned is null", rank == 3 ? null : own);
    assertError(MPI.ERR_COMM, "IndexMap.create", () -> IndexMap.create(null, own, own));
    try (IndexMap ring = IndexMapTest.ring()) {
      IndexMapTest.assertRingWorks(ring);
    }
  }

  @MpiTest(ranks = 4)
  void aRefusedExchangeHasNotHappenedAndCanBeRetried() throws MPIException {
    int[] row = new int[1];
    String gather = "IndexMap.gather";
    try (IndexMap ring = IndexMapTest.ring()) {
      if (COMM_WORLD.getRank() == 1) {
        assertError(
            MPI.ERR_BUFFER,
            gather,
            () -> ring.gather(new int[2], row, 2),
            "1 rows of 2 need 2 elements, but wantedRows is a int[1]",
            "may be waiting");
        assertError(MPI.ERR_BUFFER, gather, () -> ring.gather(null, row, 1), "ownedRows is null");
        assertError(MPI.ERR_TYPE, gather, () -> ring.gather(new float[1], row, 1), "float[1]");
        assertError(MPI.ERR_COUNT, gather, () -> ring.gather(row, row, -1), "rowLength is -1");
        Object readOnly = MPI.newIntBuffer(1).asReadOnlyBuffer();
        assertError(MPI.ERR_BUFFER, gather, () -> ring.gather(row, readOnly, 1), "read-only");
        assertError(
            MPI.ERR_BUFFER,
            "IndexMap.scatter",
            () -> ring.scatter(row, readOnly, 1, MPI.SUM),
            "read-only");
        assertError(MPI.ERR_OP, "IndexMap.scatter", () -> ring.scatter(row, row, 1, MPI.BAND));
      }
      IndexMapTest.assertRingWorks(ring);
    }
  }

  @MpiTest(ranks = 4)
  void callsOutOfOrderAreRefused() throws MPIException {
    int[] wanted = {-1};
    IndexMap ring = IndexMapTest.ring();
    assertError(MPI.ERR_REQUEST, "IndexMap.gatherEnd", ring::gatherEnd, "no gather has begun");
    ring.gatherBegin(ints(5), wanted, 1);
    assertError(
        MPI.ERR_PENDING,
        "IndexMap.scatter",
        () -> ring.scatter(new long[2], new long[2], 2, MPI.SUM),
        "call gatherEnd first");
    assertError(MPI.ERR_REQUEST, "IndexMap.scatterEnd", ring::scatterEnd, "no scatter has begun");
    ring.gatherEnd();
    assertEquals(5, wanted[0]);

    ring.gatherBegin(ints(6), wanted, 1);
    ring.close();
    ring.close();
    assertError(MPI.ERR_COMM, "IndexMap.gatherEnd", ring::gatherEnd, "closed");
    assertError(MPI.ERR_COMM, "IndexMap.gather", () -> ring.gather(wanted, wanted, 1), "closed");
    try (IndexMap next = IndexMapTest.ring()) {
      IndexMapTest.assertRingWorks(next);
    }
    assertEquals(5, wanted[0]);
  }

  @MpiTest(ranks = 2)
  void ranksThatDisagreeThrowAndWriteNothing() throws MPIException {
    boolean first = COMM_WORLD.getRank() == 0;
    try (IndexMap ring = IndexMapTest.ring()) {
      int[] ones = new int[100_000];
      Arrays.fill(ones, 1);
      int[] zeros = new int[ones.length];
      float[] floats = new float[2];
      byte[] bytes = new byte[3];
      Executable usual = () -> ring.gather(ones, zeros, 2);
      Executable[][] pairs = {
        {usual, () -> ring.gather(ones, zeros, 1)},
        {usual, () -> ring.gather(ones, zeros, ones.length)},
        {usual, () -> ring.gather(floats, floats, 2)},
        {usual, () -> ring.scatter(ones, zeros, 2, MPI.REPLACE)},
        {() -> ring.scatter(ones, zeros, 1, MPI.SUM), () -> ring.scatter(ones, zeros, 1, MPI.MAX)},
        {() -> ring.gather(bytes, bytes, 1), () -> ring.gather(bytes, bytes, 2)},
        {() -> ring.gather(bytes, bytes, 2), () -> ring.gather(bytes, bytes, 3)}
      };
      for (Executable[] pair : pairs) {
        MPIException thrown = assertThrows(MPIException.class, pair[first ? 0 : 1]);
        assertEquals(MPI.ERR_NOT_SAME, thrown.getErrorClass(), thrown::getMessage);
        assertArrayEquals(new int[ones.length], zeros);
        IndexMapTest.assertRingWorks(ring);
      }
    }
  }

  @MpiTest(ranks = 2)
  void ranksThatDisagreeThroughSharedMemoryThrowAndCanGoOn() throws MPIException {
    int rows = 500;
    int[] owned = IndexMapTest.sequence(1, 20 * rows);
    try (IndexMap ring = IndexMapTest.wideRing(rows, true)) {
      int[] zeros = new int[owned.length];
      byte[] bytes = new byte[rows];
      float[] floats = new float[rows];
      Executable usual = () -> ring.gather(owned, zeros, 1);
      Executable[] others = {
        () -> ring.gather(owned, zeros, 2),
        () -> ring.gather(owned, zeros, 20),
        () -> ring.gather(bytes, bytes, 1),
        () -> ring.gather(floats, floats, 1),
        () -> ring.scatter(owned, zeros, 1, MPI.SUM)
      };
      for (Executable other : others) {
        MPIException thrown =
            assertThrows(MPIException.class, COMM_WORLD.getRank() == 0 ? usual : other);
        assertEquals(MPI.ERR_NOT_SAME, thrown.getErrorClass(), thrown::getMessage);
        assertArrayEquals(new int[owned.length], zeros);
        int[] got = new int[2 * rows];
        ring.gather(owned, got, 2);
        assertArrayEquals(Arrays.copyOf(owned, got.length), got);
      }
    }
  }

  /** Disagrees on a first map, and on one that comes after the guarded stages have run out. */
  static final class ManyMaps {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      new IndexMapMistakesTest().ranksThatDisagreeThrowAndWriteNothing();
      List<IndexMap> maps = new ArrayList<>();
      for (int i = 0; i < 300; i++) {
        maps.add(IndexMapTest.ring());
        IndexMapTest.assertRingWorks(maps.get(i));
      }
      new IndexMapMistakesTest().ranksThatDisagreeThrowAndWriteNothing();
      for (IndexMap map : maps) {
        IndexMapTest.assertRingWorks(map);
        map.close();
      }
      MPI.Finalize();
    }

    private ManyMaps() {}
  }

  /** With this setting, Open MPI writes an oversized message whole. */
  @Test
  void oversizedRowsStayWithinTheMapsMemory() {
    Launch.java(ManyMaps.class)
        .ranks(2)
        .env("OMPI_MCA_pml_ob1_max_rdma_per_request", "4")
        .run()
        .assertSuccess();
  }

  @MpiTest(ranks = 2)
  void closingDoesNotWaitForARankThatHasNotBegun() throws MPIException {
    int[] wanted = {-1};
    IndexMap ring = IndexMapTest.ring();
    if (COMM_WORLD.getRank() == 0) {
      ring.gatherBegin(ints(5), wanted, 1);
    }
    ring.close();
    try (IndexMap next = IndexMapTest.ring()) {
      IndexMapTest.assertRingWorks(next);
    }
    assertEquals(-1, wanted[0]);
  }
}
