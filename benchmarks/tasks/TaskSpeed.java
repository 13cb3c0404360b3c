import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.tasks.Mapper;
import mpi.tasks.TaskPool;

/**
 * Times a TaskPool against its targets: 95% efficiency on tasks of 10 ms, a million trivial inputs
 * a second through map, and a tenth of task_speed.py's times for single tasks. A quick task's
 * figure is the median of rounds that follow as many to warm up, and every result is checked.
 */
public final class TaskSpeed {
  private static final long TASK_NANOS = 10_000_000;
  private static final long IDLE_MILLIS = 2000;

  private TaskSpeed() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    TaskPool.run(MPI.COMM_WORLD, TaskSpeed::measure);
    MPI.Finalize();
  }

  private static void measure(TaskPool pool) {
    measureSlowTasks(pool);
    measureQuickTasks(pool);
    measureIdling(pool);
  }

  /** Comes first and has no warm-up, as in a program. */
  private static void measureSlowTasks(TaskPool pool) {
    int count = 1000 * pool.workers();
    double ideal = 100.0 * TASK_NANOS / pool.workers();
    print(
        "map of 10 ms tasks",
        ideal / nanosInOneRound(count, in -> pool.map(in, TaskSpeed::compute)),
        "%");
    print(
        "submit of 10 ms tasks",
        ideal / nanosInOneRound(count / 2, in -> atOnce(pool, in, TaskSpeed::compute)),
        "%");
  }

  private static void measureQuickTasks(TaskPool pool) {
    print("one task at a time", nanosForEach(20_000, 7, in -> inTurn(pool, in)) / 1e3, "us");
    print(
        "many tasks at once",
        nanosForEach(20_000, 7, in -> atOnce(pool, in, x -> x + 1)) / 1e3,
        "us");
    print("map", 1e3 / nanosForEach(1_000_000, 3, in -> pool.map(in, x -> x + 1)), "million/s");
    print(
        "map of small objects", 1e3 / nanosForEach(200_000, 3, in -> boxed(pool, in)), "million/s");
  }

  private static void measureIdling(TaskPool pool) {
    long before = pool.submit(() -> processorMillis()).join();
    sleep();
    print(
        "an idle worker",
        (pool.submit(() -> processorMillis()).join() - before) * 100.0 / IDLE_MILLIS,
        "% of a core");
    before = processorMillis();
    pool.submit(() -> sleep()).join();
    print(
        "rank 0 while it waits", (processorMillis() - before) * 100.0 / IDLE_MILLIS, "% of a core");
  }

  private static long processorMillis() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }

  private static void sleep() {
    try {
      Thread.sleep(IDLE_MILLIS);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static List<Integer> inTurn(TaskPool pool, List<Integer> inputs) {
    List<Integer> results = new ArrayList<>();
    for (int input : inputs) {
      results.add(pool.submit(() -> input + 1).join());
    }
    return results;
  }

  private static List<Integer> atOnce(
      TaskPool pool, List<Integer> inputs, Mapper<Integer, Integer> function) {
    List<CompletableFuture<Integer>> futures = new ArrayList<>();
    for (int input : inputs) {
      futures.add(pool.submit(() -> function.apply(input)));
    }
    return futures.stream().map(CompletableFuture::join).collect(Collectors.toList());
  }

  private static List<Integer> boxed(TaskPool pool, List<Integer> inputs) {
    List<Box> boxes = inputs.stream().map(Box::new).collect(Collectors.toList());
    List<Box> results = pool.map(boxes, box -> new Box(box.value + 1));
    return results.stream().map(box -> box.value).collect(Collectors.toList());
  }

  /** Counts processor time, so that what rank 0 takes from a worker's core shows as a loss. */
  private static int compute(int input) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long end = threads.getCurrentThreadCpuTime() + TASK_NANOS;
    while (threads.getCurrentThreadCpuTime() < end) {
      Thread.onSpinWait();
    }
    return input + 1;
  }

  private static double nanosForEach(int count, int rounds, UnaryOperator<List<Integer>> run) {
    double[] times = new double[2 * rounds];
    Arrays.setAll(times, round -> nanosInOneRound(count, run));
    Arrays.sort(times, rounds, times.length);
    return times[rounds + rounds / 2];
  }

  private static double nanosInOneRound(int count, UnaryOperator<List<Integer>> run) {
    List<Integer> inputs = IntStream.range(0, count).boxed().collect(Collectors.toList());
    long start = System.nanoTime();
    List<Integer> results = run.apply(inputs);
    long nanos = System.nanoTime() - start;
    if (!IntStream.range(0, count).allMatch(i -> results.get(i) == i + 1)) {
      throw new AssertionError("a result is wrong");
    }
    return (double) nanos / count;
  }

  private static void print(String name, double figure, String unit) {
    System.out.printf(Locale.ROOT, "%-32s%8.2f %s%n", name, figure, unit);
  }

  private static final class Box implements Serializable {
    private static final long serialVersionUID = 1L;

    final int value;

    Box(int value) {
      this.value = value;
    }
  }
}
