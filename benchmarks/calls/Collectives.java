import static mpi.MPI.DOUBLE;
import static mpi.MPI.MAX;
import static mpi.MPI.SUM;

import java.util.HashMap;
import java.util.Map;
import mpi.CartComm;
import mpi.Datatype;
import mpi.Intracomm;

/** Every collective, blocking and nonblocking. Where a buffer has a block a rank, each is half. */
final class Collectives {
  final Map<String, Step> steps = new HashMap<>();
  private int root;

  Collectives(Intracomm world, CartComm ring, Object in, Object out, int count) {
    int n = Math.max(1, count / 2);
    int[] counts = {n, n};
    int[] at = {0, n};
    int[] bytes = {0, Double.BYTES * n};
    Datatype[] types = {DOUBLE, DOUBLE};
    both("barrier", () -> world.barrier(), () -> world.iBarrier().waitFor());
    both(
        "bcast",
        () -> world.bcast(in, count, DOUBLE, root()),
        () -> world.iBcast(in, count, DOUBLE, root()).waitFor());
    both(
        "gather",
        () -> world.gather(in, n, DOUBLE, out, n, DOUBLE, root()),
        () -> world.iGather(in, n, DOUBLE, out, n, DOUBLE, root()).waitFor());
    both(
        "gatherv",
        () -> world.gatherv(in, n, DOUBLE, out, counts, at, DOUBLE, root()),
        () -> world.iGatherv(in, n, DOUBLE, out, counts, at, DOUBLE, root()).waitFor());
    both(
        "scatter",
        () -> world.scatter(in, n, DOUBLE, out, n, DOUBLE, root()),
        () -> world.iScatter(in, n, DOUBLE, out, n, DOUBLE, root()).waitFor());
    both(
        "scatterv",
        () -> world.scatterv(in, counts, at, DOUBLE, out, n, DOUBLE, root()),
        () -> world.iScatterv(in, counts, at, DOUBLE, out, n, DOUBLE, root()).waitFor());
    both(
        "allGather",
        () -> world.allGather(in, n, DOUBLE, out, n, DOUBLE),
        () -> world.iAllGather(in, n, DOUBLE, out, n, DOUBLE).waitFor());
    both(
        "allGatherv",
        () -> world.allGatherv(in, n, DOUBLE, out, counts, at, DOUBLE),
        () -> world.iAllGatherv(in, n, DOUBLE, out, counts, at, DOUBLE).waitFor());
    both(
        "allToAll",
        () -> world.allToAll(in, n, DOUBLE, out, n, DOUBLE),
        () -> world.iAllToAll(in, n, DOUBLE, out, n, DOUBLE).waitFor());
    both(
        "allToAllv",
        () -> world.allToAllv(in, counts, at, DOUBLE, out, counts, at, DOUBLE),
        () -> world.iAllToAllv(in, counts, at, DOUBLE, out, counts, at, DOUBLE).waitFor());
    both(
        "allToAllw",
        () -> world.allToAllw(in, counts, bytes, types, out, counts, bytes, types),
        () -> world.iAllToAllw(in, counts, bytes, types, out, counts, bytes, types).waitFor());
    both(
        "reduce",
        () -> world.reduce(in, out, count, DOUBLE, SUM, root()),
        () -> world.iReduce(in, out, count, DOUBLE, SUM, root()).waitFor());
    both(
        "allReduce",
        () -> world.allReduce(in, out, count, DOUBLE, SUM),
        () -> world.iAllReduce(in, out, count, DOUBLE, SUM).waitFor());
    both(
        "allReduceInPlace",
        () -> world.allReduce(out, count, DOUBLE, MAX),
        () -> world.iAllReduce(out, count, DOUBLE, MAX).waitFor());
    both(
        "reduceScatter",
        () -> world.reduceScatter(in, out, counts, DOUBLE, SUM),
        () -> world.iReduceScatter(in, out, counts, DOUBLE, SUM).waitFor());
    both(
        "reduceScatterBlock",
        () -> world.reduceScatterBlock(in, out, n, DOUBLE, SUM),
        () -> world.iReduceScatterBlock(in, out, n, DOUBLE, SUM).waitFor());
    both(
        "scan",
        () -> world.scan(in, out, count, DOUBLE, SUM),
        () -> world.iScan(in, out, count, DOUBLE, SUM).waitFor());
    both(
        "exScan",
        () -> world.exScan(in, out, count, DOUBLE, SUM),
        () -> world.iExScan(in, out, count, DOUBLE, SUM).waitFor());
    both(
        "neighborAllGather",
        () -> ring.neighborAllGather(in, n, DOUBLE, out, n, DOUBLE),
        () -> ring.iNeighborAllGather(in, n, DOUBLE, out, n, DOUBLE).waitFor());
    both(
        "neighborAllGatherv",
        () -> ring.neighborAllGatherv(in, n, DOUBLE, out, counts, at, DOUBLE),
        () -> ring.iNeighborAllGatherv(in, n, DOUBLE, out, counts, at, DOUBLE).waitFor());
    both(
        "neighborAllToAll",
        () -> ring.neighborAllToAll(in, n, DOUBLE, out, n, DOUBLE),
        () -> ring.iNeighborAllToAll(in, n, DOUBLE, out, n, DOUBLE).waitFor());
    both(
        "neighborAllToAllv",
        () -> ring.neighborAllToAllv(in, counts, at, DOUBLE, out, counts, at, DOUBLE),
        () -> ring.iNeighborAllToAllv(in, counts, at, DOUBLE, out, counts, at, DOUBLE).waitFor());
    both(
        "neighborAllToAllw",
        () -> ring.neighborAllToAllw(in, counts, bytes, types, out, counts, bytes, types),
        () ->
            ring.iNeighborAllToAllw(in, counts, bytes, types, out, counts, bytes, types).waitFor());
  }

  private void both(String name, Step blocking, Step nonblocking) {
    steps.put(name, blocking);
    steps.put("i" + Character.toUpperCase(name.charAt(0)) + name.substring(1), nonblocking);
  }

  /** The ranks take turns, so that neither runs ahead. */
  private int root() {
    root ^= 1;
    return root;
  }
}
