package cartwheel.tasks;

import static cartwheel.tasks.Pools.RANKS;
import static cartwheel.tasks.Pools.range;
import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import mpi.MPI;
import mpi.junit.MpiTest;
import mpi.tasks.Action;
import mpi.tasks.Mapper;
import mpi.tasks.Shared;
import mpi.tasks.Task;
import mpi.tasks.TaskException;
import mpi.tasks.TaskPool;
import org.junit.jupiter.api.io.TempDir;

/** On one rank the worker is in this process, so a counter shows which tasks have run. */
class JournalTest {
  private static final AtomicInteger RUNS = new AtomicInteger();
  private static final int HEADER = 22;

  @TempDir Path folder;

  /** Returns how many tasks have really run. */
  private static int runs(Path journal, TaskPool.Body<Exception> body) throws Exception {
    RUNS.set(0);
    TaskPool.run(MPI.COMM_SELF, journal, body);
    return RUNS.get();
  }

  private static <T> T counted(T result) {
    RUNS.incrementAndGet();
    return result;
  }

  private static TaskPool.Body<Exception> scaling(int count, int factor) {
    return pool -> {
      try (Shared<Integer> shared = pool.share(factor)) {
        List<Integer> results = pool.map(range(count), x -> counted(x * shared.get()));
        range(count).forEach(x -> assertEquals(x * factor, results.get(x)));
      }
    };
  }

  @MpiTest(ranks = 1)
  void aResultIsReusedOnlyForTheSameTask() throws Exception {
    Path journal = folder.resolve("journal");
    assertEquals(300, runs(journal, scaling(300, 2)));
    assertEquals(0, runs(journal, scaling(300, 2)));
    assertEquals(50, runs(journal, scaling(350, 2)));
    assertEquals(20, runs(journal, scaling(20, 3)));
    assertEquals(0, runs(journal, scaling(350, 2)));
  }

  @MpiTest(ranks = 1)
  void equalTasksKeepTheirOwnResultsAndFailuresRunAgain() throws Exception {
    Path journal = folder.resolve("journal");
    List<List<Long>> draws = new ArrayList<>();
    Task<Long> draw = () -> counted(System.nanoTime());
    TaskPool.Body<Exception> body =
        pool -> {
          List<Long> drawn = pool.map(Collections.nCopies(5, ""), same -> draw.call());
          drawn.add(pool.submit(draw).get());
          drawn.add(pool.submit(draw).get());
          draws.add(drawn);
          pool.execute(() -> counted(null));
          assertEquals(70_000, pool.submit(() -> counted(new double[70_000])).get().length);
          assertEquals("\ufdd00", pool.submit(() -> counted("\ufdd00")).get());
          assertThrows(TaskException.class, pool.submit(() -> 1 / counted(0))::join);
        };
    assertEquals(11, runs(journal, body));
    assertEquals(1, runs(journal, body));
    assertEquals(7, new HashSet<>(draws.get(0)).size());
    assertEquals(draws.get(0), draws.get(1));
  }

  @MpiTest(ranks = 1)
  void aTornEndCostsOnlyItsRecord() throws Exception {
    Path journal = folder.resolve("journal");
    runs(journal, scaling(3, 2));
    byte[] whole = Files.readAllBytes(journal);
    int record = (whole.length - HEADER) / 3;
    for (int kept : new int[] {0, 1, 8, 47, 48, 49, record - 1}) {
      byte[] torn = Arrays.copyOf(whole, whole.length - record + kept);
      // As a killed process leaves it, and as a machine does that has lost its power.
      for (byte[] left : List.of(torn, Arrays.copyOf(torn, whole.length + 4096))) {
        Files.write(journal, left);
        assertEquals(1, runs(journal, scaling(3, 2)));
        assertArrayEquals(whole, Files.readAllBytes(journal));
      }
    }
    for (int length : new int[] {0, 5, HEADER - 1, HEADER}) {
      Files.write(journal, Arrays.copyOf(whole, length));
      assertEquals(3, runs(journal, scaling(3, 2)));
      assertArrayEquals(whole, Files.readAllBytes(journal));
    }
  }

  @MpiTest(ranks = RANKS)
  void aFileThatCannotServeIsRefusedOnAllRanksAndLeftAsItIs() throws Exception {
    Path journal = versionOne(folder);
    byte[] whole = Files.readAllBytes(journal);
    int[] places = {0, HEADER - 1, HEADER + 2, HEADER + 7, HEADER + 20, HEADER + 50};
    for (int place : places) {
      byte[] changed = whole.clone();
      changed[place] ^= 3;
      Files.write(journal, changed);
      assertError(
          MPI.ERR_BAD_FILE,
          "TaskPool.run",
          () -> TaskPool.run(MPI.COMM_WORLD, journal, pool -> {}),
          place == 0 ? "is not a journal" : place < HEADER ? "version 2" : "record at byte 22");
      assertArrayEquals(changed, Files.readAllBytes(journal));
    }
    for (Path impossible : List.of(folder, folder.resolve("missing/journal"))) {
      assertError(
          MPI.ERR_IO,
          "TaskPool.run",
          () -> TaskPool.run(MPI.COMM_WORLD, impossible, pool -> {}),
          "cannot open the journal");
    }
  }

  @MpiTest(ranks = RANKS)
  void twoPoolsCannotShareAJournal() throws Exception {
    String journal = folder.resolve("journal").toString();
    Task<Throwable> second =
        () ->
            assertError(
                MPI.ERR_ACCESS,
                "TaskPool.run",
                () -> TaskPool.run(MPI.COMM_SELF, Path.of(journal), pool -> {}),
                "in use");
    TaskPool.run(
        MPI.COMM_WORLD,
        Path.of(journal),
        pool -> {
          pool.submit(second).get();
          second.call();
        });
  }

  @MpiTest(ranks = 1)
  void aJournalOfVersionOneStillServes() throws Exception {
    assertEquals(0, runs(versionOne(folder), JournalTest::recordedInVersionOne));
  }

  static Path versionOne(Path folder) throws IOException {
    try (InputStream in = JournalTest.class.getResourceAsStream("/tasks/version-1.journal")) {
      return Files.write(folder.resolve("version-1.journal"), in.readAllBytes());
    }
  }

  /** Named classes, since the names of lambdas depend on the compiler. They must not change. */
  static void recordedInVersionOne(TaskPool pool) {
    assertEquals(
        List.of("1!", "2!", "2!"), pool.map(List.of(1, 2, 2), new Suffix(pool.share("!"))));
    assertEquals(BitSet.valueOf(new long[] {5}), pool.submit(new Bits()).join());
    pool.submit(new Nothing()).join();
  }

  static final class Suffix implements Mapper<Integer, String> {
    private static final long serialVersionUID = 1L;

    private final Shared<String> suffix;

    Suffix(Shared<String> suffix) {
      this.suffix = suffix;
    }

    @Override
    public String apply(Integer input) {
      return counted(input + suffix.get());
    }
  }

  static final class Bits implements Task<BitSet> {
    private static final long serialVersionUID = 1L;

    @Override
    public BitSet call() {
      return counted(BitSet.valueOf(new long[] {5}));
    }
  }

  static final class Nothing implements Action {
    private static final long serialVersionUID = 1L;

    @Override
    public void run() {
      RUNS.incrementAndGet();
    }
  }
}
