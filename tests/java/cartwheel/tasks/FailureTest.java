package cartwheel.tasks;

import static cartwheel.tasks.Pools.RANKS;
import static cartwheel.tasks.Pools.onManyAndOne;
import static cartwheel.tasks.Pools.range;
import static cartwheel.tasks.Pools.rank;
import static cartwheel.testing.MpiAssertions.assertContains;
import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import mpi.tasks.Shared;
import mpi.tasks.Task;
import mpi.tasks.TaskException;
import mpi.tasks.TaskPool;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("FutureReturnValueIgnored")
class FailureTest {
  @TempDir Path folder;

  private static int raiseWithRank() throws IOException, MPIException {
    throw new IOException("rank " + rank());
  }

  private static int raise(Throwable thrown) throws Exception {
    if (thrown instanceof Error) {
      throw (Error) thrown;
    }
    throw (Exception) thrown;
  }

  private static TaskException assertFails(TaskPool pool, Task<?> task, String... parts) {
    TaskException thrown = assertThrows(TaskException.class, pool.submit(task)::join);
    assertContains(thrown.getMessage(), parts);
    return thrown;
  }

  private static void assertRefused(Executable call, String... parts) {
    assertContains(assertThrows(RejectedExecutionException.class, call).getMessage(), parts);
  }

  @MpiTest(ranks = RANKS)
  void aTasksExceptionIsTheCauseWithItsRankAndStack() throws Exception {
    onManyAndOne(
        pool -> {
          CompletableFuture<Integer> future = pool.submit(() -> raiseWithRank());
          Throwable cause = assertThrows(ExecutionException.class, future::get).getCause();
          TaskException thrown = assertThrows(TaskException.class, future::join);
          assertSame(cause, thrown.getCause());
          String rank = "rank " + thrown.rank();
          assertEquals(
              "a task failed on " + rank + ": java.io.IOException: " + rank, thrown.getMessage());
          StackTraceElement[] stack = cause.getStackTrace();
          assertEquals("raiseWithRank", stack[0].getMethodName());
          assertEquals("mpi.tasks.TaskPool.run(" + rank + ")", stack[stack.length - 1].toString());

          thrown =
              assertThrows(TaskException.class, () -> pool.map(range(9000), x -> 1 / (x - 4321)));
          assertEquals(4321, thrown.index());
          assertInstanceOf(ArithmeticException.class, thrown.getCause());
          assertEquals(range(50), pool.map(range(50), x -> x));
        });
  }

  @MpiTest(ranks = RANKS)
  void whatCannotTravelFailsOnlyItsTask() throws Exception {
    onManyAndOne(
        pool -> {
          assertFails(pool, () -> raise(new StackOverflowError()), "StackOverflowError");
          assertFails(pool, () -> raise(new Mute()), "Mute");
          Throwable standIn =
              assertFails(pool, () -> raise(new Rooted()), "Rooted: heavy").getCause();
          assertContains(standIn.toString(), "at cartwheel.tasks.FailureTest.lambda$");
          assertFails(
              pool,
              () -> List.of(new int[9000], new Object()),
              "result that could not be serialized",
              "java.lang.Object");
          assertFails(
              pool, () -> new Unreadable(), "result that could not be deserialized on rank 0");
          Unreadable unreadable = new Unreadable();
          assertFails(
              pool,
              () -> unreadable.hashCode(),
              "a task could not be deserialized",
              "not this one");
          Shared<Unreadable> shared = pool.share(unreadable);
          assertFails(
              pool,
              () -> shared.get(),
              "shared value or function could not be read",
              "not this one");
          TaskException late =
              assertThrows(
                  TaskException.class,
                  () -> pool.map(range(900), x -> List.of(x == 700 ? new Object() : x)));
          assertEquals(700, late.index());
          pool.submit(() -> Thread.currentThread().interrupt()).get();
          assertFalse(pool.submit(() -> Thread.currentThread().isInterrupted()).get());
        });
  }

  @MpiTest(ranks = RANKS)
  void whatCannotBeSerializedIsNamedAtOnce() throws Exception {
    onManyAndOne(
        pool -> {
          Thread thread = Thread.currentThread();
          List<Thread> threads = new ArrayList<>(List.of(thread));
          int number = pool.workers();
          assertRefused(
              () -> pool.submit(() -> number + thread.getName()),
              "TaskPool.submit: the task cannot be serialized: the lambda in"
                  + " cartwheel.tasks.FailureTest",
              "captures a java.lang.Thread, which is not Serializable");
          assertRefused(
              () -> pool.map(List.of(1), x -> threads.size()),
              "TaskPool.map: the function",
              "captures a java.util.ArrayList that holds a java.lang.Thread");
          assertRefused(
              () -> pool.submit(() -> folder), "captures this, a cartwheel.tasks.FailureTest");
          assertRefused(
              () -> pool.map(List.of("", thread), x -> 1), "input 1", "a java.lang.Thread");
          assertRefused(() -> pool.share(thread), "TaskPool.share: the value");
          ExecutorService plain = pool;
          assertRefused(() -> plain.submit(() -> 1), "plain lambda", "mpi.tasks.Task");
          assertEquals(1, pool.submit(() -> 1).get());
        });
  }

  @MpiTest(ranks = RANKS)
  void aFailureThatNobodyCanAskForIsPrinted() throws Exception {
    PrintStream usual = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      TaskPool.run(MPI.COMM_WORLD, pool -> pool.execute(() -> Integer.parseInt("one")));
    } finally {
      System.setErr(usual);
    }
    assertEquals(
        rank() == 0, printed.toString(StandardCharsets.UTF_8).contains("NumberFormatException"));
  }

  @MpiTest(ranks = RANKS)
  void aFailingBodyCancelsTheQueueAndReleasesTheWorkers() throws Exception {
    IOException mistake = new IOException("the body's");
    List<CompletableFuture<Integer>> queued = new ArrayList<>();
    Executable run =
        () ->
            TaskPool.run(
                MPI.COMM_WORLD,
                pool -> {
                  String release = Pools.occupy(pool, folder);
                  queued.add(pool.submit(() -> 1));
                  queued.get(0).whenComplete((result, failure) -> release(release));
                  throw mistake;
                });
    if (rank() == 0) {
      assertSame(mistake, assertThrows(IOException.class, run));
      assertTrue(queued.get(0).isCancelled());
    } else {
      assertError(MPI.ERR_OTHER, "TaskPool.run", run, "the body failed on rank 0: " + mistake);
    }
    TaskPool.run(MPI.COMM_WORLD, pool -> assertEquals(1, pool.submit(() -> 1).get()));
  }

  private static void release(String signal) {
    try {
      Pools.raise(signal);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @MpiTest(ranks = RANKS)
  void badArgumentsFailOnAllRanks() throws Exception {
    assertError(MPI.ERR_COMM, "TaskPool.run", () -> TaskPool.run(null, pool -> {}));
    TaskPool.Body<RuntimeException> body = rank() == 2 ? null : pool -> {};
    assertError(
        MPI.ERR_ARG, "TaskPool.run", () -> TaskPool.run(MPI.COMM_WORLD, body), "body is null");
  }

  @MpiTest(
      ranks = 2,
      jvmArgs = {"-Djdk.serialFilter=!java.util.BitSet", "-Xmx96m", "-XX:+UseSerialGC"})
  void theJvmsFilterJudgesTasksResultsAndTheJournal() throws Exception {
    BitSet bits = new BitSet();
    onManyAndOne(
        pool -> {
          assertFails(pool, () -> bits.size(), "a task could not be deserialized", "REJECTED");
          assertFails(
              pool, () -> new BitSet(), "result that could not be deserialized", "REJECTED");
          Shared<Integer> one = pool.share(1);
          assertEquals(range(500), pool.map(range(500), x -> x * one.get()));
        });
    TaskPool.run(
        MPI.COMM_WORLD,
        JournalTest.versionOne(folder),
        pool -> assertFails(pool, new JournalTest.Bits(), "cannot read a result", "REJECTED"));
  }

  private static final class Unreadable implements Serializable {
    private static final long serialVersionUID = 1L;

    private void readObject(ObjectInputStream in) throws IOException {
      throw new IOException("not this one, nor " + in.available() + " more");
    }
  }

  @SuppressWarnings("serial")
  private static final class Rooted extends Exception {
    @SuppressWarnings("UnusedVariable")
    private final Object root = new Object();

    Rooted() {
      super("heavy");
    }
  }

  private static final class Mute extends Exception {
    private static final long serialVersionUID = 1L;

    @Override
    public String getMessage() {
      throw new IllegalStateException();
    }
  }
}
