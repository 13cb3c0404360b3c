package cartwheel.grid;

import static cartwheel.grid.Trials.assertFails;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.Launch;
import java.nio.ByteBuffer;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;

class MistakesTest {
  private static Grid torus() throws MPIException {
    return Grid.builder(9, 8).periodic(true, true).build(MPI.COMM_WORLD);
  }

  private static void assertRefused(int errorClass, String words, Grid.Builder builder) {
    assertFails(errorClass, words, () -> builder.build(MPI.COMM_WORLD));
  }

  @MpiTest(ranks = 4)
  void ranksThatDisagreeAllThrow() throws MPIException {
    boolean odd = MPI.COMM_WORLD.getRank() == 2;
    assertRefused(MPI.ERR_ARG, "rank 2 has sizes [8, 9]", Grid.builder(8, odd ? 9 : 8));
    assertRefused(MPI.ERR_ARG, "rank 2 has sizes [8, -1]", Grid.builder(8, odd ? -1 : 8));
    assertRefused(MPI.ERR_ARG, "rank 2 has sizes [8]", odd ? Grid.builder(8) : Grid.builder(8, 8));
    int[] nullOnOneRank = odd ? null : new int[] {8};
    assertRefused(MPI.ERR_ARG, "rank 2 has sizes null", Grid.builder(nullOnOneRank));
    assertRefused(MPI.ERR_ARG, "periodic [true]", Grid.builder(8).periodic(odd));
    assertRefused(MPI.ERR_ARG, "processes [4]", Grid.builder(8).processes(odd ? 4 : 0));
    assertRefused(MPI.ERR_ARG, "reorder false", Grid.builder(8).reorder(odd));
    try (Grid grid = torus()) {
      assertFails(
          MPI.ERR_ARG, "Grid.halo: the ranks disagree", () -> grid.halo(odd ? 2 : 1, Stencil.BOX));
      assertFails(
          MPI.ERR_ARG, "stencil STAR", () -> grid.halo(1, odd ? Stencil.STAR : Stencil.BOX));
      assertFails(MPI.ERR_ARG, "stencil null", () -> grid.halo(1, odd ? null : Stencil.BOX));
      assertFails(MPI.ERR_ARG, "values 2", () -> grid.halo(1, Stencil.BOX, odd ? 2 : 1));
    }
  }

  @MpiTest(ranks = 4)
  void impossibleGridsThrowOnEveryRank() throws MPIException {
    assertRefused(MPI.ERR_DIMS, "more ranks, 4, than the 3x1 cells", Grid.builder(3, 1));
    assertRefused(MPI.ERR_DIMS, "processes [3, 0]", Grid.builder(8, 8).processes(3, 0));
    assertRefused(MPI.ERR_DIMS, "processes [-2, -2]", Grid.builder(8, 8).processes(-2, -2));
    assertRefused(MPI.ERR_DIMS, "3x8 cells", Grid.builder(3, 8).processes(4, 1));
    assertRefused(MPI.ERR_ARG, "sizes are []", Grid.builder());
    assertRefused(MPI.ERR_ARG, "sizes are [8, 0]", Grid.builder(8, 0));
    assertRefused(MPI.ERR_ARG, "sizes is null", Grid.builder((int[]) null));
    assertRefused(MPI.ERR_ARG, "periodic is null", Grid.builder(8).periodic((boolean[]) null));
    assertRefused(MPI.ERR_ARG, "periodic has 1 entries for 2", Grid.builder(8, 8).periodic(true));
    assertRefused(MPI.ERR_ARG, "processes has 1 entries for 2", Grid.builder(8, 8).processes(4));
    assertRefused(MPI.ERR_ARG, "2^56", Grid.builder(1 << 30, 1 << 30, 1 << 30));
    assertFails(MPI.ERR_COMM, "comm is null", () -> Grid.builder(8).build(null));
    Intracomm freed = MPI.COMM_WORLD.dup();
    freed.free();
    assertFails(MPI.ERR_COMM, "build", () -> Grid.builder(8).build(freed));
  }

  @MpiTest(ranks = 4)
  void impossibleHalosThrowOnEveryRank() throws MPIException {
    try (Grid grid = Grid.builder(11).build(MPI.COMM_WORLD);
        Grid huge = Grid.builder(100_000, 100_000).build(MPI.COMM_WORLD)) {
      assertFails(MPI.ERR_ARG, "width 3 on axis 0 is wider than", () -> grid.halo(3, Stencil.BOX));
      assertFails(MPI.ERR_ARG, "negative", () -> grid.halo(-1, Stencil.BOX));
      assertFails(MPI.ERR_ARG, "0 widths", () -> grid.halo(new int[0], Stencil.BOX));
      assertFails(MPI.ERR_ARG, "widths is null", () -> grid.halo(null, Stencil.BOX));
      assertFails(MPI.ERR_ARG, "stencil is null", () -> grid.halo(1, null));
      assertFails(MPI.ERR_ARG, "values is 0", () -> grid.halo(1, Stencil.BOX, 0));
      assertFails(MPI.ERR_ARG, "more than an array holds", () -> huge.halo(1, Stencil.BOX));
      assertEquals(grid.block().size(0) + 4, grid.halo(2, Stencil.BOX).length());
    }
  }

  @MpiTest(ranks = 4)
  void aBadFieldThrowsOnItsOwnRankAndTheCallCanBeRetried() throws MPIException {
    try (Grid grid = torus()) {
      Halo halo = grid.halo(1, Stencil.BOX);
      int length = halo.length();
      Pattern pattern = new Pattern(halo, 5);
      Field field = pattern.doubles();
      if (grid.rank() == 1) {
        String tooShort = "Halo.exchange: field holds 5 doubles, but needs " + length;
        assertFails(MPI.ERR_BUFFER, tooShort, () -> halo.exchange(new double[5]));
        assertFails(MPI.ERR_BUFFER, "needs", () -> halo.exchangeBegin(new double[length + 1]));
        assertFails(MPI.ERR_BUFFER, "needs", () -> halo.accumulate(new double[0], MPI.SUM));
        assertFails(
            MPI.ERR_BUFFER, "at index 1, field holds", () -> halo.exchange(field.data, new int[1]));
        assertFails(
            MPI.ERR_BUFFER, "asDoubleBuffer", () -> halo.exchange(MPI.newByteBuffer(8 * length)));
        assertFails(MPI.ERR_BUFFER, "is null", () -> halo.exchange((Object) null));
        assertFails(MPI.ERR_BUFFER, "is null", () -> halo.exchange((Object[]) null));
        assertFails(MPI.ERR_BUFFER, "a boolean[]", () -> halo.exchange(new boolean[length]));
        Object readOnly = MPI.newDoubleBuffer(length).asReadOnlyBuffer();
        assertFails(MPI.ERR_BUFFER, "read-only", () -> halo.exchange(readOnly));
        Object heapView = ByteBuffer.allocate(8 * length).asDoubleBuffer();
        assertFails(MPI.ERR_BUFFER, "not direct", () -> halo.exchange(heapView));
        assertFails(MPI.ERR_OP, "SUM", () -> halo.accumulate(field.data, MPI.PROD));
        assertFails(MPI.ERR_OP, "SUM", () -> halo.accumulate(field.data, null));
        pattern.assertUnchanged(field);
      }
      halo.exchange(field.data);
      pattern.assertExchanged(field);
    }
  }

  @MpiTest(ranks = 4)
  void beginAndEndMustPairUp() throws MPIException {
    try (Grid grid = torus()) {
      Halo halo = grid.halo(1, Stencil.BOX);
      Pattern pattern = new Pattern(halo, 6);
      Field field = pattern.doubles();
      assertFails(MPI.ERR_REQUEST, "no exchange", halo::exchangeEnd);
      halo.exchangeBegin(field.data);
      assertFails(MPI.ERR_REQUEST, "exchangeEnd", () -> halo.exchange(field.data));
      assertFails(MPI.ERR_REQUEST, "exchangeEnd", () -> halo.exchangeBegin(new int[halo.length()]));
      assertFails(MPI.ERR_REQUEST, "no accumulation", halo::accumulateEnd);
      halo.exchangeEnd();
      pattern.assertExchanged(field);
      assertFails(MPI.ERR_REQUEST, "no exchange", halo::exchangeEnd);
    }
  }

  @MpiTest(ranks = 2)
  void neighboursInDifferentCallsBothThrowAndCanGoOn() throws MPIException {
    for (int across : new int[] {4, 40_000}) {
      try (Grid grid = Grid.builder(4, across).processes(2, 1).build(MPI.COMM_WORLD)) {
        Halo halo = grid.halo(1, Stencil.BOX);
        Pattern pattern = new Pattern(halo, 7);
        Field field = pattern.doubles();
        boolean odd = grid.rank() == 1;
        String words = "rank " + (1 - grid.rank());
        for (Object other : new Object[] {new long[halo.length()], new float[halo.length()]}) {
          assertFails(MPI.ERR_TYPE, words, () -> halo.exchange(odd ? other : field.data));
        }
        Object[] two = {field.data, field.data};
        assertFails(
            MPI.ERR_TYPE, words, () -> halo.exchange(odd ? two : new Object[] {field.data}));
        assertFails(
            MPI.ERR_TYPE, words, () -> halo.accumulate(field.data, odd ? MPI.MIN : MPI.MAX));
        halo.exchange(field.data);
        pattern.assertExchanged(field);
      }
    }
  }

  /** A program of one thread, whose arrays are therefore used in place. */
  static final class InPlace {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      new MistakesTest().neighboursInDifferentCallsBothThrowAndCanGoOn();
      try (Grid grid = Grid.builder(4, 40_000).processes(2, 1).build(MPI.COMM_WORLD)) {
        Halo halo = grid.halo(1, Stencil.BOX);
        Field small = new Field(byte.class, Field.Storage.ARRAY, halo.length());
        Pattern pattern = new Pattern(halo, 8);
        Object field = grid.rank() == 1 ? pattern.fill(small).data : new double[halo.length()];
        assertFails(MPI.ERR_TYPE, "another call", () -> halo.exchange(field));
        halo.exchange(grid.rank() == 1 ? field : pattern.fill(small).data);
        pattern.assertExchanged(small);
      }
      MPI.Finalize();
    }

    private InPlace() {}
  }

  /** With this setting, Open MPI writes an oversized message whole. */
  @Test
  void anOversizedFaceNeverLandsInTheField() {
    Launch.java(InPlace.class)
        .ranks(2)
        .env("OMPI_MCA_pml_ob1_max_rdma_per_request", "4")
        .run()
        .assertSuccess();
  }

  @MpiTest(ranks = 4)
  void gatherAndScatterThrowOnEveryRank() throws MPIException {
    try (Grid grid = torus()) {
      Halo halo = grid.halo(1, Stencil.BOX);
      double[] field = new double[halo.length()];
      double[] whole = new double[72];
      boolean odd = grid.rank() == 3;
      assertFails(MPI.ERR_BUFFER, "whole holds 71", () -> halo.gather(field, new double[71], 1));
      assertFails(MPI.ERR_BUFFER, "whole is null", () -> halo.scatter(null, field, 1));
      assertFails(
          MPI.ERR_BUFFER, "field holds 72", () -> halo.gather(odd ? whole : field, whole, 0));
      assertFails(MPI.ERR_TYPE, "whole holds longs", () -> halo.gather(field, new long[72], 0));
      assertFails(MPI.ERR_ROOT, "root 4", () -> halo.gather(field, whole, 4));
      assertFails(MPI.ERR_ARG, "root 1", () -> halo.scatter(whole, field, odd ? 1 : 0));
    }
  }

  @MpiTest(ranks = 4)
  void aClosedGridRefusesWork() throws MPIException {
    Grid grid = torus();
    Halo halo = grid.halo(1, Stencil.BOX);
    double[] field = new double[halo.length()];
    halo.exchangeBegin(field);
    grid.comm().free();
    grid.close();
    grid.close();
    halo.close();
    assertFails(MPI.ERR_COMM, "closed", halo::exchangeEnd);
    assertFails(MPI.ERR_COMM, "closed", () -> halo.exchange(field));
    assertFails(MPI.ERR_COMM, "closed", () -> halo.gather(field, null, 0));
    assertFails(MPI.ERR_COMM, "closed", () -> halo.write(field, "never.npy"));
    assertFails(MPI.ERR_COMM, "closed", () -> grid.halo(1, Stencil.BOX));
    assertEquals(3, grid.owner(8, 7));
  }
}
