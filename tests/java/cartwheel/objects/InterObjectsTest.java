package cartwheel.objects;

import static cartwheel.testing.MpiAssertions.assertError;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.stream.IntStream;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import mpi.objects.ObjectComm;

class InterObjectsTest {
  private static final int RANKS = 6;

  /** Joins the ranks below the boundary with the others. */
  private static ObjectComm join(int boundary) throws MPIException {
    boolean isLow = MPI.COMM_WORLD.getRank() < boundary;
    try (Intracomm own = MPI.COMM_WORLD.split(isLow ? 0 : 1, 0);
        Intercomm both = MPI.COMM_WORLD.createIntercomm(own, 0, isLow ? boundary : 0, 0)) {
      return ObjectComm.create(both);
    }
  }

  @MpiTest(ranks = RANKS)
  void eachGroupGetsWhatTheOtherGives() throws MPIException {
    int world = MPI.COMM_WORLD.getRank();
    for (int boundary = 1; boundary <= 3; boundary++) {
      String padding = "-".repeat(boundary == 2 ? 30_000 : 0);
      List<String> names = IntStream.range(0, RANKS).mapToObj(i -> i + padding).collect(toList());
      boolean isLow = world < boundary;
      List<String> theirs = isLow ? names.subList(boundary, RANKS) : names.subList(0, boundary);
      String own = names.get(world);
      String joined = String.join("", theirs);
      try (ObjectComm objects = join(boundary)) {
        assertEquals(theirs.size(), objects.getRemoteSize());
        assertEquals(RANKS - theirs.size(), objects.getSize());
        assertEquals(theirs, objects.allGather(own));
        assertEquals(joined, objects.allReduce(own, String::concat));
        assertEquals(
            theirs.stream().map(from -> from + own).collect(toList()),
            objects.allToAll(theirs.stream().map(to -> own + to).collect(toList())));
        int partner = objects.getRank() == 0 ? 0 : MPI.PROC_NULL;
        assertEquals(
            partner == 0 ? theirs.get(0) : null, objects.sendRecv(own, partner, 0, partner, 0));
        for (int leader = 0; leader < RANKS; leader++) {
          boolean isRoot = leader == world;
          boolean isAcross = isLow != (leader < boundary);
          int mark = leader % 2 == 0 ? MPI.ROOT : ObjectComm.ROOT;
          int root = isRoot ? mark : !isAcross ? MPI.PROC_NULL : isLow ? leader - boundary : leader;
          assertEquals(isRoot || isAcross ? names.get(leader) : null, objects.bcast(own, root));
          assertEquals(isRoot ? theirs : List.of(), objects.gather(own, root));
          assertEquals(isAcross ? own : null, objects.scatter(theirs, root));
          assertEquals(isRoot ? joined : null, objects.reduce(own, String::concat, root));
        }
      }
    }
  }

  @MpiTest(ranks = RANKS)
  void mistakesLeaveNobodyWaiting() throws MPIException {
    int world = MPI.COMM_WORLD.getRank();
    try (ObjectComm objects = join(2)) {
      Object own = world == 5 ? new Object() : "fine";
      assertError(
          MPI.ERR_TYPE,
          "ObjectComm.allReduce",
          () -> objects.allReduce(own, (a, b) -> a.equals(b) ? a : b),
          "rank 3 (rank 5 of its COMM_WORLD) could not serialize");
      assertError(MPI.ERR_COMM, "ObjectComm.scan", () -> objects.scan(1, Integer::sum), "no scan");
      assertError(
          MPI.ERR_ROOT, "ObjectComm.bcast", () -> objects.bcast("", 4), "ROOT and PROC_NULL");
      assertEquals(objects.getRemoteSize(), objects.allReduce(1, Integer::sum));
    }
  }
}
