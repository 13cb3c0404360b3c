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
 * a second through map, and a tenth of task_speed.py's times for single tasks. Each figure is the
 * median of rounds that follow as many to warm up, and every result is checked.
 */
public final class TaskSpeed {
  private static final long TASK_NANOS = 10_000_000;

  private TaskSpeed() {}

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    TaskPool.run(MPI.COMM_WORLD, TaskSpeed::measure);
    MPI.Finalize();
  }

  private static void measure(TaskPool pool) {
    print("one task at a time", nanosForEach(20_000, 7, in -> inTurn(pool, in)) / 1e3, "us");
    print("many tasks at once", nanosForEach(20_000, 7, in -> atOnce(pool, in, x -> x + 1)) / 1e3, "us");
    print("map", 1e3 / nanosForEach(1_000_000, 3, in -> pool.map(in, x -> x + 1)), "million/s");
    print("map of small objects", 1e3 / nanosForEach(200_000, 3, in -> boxed(pool, in)), "million/s");
    int count = 50 * pool.workers();
    double ideal = 100.0 * TASK_NANOS / pool.workers();
    print("map of 10 ms tasks", ideal / nanosForEach(count, 3, in -> pool.map(in, TaskSpeed::compute)), "%");
    print("submit of 10 ms tasks", ideal / nanosForEach(count, 3, in -> atOnce(pool, in, TaskSpeed::compute)), "%");
  }

  private static List<Integer> inTurn(TaskPool pool, List<Integer> inputs) {
    List<Integer> results = new ArrayList<>();
    for (int input : inputs) {
      results.add(pool.submit(() -> input + 1).join());
    }
    return results;
  }

  private static List<Integer> atOnce(TaskPool pool, List<Integer> inputs, Mapper<Integer, Integer> function) {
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
    List<Integer> inputs = IntStream.range(0, count).boxed().collect(Collectors.toList());
    double[] times = new double[rounds];
    for (int round = -rounds; round < rounds; round++) {
      long start = System.nanoTime();
      List<Integer> results = run.apply(inputs);
      times[Math.max(0, round)] = (double) (System.nanoTime() - start) / count;
      if (!IntStream.range(0, count).allMatch(i -> results.get(i) == i + 1)) {
        throw new AssertionError("a result is wrong");
      }
    }
    Arrays.sort(times);
    return times[rounds / 2];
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
