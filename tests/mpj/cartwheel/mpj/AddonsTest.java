package cartwheel.mpj;

import static cartwheel.mpj.World.RANKS;
import static cartwheel.mpj.World.WORLD;
import static cartwheel.mpj.World.assertMistake;
import static cartwheel.mpj.World.next;
import static cartwheel.mpj.World.previous;
import static cartwheel.mpj.World.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import mpi.Cartcomm;
import mpi.MPI;
import mpi.ShiftParms;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;
import mpi.mesh.IndexMap;
import mpi.objects.ObjectComm;
import mpi.objects.Received;
import org.junit.jupiter.api.io.TempDir;

/** The add-ons' own tests are in the other spelling. These cover what crosses into this one. */
class AddonsTest {
  @MpiTest(ranks = RANKS)
  void gridHaloAndCheckpoint(@TempDir Path own) {
    String[] file = {own.resolve("field.npy").toString()};
    WORLD.Bcast(file, 0, 1, MPI.OBJECT, 0);
    Cartcomm comm;
    try (Grid grid = Grid.builder(RANKS).periodic(true).build(WORLD)) {
      comm = grid.comm();
      ShiftParms shift = comm.Shift(0, 1);
      Halo halo = grid.halo(1, Stencil.STAR);
      int[] field = {0, comm.Rank(), 0};
      halo.exchange(field);
      assertArrayEquals(new int[] {shift.rank_source, comm.Rank(), shift.rank_dest}, field);
      halo.accumulate(field, MPI.SUM);
      halo.write(field, file[0]);
      int[] read = new int[3];
      halo.read(read, file[0]);
      assertEquals(3 * comm.Rank(), read[1]);
      assertMistake("Halo.accumulate", () -> halo.accumulate(field, MPI.PROD), "PROD");
    }
    assertTrue(comm.Is_null());
  }

  @MpiTest(ranks = RANKS)
  void indexMap() {
    try (IndexMap map = IndexMap.create(WORLD, new long[] {rank()}, new long[] {next(), 0})) {
      double[] owned = {10 + rank()};
      double[] wanted = new double[2];
      map.gather(owned, wanted, 1);
      assertArrayEquals(new double[] {10 + next(), 10}, wanted);
      map.scatter(new double[] {-1, -1}, owned, 1, MPI.REPLACE);
      assertEquals(-1, owned[0]);
    }
  }

  @MpiTest(ranks = RANKS)
  void objectCommTakesThisSpellingsRanksAndTags() {
    try (ObjectComm objects = ObjectComm.create(WORLD)) {
      objects.send("from " + rank(), next(), -1);
      Received<String> got = objects.recvStatus(MPI.ANY_SOURCE, MPI.ANY_TAG);
      assertEquals(
          List.of("from " + previous(), previous(), -1),
          List.of(got.value(), got.source(), got.tag()));
      assertEquals(MPI.PROC_NULL, objects.recvStatus(MPI.PROC_NULL, 0).source());
      assertEquals("0123", objects.allReduce(String.valueOf(rank()), String::concat));
    }
    assertMistake("ObjectComm.create", () -> ObjectComm.create(MPI.COMM_NULL), "null");
  }
}
