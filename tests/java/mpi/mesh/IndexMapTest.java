package mpi.mesh;

import static mpi.MPI.COMM_WORLD;
import static mpi.mesh.Graphs.ints;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Request;
import mpi.internal.support.Ranks;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;

class IndexMapTest {
  /** Every rank's ids, made alike on all ranks, so that each can work out what it should get. */
  private static final class Pattern {
    final long[][] owned;
    final long[][] wanted;

    Pattern(Random random, int ranks) {
      owned = new long[ranks][];
      wanted = new long[ranks][];
      List<Long> ids = new ArrayList<>(List.of(Long.MIN_VALUE, Long.MAX_VALUE, -1L, 0L));
      random.longs(random.nextInt(60)).forEach(ids::add);
      Collections.shuffle(ids, random);
      int next = 0;
      for (int rank = 0; rank < ranks; rank++) {
        int count = random.nextInt(4) == 0 ? 0 : random.nextInt(ids.size() - next + 1);
        owned[rank] = ids.subList(next, next + count).stream().mapToLong(id -> id).toArray();
        next += count;
      }
      for (int rank = 0; rank < ranks; rank++) {
        int count = next == 0 || random.nextInt(4) == 0 ? 0 : random.nextInt(70);
        wanted[rank] = random.ints(count, 0, Math.max(1, next)).mapToLong(ids::get).toArray();
      }
    }

    Object[] tables(Random random, long[][] ids, Class<?> type, int rowLength) {
      // One element too many, which must stay as it is.
      return Arrays.stream(ids)
          .map(of -> Tables.random(random, type, of.length * rowLength + 1))
          .toArray();
    }

    Object gathered(Object[] ownedRows, Object[] wantedRows, int rank, int rowLength) {
      Object result = Tables.copy(wantedRows[rank]);
      for (int i = 0; i < wanted[rank].length; i++) {
        for (int owner = 0; owner < owned.length; owner++) {
          for (int row : placesOf(wanted[rank][i], owned[owner])) {
            Tables.combineRow(ownedRows[owner], row, result, i, rowLength, MPI.REPLACE);
          }
        }
      }
      return result;
    }

    Object scattered(Object[] ownedRows, Object[] wantedRows, int rank, int rowLength, Op op) {
      Object result = Tables.copy(ownedRows[rank]);
      for (int sender = 0; sender < wanted.length; sender++) {
        Object sent = Tables.copy(wantedRows[sender]);
        for (int row = 0; row < owned[rank].length; row++) {
          int[] places = placesOf(owned[rank][row], wanted[sender]);
          for (int repeat = 1; repeat < places.length; repeat++) {
            Tables.combineRow(sent, places[repeat], sent, places[0], rowLength, op);
          }
          if (places.length > 0) {
            Tables.combineRow(sent, places[0], result, row, rowLength, op);
          }
        }
      }
      return result;
    }

    private static int[] placesOf(long id, long[] ids) {
      return IntStream.range(0, ids.length).filter(i -> ids[i] == id).toArray();
    }
  }

  private static long[] ids(long... ids) {
    return ids;
  }

  /** Each rank owns its own number, and wants that of the next. */
  static IndexMap ring() throws MPIException {
    int rank = COMM_WORLD.getRank();
    return IndexMap.create(COMM_WORLD, ids(rank), ids((rank + 1) % COMM_WORLD.getSize()));
  }

  static void assertRingWorks(IndexMap ring) throws MPIException {
    int[] next = new int[1];
    ring.gather(ints(10 * COMM_WORLD.getRank()), next, 1);
    assertEquals(10 * ((COMM_WORLD.getRank() + 1) % COMM_WORLD.getSize()), next[0]);
  }

  @MpiTest(ranks = 4)
  void randomPatternsMatchTheModelForEveryTypeAndOperation() throws MPIException {
    try (Intracomm unequal =
        COMM_WORLD.split(COMM_WORLD.getRank() == 1 ? 1 : 0, -COMM_WORLD.getRank())) {
      for (int seed = 0; seed < 16; seed++) {
        Intracomm comm = seed % 2 == 0 ? COMM_WORLD : unequal;
        Random random = new Random(seed);
        Pattern pattern = new Pattern(random, comm.getSize());
        int rank = comm.getRank();
        try (IndexMap map = IndexMap.create(comm, pattern.owned[rank], pattern.wanted[rank])) {
          for (Class<?> type : Tables.TYPES) {
            exchangeAndCompare(map, pattern, rank, type, random);
          }
        }
      }
    }
  }

  private static void exchangeAndCompare(
      IndexMap map, Pattern pattern, int rank, Class<?> type, Random random) throws MPIException {
    int rowLength = 1 + random.nextInt(5);
    Object[] ownedRows = pattern.tables(random, pattern.owned, type, rowLength);
    Object[] wantedRows = pattern.tables(random, pattern.wanted, type, rowLength);
    Object actual = Tables.copy(wantedRows[rank]);
    map.gather(ownedRows[rank], actual, rowLength);
    Tables.assertSame(
        pattern.gathered(ownedRows, wantedRows, rank, rowLength), actual, type + " gather");
    for (Op op : Tables.OPS) {
      actual = Tables.copy(ownedRows[rank]);
      map.scatter(wantedRows[rank], actual, rowLength, op);
      Tables.assertSame(
          pattern.scattered(ownedRows, wantedRows, rank, rowLength, op), actual, type + " " + op);
    }
  }

  @MpiTest(ranks = 2, jvmArgs = RowsTest.THREE_WORKERS)
  void megabytesOfRowsArriveWithWorkers() throws MPIException {
    int rank = COMM_WORLD.getRank();
    int count = 100_000;
    long[] owned = LongStream.range(0, count).map(i -> 2 * (count - 1 - i) + rank).toArray();
    long[] wanted = LongStream.range(0, 4L * count).map(i -> i * 7919 % (2L * count)).toArray();
    try (IndexMap map = IndexMap.create(COMM_WORLD, owned, wanted)) {
      long[] ownedRows = Arrays.stream(owned).flatMap(id -> LongStream.of(id, -id, 1)).toArray();
      long[] wantedRows = new long[3 * wanted.length];
      map.gather(ownedRows, wantedRows, 3);
      assertArrayEquals(
          Arrays.stream(wanted).flatMap(id -> LongStream.of(id, -id, 1)).toArray(), wantedRows);
      long[] expected = Arrays.stream(ownedRows).map(value -> 5 * value).toArray();
      map.scatter(wantedRows, ownedRows, 3, MPI.SUM);
      assertArrayEquals(expected, ownedRows);
    }
  }

  @MpiTest(ranks = 4)
  void rowsAreReadAtTheBeginningAndWrittenAtTheEnd() throws MPIException {
    int rank = COMM_WORLD.getRank();
    try (IndexMap map = IndexMap.create(COMM_WORLD, ids(rank), ids(rank, (rank + 1) % 4));
        IndexMap other = ring()) {
      DoubleBuffer owned = MPI.newDoubleBuffer(1).put(0, rank);
      double[] wanted = {-1, -1};
      map.gatherBegin(owned, wanted, 1);
      owned.put(0, 100);
      assertRingWorks(other);
      assertArrayEquals(new double[] {-1, -1}, wanted);
      map.gatherEnd();
      assertArrayEquals(new double[] {rank, (rank + 1) % 4}, wanted);

      map.scatterBegin(wanted, owned, 1, MPI.SUM);
      Arrays.fill(wanted, -1);
      owned.put(0, owned.get(0) + 1000);
      map.scatterEnd();
      assertEquals(1100 + 2 * rank, owned.get(0));
    }
  }

  @MpiTest(ranks = 2)
  void ranksMayEndLargeExchangesInDifferentOrders() throws MPIException {
    int rank = COMM_WORLD.getRank();
    int length = 100_000;
    int[][] wanted = new int[2][length];
    try (IndexMap first = ring();
        IndexMap second = ring()) {
      List<IndexMap> maps = List.of(first, second);
      for (int i = 0; i < 2; i++) {
        maps.get(i).gatherBegin(sequence(10 * rank + i, length), wanted[i], length);
      }
      maps.get(rank).gatherEnd();
      maps.get(1 - rank).gatherEnd();
    }
    for (int i = 0; i < 2; i++) {
      assertArrayEquals(sequence(10 * (1 - rank) + i, length), wanted[i]);
    }
  }

  /** Each rank wants all of the next one's ids, which are enough to go through shared memory. */
  static IndexMap wideRing(int rows, boolean bothWays) throws MPIException {
    long rank = COMM_WORLD.getRank();
    long next = (rank + 1) % COMM_WORLD.getSize();
    return IndexMap.create(
        COMM_WORLD,
        LongStream.range(rank * rows, (rank + 1) * rows).toArray(),
        bothWays || rank == 0 ? LongStream.range(next * rows, (next + 1) * rows).toArray() : ids());
  }

  @MpiTest(ranks = 2)
  void aSenderMayRunAheadThroughSharedMemory() throws Exception {
    int rows = 300;
    long before = sharedMappings();
    try (IndexMap map = wideRing(rows, false)) {
      assertEquals(before + 1, sharedMappings());
      if (COMM_WORLD.getRank() == 0) {
        Thread.sleep(100);
      }
      for (int round = 0; round < 200; round++) {
        int rowLength = 1 + round / 5 % 10;
        int[] sent = sequence(round, rows * rowLength);
        int[] got = new int[sent.length];
        map.gather(sent, got, rowLength);
        if (COMM_WORLD.getRank() == 0) {
          assertArrayEquals(sent, got);
        }
      }
      int[] sums = new int[rows];
      for (int round = 0; round < 5; round++) {
        map.scatter(sequence(round, rows), sums, 1, MPI.SUM);
      }
      int rank = COMM_WORLD.getRank();
      assertArrayEquals(IntStream.range(0, rows).map(i -> rank * (5 * i + 10)).toArray(), sums);
    }
    assertEquals(before, sharedMappings());
  }

  private static long sharedMappings() throws IOException {
    List<String> mappings = Files.readAllLines(Path.of("/proc/self/maps"));
    return mappings.stream().filter(line -> line.contains("memfd:cartwheel-link")).count();
  }

  static int[] sequence(int first, int length) {
    return IntStream.range(first, first + length).toArray();
  }

  @MpiTest(ranks = 4)
  void aRepeatTravelsOnceAndOnlyBetweenRanksThatShareIds() throws MPIException {
    int rank = COMM_WORLD.getRank();
    long[] owned = rank == 3 ? ids() : ids(rank, 10 + rank);
    long[] wanted =
        List.of(LongStream.range(0, 1000).map(i -> i % 2 * 10 + 1).toArray(), ids(), ids(2), ids())
            .get(rank);
    IndexPlan plan = new IndexPlan(Ranks.of(COMM_WORLD), owned, wanted);
    assertEquals(rank == 0 ? 2 : 0, plan.withOwners.stream().mapToInt(from -> from.rows).sum());
    assertEquals(rank == 1 ? 2 : 0, plan.withWanters.stream().mapToInt(to -> to.rows).sum());
    try (IndexMap map = IndexMap.create(COMM_WORLD, owned, wanted)) {
      assertArrayEquals(rank == 0 ? ints(1) : ints(), map.ownerRanks());
      assertArrayEquals(rank == 1 ? ints(0) : ints(), map.wanterRanks());
      // Ranks 0 and 1 finish before the others start, so neither pair can depend on the other.
      long[] got = new long[wanted.length];
      for (int turn = 0; turn < 2; turn++) {
        if (turn == rank / 2) {
          map.gather(rank == 3 ? null : owned, got.length == 0 ? null : got, 1);
        }
        COMM_WORLD.barrier();
      }
      assertArrayEquals(wanted, got);
    }
  }

  @MpiTest(ranks = 4)
  void itsMessagesNeverMeetTheProgramsOwn() throws MPIException {
    int[] received = new int[4];
    Request anything = COMM_WORLD.iRecv(received, 4, MPI.INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
    try (IndexMap ring = ring()) {
      assertRingWorks(ring);
    }
    COMM_WORLD.send(ints(77), 1, MPI.INT, COMM_WORLD.getRank(), 0);
    anything.waitFor();
    assertArrayEquals(ints(77, 0, 0, 0), received);
  }

  @MpiTest(ranks = 4)
  void manyRowLengthsTakeTurnsAndARepeatAllocatesNothing() throws MPIException {
    try (IndexMap ring = ring()) {
      int[] owned = new int[30];
      int[] wanted = new int[30];
      for (int rowLength = 30; rowLength > 0; rowLength--) {
        Arrays.fill(owned, rowLength);
        ring.gather(owned, wanted, rowLength);
      }
      assertArrayEquals(IntStream.rangeClosed(1, 30).toArray(), wanted);
      long before = 0;
      for (int round = -10; round < 300; round++) {
        before = round == 0 ? Allocations.bytes() : before;
        ring.gather(owned, wanted, 2);
        ring.scatter(wanted, owned, 7, MPI.MAX);
      }
      long allocated = Allocations.bytes() - before;
      assertTrue(allocated < 8 * 300, allocated + " bytes");
    }
  }

  @Test
  void idsOfAnyStrideAreSpreadEvenlyOverTheRanks() {
    for (int ranks : ints(2, 6, 64, 1000)) {
      for (long stride : ids(1, 2, ranks, 1 << 20, 1L << 40, -1_000_003)) {
        long[] ids = LongStream.range(0, 200L * ranks).map(i -> i * stride).toArray();
        int[] kept = new int[ranks];
        Arrays.stream(Directory.keepers(ids, ranks)).forEach(rank -> kept[rank]++);
        assertTrue(
            Arrays.stream(kept).allMatch(count -> count < 300), ranks + " ranks, stride " + stride);
      }
    }
  }

  @Test
  void keysAreSortedStablyWhicheverBitsDiffer() {
    Random random = new Random(9);
    for (int trial = 0; trial < 200; trial++) {
      long mask = random.longs(1 + trial % 3).reduce(-1, (a, b) -> a & b);
      long[] keys =
          random.longs(trial * trial / 10).map(key -> (key & mask) >> (key & 48)).toArray();
      int[] origins =
          IntStream.range(0, keys.length)
              .boxed()
              .sorted(Comparator.comparingLong(i -> keys[i]))
              .mapToInt(i -> i)
              .toArray();
      SortedKeys sorted = new SortedKeys(keys);
      assertArrayEquals(origins, sorted.origins);
      assertArrayEquals(Arrays.stream(keys).sorted().toArray(), sorted.keys);
    }
  }
}
