package cartwheel.tasks;

import static cartwheel.tasks.Pools.RANKS;
import static cartwheel.tasks.Pools.await;
import static cartwheel.tasks.Pools.onManyAndOne;
import static cartwheel.tasks.Pools.raise;
import static cartwheel.tasks.Pools.range;
import static cartwheel.tasks.Pools.signal;
import static cartwheel.testing.MpiAssertions.assertContains;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.junit.MpiTest;
import mpi.tasks.Shared;
import mpi.tasks.TaskPool;
import org.junit.jupiter.api.io.TempDir;

class MapTest {
  @TempDir Path folder;

  @MpiTest(ranks = RANKS)
  void resultsAreInOrderAndComplete() throws Exception {
    onManyAndOne(
        pool -> {
          for (int count : new int[] {0, 1, 2, 7, 50_000}) {
            List<Integer> inputs = range(count);
            List<String> expected = inputs.stream().map(x -> "#" + x).collect(toList());
            assertEquals(expected, pool.map(inputs, x -> "#" + x));
            Iterable<Integer> ofUnknownSize = () -> range(count).iterator();
            assertEquals(expected, pool.map(ofUnknownSize, x -> "#" + x));
            assertEquals(inputs, pool.mapUnordered(inputs, x -> x).sorted().collect(toList()));
          }
        });
  }

  @MpiTest(ranks = RANKS)
  void batchingDoesNotShowWhenObjectsAreUsedAgain() throws Exception {
    onManyAndOne(
        pool -> {
          for (int length : new int[] {1, 5000}) {
            int[] reused = new int[length];
            assertEquals(
                Collections.nCopies(300, 1),
                pool.map(Collections.nCopies(300, reused), a -> ++a[0]));
            List<int[]> results = pool.map(range(300), x -> put(reused, x));
            assertEquals(range(300), results.stream().map(a -> a[0]).collect(toList()));
            Stream<int[]> refilled = range(300).stream().map(x -> put(reused, x));
            assertEquals(
                range(300), pool.mapUnordered(refilled, a -> a[0]).sorted().collect(toList()));
          }
        });
  }

  private static int[] put(int[] array, int value) {
    array[0] = value;
    return array;
  }

  @MpiTest(ranks = RANKS)
  void oneWorkerDoesTheRestWhileAnotherIsHeldUp() throws Exception {
    TaskPool.run(
        MPI.COMM_WORLD,
        pool -> {
          String lastHasRun = signal(folder);
          List<Boolean> results =
              pool.map(range(1000), x -> x == 0 ? await(lastHasRun) : x < 999 || raise(lastHasRun));
          assertEquals(Collections.nCopies(1000, true), results);
        });
  }

  @MpiTest(ranks = RANKS)
  void slowInputsInABatchOfQuickOnesAreDealtAgain() throws Exception {
    TaskPool.run(
        MPI.COMM_WORLD,
        pool -> {
          List<List<Integer>> results =
              pool.map(
                  range(6000),
                  x -> {
                    if (x >= 2000 && x < 2016) {
                      Thread.sleep(40);
                    }
                    return List.of(x, Pools.rank());
                  });
          assertEquals(range(6000), results.stream().map(pair -> pair.get(0)).collect(toList()));
          assertEquals(
              2, results.subList(2000, 2016).stream().map(pair -> pair.get(1)).distinct().count());
        });
  }

  @MpiTest(ranks = RANKS)
  void theLazyFormReadsOnlyALittleAheadOfEndlessInputs() throws Exception {
    onManyAndOne(
        pool -> {
          AtomicInteger read = new AtomicInteger();
          AtomicBoolean isClosed = new AtomicBoolean();
          Stream<Integer> endless =
              Stream.generate(read::getAndIncrement).onClose(() -> isClosed.set(true));
          Set<Integer> seen = new HashSet<>();
          try (Stream<Integer> results = pool.mapUnordered(endless, x -> -x)) {
            assertEquals(0, read.get());
            for (Iterator<Integer> each = results.iterator(); seen.size() < 200_000; ) {
              assertTrue(seen.add(each.next()));
              assertTrue(read.get() - seen.size() <= 8192 * (2 * pool.workers() + 1));
            }
          }
          assertTrue(isClosed.get());
          // Never closed, which must not keep the pool from ending.
          assertEquals(
              1, pool.mapUnordered(Stream.generate(() -> 1), x -> x).findAny().orElseThrow());
        });
  }

  @MpiTest(ranks = RANKS)
  void sharedDataAndAFunctionsCapturesReachAWorkerOnce() throws Exception {
    onManyAndOne(
        pool -> {
          Table table = new Table();
          Set<String> copies = new HashSet<>(pool.map(range(20_000), x -> table.copy));
          assertTrue(copies.size() <= pool.workers(), copies::toString);

          List<CompletableFuture<String>> futures = new ArrayList<>();
          Shared<Table> shared = pool.share(table);
          assertSame(table, shared.get());
          assertSame(shared, pool.submit(() -> shared).get());
          Shared<List<Shared<Table>>> nested = pool.share(List.of(shared));
          String release = Pools.occupy(pool, folder);
          for (int i = 0; i < 10; i++) {
            futures.add(pool.submit(() -> nested.get().get(0).get().copy));
            futures.add(pool.submit(() -> shared.get().copy));
          }
          shared.close();
          nested.close();
          raise(release);
          assertTrue(
              futures.stream().map(CompletableFuture::join).distinct().count() <= pool.workers());
          Exception closed =
              assertThrows(RejectedExecutionException.class, () -> pool.submit(() -> shared.get()));
          assertContains(closed.getMessage(), "a Shared has been closed");
          assertEquals(List.of(true, true), pool.map(range(2), x -> Table.lastCopyIsCollected()));
        });
  }

  @MpiTest(ranks = RANKS)
  void aSharedServesOnlyItsOwnPool() throws Exception {
    List<Shared<String>> earlier = new ArrayList<>();
    TaskPool.run(MPI.COMM_WORLD, pool -> earlier.add(pool.share("earlier")));
    TaskPool.run(
        MPI.COMM_WORLD,
        pool -> {
          assertEquals("later", pool.share("later").get());
          Exception thrown =
              assertThrows(
                  RejectedExecutionException.class, () -> pool.submit(() -> earlier.get(0).get()));
          assertContains(thrown.getMessage(), "belongs to another pool");
        });
  }

  /** Each deserialized copy has a name of its own. */
  private static final class Table implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final AtomicInteger COPIES = new AtomicInteger();
    private static volatile WeakReference<Table> lastCopy = new WeakReference<>(null);

    final double[] cells = new double[100_000];
    transient String copy = "original";

    @SuppressWarnings("StaticAssignmentInConstructor")
    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      copy = ProcessHandle.current().pid() + "/" + COPIES.incrementAndGet() + "/" + cells.length;
      lastCopy = new WeakReference<>(this);
    }

    static boolean lastCopyIsCollected() {
      System.gc();
      return lastCopy.get() == null;
    }
  }
}
