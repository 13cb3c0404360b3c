package cartwheel.mpj;

import static cartwheel.mpj.World.RANKS;
import static cartwheel.mpj.World.WORLD;
import static cartwheel.mpj.World.assertMistake;
import static cartwheel.mpj.World.range;
import static cartwheel.mpj.World.rank;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import mpi.Datatype;
import mpi.MPI;
import mpi.junit.MpiTest;

class CollectivesTest {
  private static final int AT = Values.AT;
  private static final int[] COUNTS = {1, 0, 2, 1};
  private static final int[] STARTS = {4, 0, 1, 0};

  @MpiTest(ranks = RANKS)
  void evenBlocksInOneArray() {
    for (Values values : Values.values()) {
      Datatype type = values.type;
      for (int root : new int[] {0, 3}) {
        boolean isRoot = rank() == root;
        Object data = values.of(rank() + 1, 0, 0, 0);
        WORLD.Gather(data, AT, 1, type, data, AT, 1, type, root);
        values.assertHolds(data, isRoot ? range(1, 4) : new int[] {rank() + 1, 0, 0, 0});
        WORLD.Bcast(data, AT, 4, type, root);
        values.assertHolds(data, 1, 2, 3, 4);
        WORLD.Scatter(data, AT, 1, type, data, AT, 1, type, root);
        values.assertHolds(data, rank() + 1, 2, 3, 4);
      }
      Object data = values.of(rank() + 5, 0, 0, 0);
      WORLD.Allgather(data, AT, 1, type, data, AT, 1, type);
      values.assertHolds(data, 5, 6, 7, 8);
      data = values.of(range(10 * rank() + 1, 4));
      WORLD.Alltoall(data, AT, 1, type, data, AT, 1, type);
      values.assertHolds(data, rank() + 1, rank() + 11, rank() + 21, rank() + 31);
    }
  }

  @MpiTest(ranks = RANKS)
  void variedBlocksInOneArrayWithDisplacementsInItems() {
    for (Values values : Values.values()) {
      Datatype type = values.type;
      int count = COUNTS[rank()];
      int[] own = {10 * rank() + 1, 10 * rank() + 2, 0, 0, 0};
      int[] gathered = {31, 21, 22, 0, 1};
      Object data = values.of(own);
      WORLD.Gatherv(data, AT, count, type, data, AT, COUNTS, STARTS, type, 2);
      values.assertHolds(data, rank() == 2 ? gathered : own);
      data = values.of(own);
      WORLD.Allgatherv(data, AT, count, type, data, AT, COUNTS, STARTS, type);
      values.assertHolds(data, gathered);

      int[] dealt = gathered.clone();
      System.arraycopy(own, 0, dealt, 0, count);
      WORLD.Scatterv(data, AT, COUNTS, STARTS, type, data, AT, count, type, 0);
      values.assertHolds(data, dealt);

      int[] ones = {1, 1, 1, 1};
      data = values.of(range(10 * rank() + 1, 4));
      WORLD.Alltoallv(
          data, AT, ones, range(0, 4), type, data, AT, ones, new int[] {3, 2, 1, 0}, type);
      values.assertHolds(data, rank() + 31, rank() + 21, rank() + 11, rank() + 1);
    }
  }

  @MpiTest(ranks = RANKS)
  void rootsArgumentsMayBeNullOrEmptyElsewhere() {
    boolean isRoot = rank() == 1;
    int[] counts = isRoot ? new int[] {1, 1, 1, 1} : null;
    int[] starts = isRoot ? range(0, 4) : null;
    for (Values values : Values.values()) {
      Datatype type = values.type;
      for (Object unused : Arrays.asList(null, new int[0])) {
        Object all = isRoot ? values.of(1, 2, 3, 4) : unused;
        Object own = values.of(0);
        WORLD.Scatter(all, AT, 1, type, own, AT, 1, type, 1);
        all = isRoot ? values.of(0, 0, 0, 0) : unused;
        WORLD.Gatherv(own, AT, 1, type, all, AT, counts, starts, type, 1);
        own = values.of(0);
        WORLD.Scatterv(all, AT, counts, starts, type, own, AT, 1, type, 1);
        values.assertHolds(own, rank() + 1);
        all = isRoot ? values.of(0, 0, 0, 0) : unused;
        WORLD.Gather(own, AT, 1, type, all, AT, 1, type, 1);
        if (isRoot) {
          values.assertHolds(all, 1, 2, 3, 4);
        }
      }
    }
  }

  @MpiTest(ranks = RANKS)
  void generousCountsWithEveryKindOfType() {
    for (Values values : Values.values()) {
      Datatype type = values.type;
      Object data = values.of(rank() == 0 ? 7 : 0, 0);
      WORLD.Bcast(data, AT, rank() == 0 ? 1 : 99, type, 0);
      values.assertHolds(data, 7, 0);
      Object all = values.of(0, 0, 0, 0, 0);
      WORLD.Gatherv(data, AT, 1, type, all, AT, new int[] {9, 9, 9, 9}, range(1, 4), type, 0);
      values.assertHolds(all, rank() == 0 ? new int[] {0, 7, 7, 7, 7} : new int[5]);
      data = values.of(0, 0);
      WORLD.Scatterv(all, AT, new int[] {1, 1, 1, 1}, range(1, 4), type, data, AT, 99, type, 0);
      values.assertHolds(data, 7, 0);
    }
  }

  @MpiTest(ranks = RANKS)
  void shortReceiveFailsOnItsRankAlone() {
    for (int length : new int[] {3, 5000}) {
      int[] data = rank() == 0 ? range(1, length) : new int[length];
      int[] counts = {length, length, length, length};
      int count = rank() == 2 ? length - 1 : length;
      expectOn(
          2, "Intracomm.Bcast", () -> WORLD.Bcast(data, 0, count, MPI.INT, 0), "MPI_ERR_TRUNCATE");
      expectOn(
          2,
          "Intracomm.Scatterv",
          () -> WORLD.Scatterv(data, 0, counts, new int[4], MPI.INT, data, 0, count, MPI.INT, 0),
          "MPI_ERR_TRUNCATE");
      assertArrayEquals(rank() == 2 ? new int[length] : range(1, length), data);
      expectOn(
          1,
          "Intracomm.Gatherv",
          () ->
              WORLD.Gatherv(
                  data, 0, length, MPI.INT, new int[length], 0, counts, range(0, 4), MPI.INT, 1),
          "MPI_ERR_TRUNCATE");
      Object other = rank() == 3 ? new float[length] : data;
      expectOn(
          3,
          "Intracomm.Bcast",
          () -> WORLD.Bcast(other, 0, length, rank() == 3 ? MPI.FLOAT : MPI.INT, 0),
          "has sent INT");
    }
  }

  @MpiTest(ranks = RANKS)
  void senderWithBadDataLeavesNobodyWaiting() {
    assertMistake(
        "Intracomm.Bcast",
        () -> WORLD.Bcast(new int[2], 0, 3, MPI.INT, 0),
        rank() == 0 ? "buf has length 2" : "rank 0 has a bad buffer");
    assertMistake(
        "Intracomm.Scatterv",
        () -> WORLD.Scatterv(new int[4], 0, null, null, MPI.INT, new int[1], 0, 1, MPI.INT, 0),
        rank() == 0 ? "are null" : "rank 0");
    Object[] objects = {rank() == 1 ? new Object() : new int[9000]};
    assertMistake(
        "Intracomm.Bcast",
        () -> WORLD.Bcast(objects, 0, 1, MPI.OBJECT, 1),
        "NotSerializableException");
    assertMistake(
        "Intracomm.Allgather",
        () -> WORLD.Allgather(objects, 0, 1, MPI.OBJECT, new Object[4], 0, 1, MPI.OBJECT),
        "NotSerializableException");
    assertMistake(
        "Intracomm.Allgather",
        () -> WORLD.Allgather(new int[1], 0, 1, MPI.INT, new int[3], 0, 1, MPI.INT),
        "recvbuf has length 3");
    assertMistake(
        "Intracomm.Alltoall",
        () -> WORLD.Alltoall(new int[4], 0, 1, MPI.INT, new float[4], 0, 1, MPI.FLOAT),
        "different element types");
    assertMistake(
        "Intracomm.Allgatherv",
        () ->
            WORLD.Allgatherv(
                new int[1],
                0,
                1,
                MPI.INT,
                new float[4],
                0,
                new int[] {1, 1, 1, 1},
                range(0, 4),
                MPI.INT),
        "float[]");
  }

  private static void expectOn(int failing, String call, Runnable body, String part) {
    if (rank() == failing) {
      assertMistake(call, body::run, part);
    } else {
      body.run();
    }
  }
}
