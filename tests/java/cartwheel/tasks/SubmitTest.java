package cartwheel.tasks;

import static cartwheel.tasks.Pools.RANKS;
import static cartwheel.tasks.Pools.await;
import static cartwheel.tasks.Pools.isRaised;
import static cartwheel.tasks.Pools.occupy;
import static cartwheel.tasks.Pools.onManyAndOne;
import static cartwheel.tasks.Pools.raise;
import static cartwheel.tasks.Pools.signal;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import mpi.MPI;
import mpi.junit.MpiTest;
import mpi.tasks.Action;
import mpi.tasks.Task;
import mpi.tasks.TaskPool;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("FutureReturnValueIgnored")
class SubmitTest {
  @TempDir Path folder;

  @MpiTest(ranks = RANKS)
  void valuesOfEveryKindGoAndComeBack() throws Exception {
    List<Object> values =
        Arrays.asList(
            null,
            -1,
            Long.MIN_VALUE,
            -0.0,
            true,
            'c',
            1.5f,
            "\ud800\0",
            "\ufdd00",
            "long".repeat(30_000),
            Map.of("a", List.of(MINUTES)),
            String.class,
            int.class,
            new double[700_000]);
    onManyAndOne(
        pool -> {
          for (Object value : values) {
            assertArrayEquals(new Object[] {value}, new Object[] {pool.submit(() -> value).get()});
          }
          assertArrayEquals(values.toArray(), pool.map(values, value -> value).toArray());
          Task<Integer> inner = "four"::length;
          Comparator<Map.Entry<String, String>> ofJdk =
              Map.Entry.<String, String>comparingByKey().reversed();
          assertEquals(
              4,
              pool.submit(
                      () ->
                          ofJdk.compare(Map.entry("a", ""), Map.entry("b", "")) > 0
                              ? inner.call()
                              : -1)
                  .join());
          assertEquals(4, pool.submit(() -> inner).join().call());
          Action nothing = () -> {};
          assertNull(pool.submit(nothing).get());
          assertEquals("given", pool.submit(nothing, "given").get());
        });
  }

  @MpiTest(ranks = RANKS)
  void aTaskIsACopyTakenWhenItIsSubmitted() throws Exception {
    onManyAndOne(
        pool -> {
          String release = occupy(pool, folder);
          int[] large = new int[50_000];
          int[] alias = large;
          CompletableFuture<Integer> sum = pool.submit(() -> ++large[0] + alias[0]);
          large[0] = 100;
          raise(release);
          assertEquals(2, sum.get());
          assertEquals(100, large[0]);
        });
  }

  @MpiTest(ranks = RANKS)
  void futuresEndWhileTheBodyWaitsInAnyWay() throws Exception {
    onManyAndOne(
        pool -> {
          CompletableFuture<Integer> nested =
              pool.submit(() -> 1)
                  .thenCompose(one -> pool.submit(() -> one + 1))
                  .thenApply(
                      two -> {
                        CompletableFuture<Integer> three = pool.submit(() -> two + 1);
                        CompletableFuture.allOf(three).join();
                        return three.join();
                      });
          while (!nested.isDone()) {
            Thread.sleep(1);
          }
          assertEquals(3, nested.get());
        });
  }

  @MpiTest(ranks = RANKS)
  void runWaitsForTasksAndTheirCallbacksAndLeavesNoThread() throws Exception {
    String last = signal(folder);
    List<TaskPool> pools = new ArrayList<>();
    TaskPool.run(
        MPI.COMM_WORLD,
        pool -> {
          pools.add(pool);
          String release = signal(folder);
          pool.submit(() -> await(release)).thenRun(() -> pool.submit(() -> raise(last)));
          raise(release);
        });
    assertEquals(Pools.rank() == 0, isRaised(last));
    for (TaskPool pool : pools) {
      assertTrue(pool.isTerminated());
      assertThrows(RejectedExecutionException.class, () -> pool.submit(() -> 1));
    }
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("cartwheel-tasks.*|ForkJoinPool-\\d.*")) {
        thread.join();
      }
    }
  }

  @MpiTest(ranks = RANKS)
  void onlyQueuedTasksAreCancelled() throws Exception {
    onManyAndOne(
        pool -> {
          String begun = signal(folder);
          String finish = signal(folder);
          CompletableFuture<Boolean> running = pool.submit(() -> raise(begun) && await(finish));
          await(begun);
          assertFalse(running.cancel(true));
          assertThrows(TimeoutException.class, () -> running.get(1, MILLISECONDS));
          raise(finish);
          assertTrue(running.get());

          String release = occupy(pool, folder);
          String ran = signal(folder);
          CompletableFuture<Boolean> queued = pool.submit(() -> raise(ran));
          CompletableFuture<Integer> later = pool.submit(() -> 1);
          assertTrue(queued.cancel(false));
          assertThrows(CancellationException.class, queued::get);
          raise(release);
          assertEquals(1, later.get());
          pool.shutdown();
          assertTrue(pool.awaitTermination(1, MINUTES));
          assertFalse(isRaised(ran));
        });
  }

  @MpiTest(ranks = RANKS)
  void shutdownNowReturnsTheQueuedTasks() throws Exception {
    onManyAndOne(
        pool -> {
          assertFalse(pool.awaitTermination(1, MILLISECONDS));
          String release = occupy(pool, folder);
          Action action = () -> {};
          pool.execute(action);
          CompletableFuture<Integer> queued = pool.submit(() -> 7);
          List<Runnable> left = pool.shutdownNow();
          assertEquals(2, left.size());
          assertEquals(action, left.get(0));
          left.get(1).run();
          assertEquals(7, ((Future<?>) left.get(1)).get());
          assertTrue(queued.isCancelled() && pool.isShutdown());
          assertFalse(pool.isTerminated());
          assertThrows(RejectedExecutionException.class, () -> pool.map(List.of(1), x -> x));
          raise(release);
          assertTrue(pool.awaitTermination(1, MINUTES) && pool.isTerminated());
        });
  }

  @MpiTest(ranks = RANKS)
  void invokeAllAndInvokeAny() throws Exception {
    Task<Integer> failing =
        () -> {
          throw new IOException("no");
        };
    onManyAndOne(
        pool -> {
          List<Future<Integer>> all =
              pool.invokeAll(List.<Task<Integer>>of(() -> 1, failing, () -> 3));
          assertEquals(4, all.get(0).get() + all.get(2).get());
          assertThrows(ExecutionException.class, all.get(1)::get);
          assertEquals(2, pool.invokeAny(List.<Task<Integer>>of(failing, () -> 2)));
          Exception none =
              assertThrows(ExecutionException.class, () -> pool.invokeAny(List.of(failing)));
          assertInstanceOf(IOException.class, none.getCause());
          String release = signal(folder);
          List<Task<Boolean>> slow = List.of(() -> await(release));
          assertTrue(pool.invokeAll(slow, 5, MILLISECONDS).get(0).isCancelled());
          assertThrows(TimeoutException.class, () -> pool.invokeAny(slow, 5, MILLISECONDS));
          raise(release);
        });
  }

  @MpiTest(ranks = RANKS)
  void manyThreadsShareAPoolAtThreadSingle() throws Exception {
    onManyAndOne(
        pool -> {
          List<FutureTask<Integer>> threads = new ArrayList<>();
          for (int i = 0; i < 4; i++) {
            int own = i;
            threads.add(
                new FutureTask<>(
                    () -> {
                      int sum = 0;
                      for (int round = 0; round < 20; round++) {
                        sum +=
                            pool.submit(() -> own).get()
                                + pool.map(Pools.range(9), x -> x * own).get(2);
                      }
                      return sum;
                    }));
            new Thread(threads.get(i)).start();
          }
          for (int i = 0; i < threads.size(); i++) {
            assertEquals(60 * i, threads.get(i).get());
          }
        });
  }

  @MpiTest(ranks = RANKS)
  void theBodysOwnMpiCallsTakeTurnsWithThePools() throws Exception {
    TaskPool.run(
        MPI.COMM_WORLD,
        pool -> {
          List<CompletableFuture<Integer>> futures = new ArrayList<>();
          for (int i : Pools.range(100)) {
            futures.add(pool.submit(() -> new int[] {i, sleep(1)}[0]));
          }
          int[] large = new int[200_000];
          while (!futures.stream().allMatch(Future::isDone)) {
            MPI.COMM_SELF.sendRecvReplace(large, large.length, MPI.INT, 0, 0, 0, 0);
            Thread.sleep(0, 100_000);
          }
          for (int i : Pools.range(100)) {
            assertEquals(i, futures.get(i).get());
          }
        });
  }

  @MpiTest(ranks = RANKS)
  void idleRanksAndAWaitingBodySleep() throws Exception {
    long before = naps(Thread.currentThread());
    TaskPool.run(
        MPI.COMM_WORLD,
        pool -> {
          String release = signal(folder);
          pool.submit(() -> await(release));
          Thread dispatcher =
              Thread.getAllStackTraces().keySet().stream()
                  .filter(thread -> thread.getName().equals("cartwheel-tasks-dispatcher"))
                  .findAny()
                  .orElseThrow();
          // One that spins never gets there.
          while (naps(dispatcher) < 300) {
            Thread.sleep(5);
          }
          raise(release);
        });
    assertTrue(naps(Thread.currentThread()) > before, "never slept");
  }

  private static long naps(Thread thread) {
    return ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId()).getWaitedCount();
  }

  private static int sleep(int millis) throws InterruptedException {
    Thread.sleep(millis);
    return 0;
  }
}
