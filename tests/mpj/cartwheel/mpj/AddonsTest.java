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
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.ShiftParms;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;
import mpi.mesh.IndexMap;
import mpi.objects.Envelope;
import mpi.objects.ObjectComm;
import mpi.objects.ObjectRequest;
import mpi.objects.Received;
import mpi.tasks.TaskPool;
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

  @MpiTest(ranks = RANKS)
  void objectRequestsAndProbesTakeThisSpellingsRanksAndTags() {
    try (ObjectComm objects = ObjectComm.create(WORLD)) {
      int[] large = World.range(rank(), 50_000);
      ObjectRequest<Void> sent = objects.iSend(List.of(large), next(), -1);
      Envelope found = objects.probe(MPI.ANY_SOURCE, MPI.ANY_TAG);
      assertEquals(List.of(previous(), -1), List.of(found.source(), found.tag()));
      Received<List<int[]>> got = objects.<List<int[]>>iRecv(MPI.ANY_SOURCE, -1).waitStatus();
      assertArrayEquals(World.range(previous(), 50_000), got.value().get(0));
      assertEquals(List.of(previous(), -1), List.of(got.source(), got.tag()));
      sent.waitFor();
      objects.send(large, MPI.PROC_NULL, 0);
      assertEquals(MPI.PROC_NULL, objects.iRecv(MPI.PROC_NULL, 0).waitStatus().source());
      assertEquals("0123".substring(0, rank() + 1), objects.scan("" + rank(), String::concat));
    }
  }

  @MpiTest(ranks = RANKS)
  void objectCommJoinsTwoGroups() {
    Intracomm half = WORLD.Split(rank() % 2, 0);
    Intercomm both = WORLD.Create_intercomm(half, 0, 1 - rank() % 2, 0);
    try (ObjectComm objects = ObjectComm.create(both)) {
      int root = rank() == 2 ? ObjectComm.ROOT : rank() == 0 ? MPI.PROC_NULL : 1;
      assertEquals(rank() == 0 ? null : "2", objects.bcast("" + rank(), root));
      assertEquals(rank() % 2 == 0 ? List.of(1, 3) : List.of(0, 2), objects.allGather(rank()));
    }
    both.Free();
    half.Free();
  }

  @MpiTest(ranks = RANKS)
  void taskPool() {
    TaskPool.run(
        WORLD,
        pool -> {
          assertEquals(List.of(1, 4, 9), pool.map(List.of(1, 2, 3), x -> x * x));
          assertTrue(pool.submit(() -> MPI.COMM_WORLD.Rank()).join() > 0);
          assertArrayEquals(
              World.range(0, 50_000), pool.submit(() -> World.range(0, 50_000)).join());
        });
    assertMistake("TaskPool.run", () -> TaskPool.run(MPI.COMM_NULL, pool -> {}), "null");
  }
}
