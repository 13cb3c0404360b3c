import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import mpi.MPI;
import mpi.objects.Codec;
import mpi.objects.KnomialTree;
import mpi.objects.ObjectComm;

/**
 * Chooses ObjectComm's default radix. Prints "case nanoseconds" for an allReduce.
 *
 * <p>On more than two ranks it times each radix. That is a latency only with a core for each rank;
 * with fewer cores it measures the total work. So on two ranks it times one hop's parts instead,
 * and adds them up along the slowest path of larger trees, as if each rank had a core.
 */
public final class Radix {
  private static final int[] RADICES = {2, 3, 4, 8, 16};

  private Radix() {}

  /** Runs the benchmark. */
  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    Map<String, Long> counts = new HashMap<>();
    for (long i = 0; i < 100; i++) {
      counts.put("word" + i, i);
    }
    measure("long", 1L, Long::sum, 400);
    measure("map", counts, Radix::merge, 40);
    MPI.Finalize();
  }

  private static Map<String, Long> merge(Map<String, Long> into, Map<String, Long> from) {
    from.forEach((word, count) -> into.merge(word, count, Long::sum));
    return into;
  }

  private static <T> void measure(String name, T value, BinaryOperator<T> operator, int calls)
      throws Exception {
    int size = MPI.COMM_WORLD.getSize();
    if (size == 2) {
      Hop hop = new Hop(value, operator, 10 * calls);
      for (int ranks : new int[] {16, 256, 4096}) {
        for (int radix : RADICES) {
          KnomialTree tree = KnomialTree.of(ranks, radix, 0);
          print("modelled", name, ranks, radix, hop.reduce(tree, 0) + hop.bcast(tree, 0));
        }
      }
      return;
    }
    List<Step> steps = new ArrayList<>();
    List<ObjectComm> comms = new ArrayList<>();
    for (int radix : RADICES) {
      ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD, radix);
      comms.add(objects);
      steps.add(() -> objects.allReduce(value, operator));
    }
    double[] times = best(calls, steps);
    for (int i = 0; i < RADICES.length; i++) {
      print("measured", name, size, RADICES[i], times[i]);
      comms.get(i).close();
    }
  }

  /** The steps take turns, so that warming up and noise favour none. */
  private static double[] best(int calls, List<Step> steps) throws Exception {
    double[] best = new double[steps.size()];
    for (int batch = 0; batch < 10; batch++) {
      for (int i = 0; i < best.length; i++) {
        MPI.COMM_WORLD.barrier();
        long start = System.nanoTime();
        for (int call = 0; call < calls; call++) {
          steps.get(i).run();
        }
        double time = (System.nanoTime() - start) / (double) calls;
        best[i] = batch == 0 ? time : Math.min(best[i], time);
      }
    }
    return best;
  }

  private static void print(String how, String name, int ranks, int radix, double time)
      throws Exception {
    if (MPI.COMM_WORLD.getRank() == 0) {
      System.out.printf("%s-%s-%dranks-radix%d %.0f%n", how, name, ranks, radix, time);
    }
  }

  private interface Step {
    void run() throws Exception;
  }

  /** The measured nanoseconds of each part of a hop. A transfer occupies both of its ends. */
  private static final class Hop {
    private final double encode;
    private final double decode;
    private final double combine;
    private final double transfer;

    @SuppressWarnings("unchecked") // The codec returns a copy of a T.
    <T> Hop(T value, BinaryOperator<T> operator, int calls) throws Exception {
      Codec codec = Codec.serialization();
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      codec.encode(value, out);
      byte[] bytes = out.toByteArray();
      T copy = (T) codec.decode(new ByteArrayInputStream(bytes));
      Object[] kept = {copy};
      double[] times =
          best(
              calls,
              List.of(
                  () -> codec.encode(value, new ByteArrayOutputStream()),
                  () -> kept[0] = codec.decode(new ByteArrayInputStream(bytes)),
                  () -> kept[0] = operator.apply(copy, value),
                  () -> pingPong(bytes)));
      encode = times[0];
      decode = times[1];
      combine = times[2];
      transfer = times[3] / 2;
    }

    /** When the rank has encoded its subtree's result. */
    double reduce(KnomialTree tree, int rank) {
      int[] children = tree.children(rank);
      if (children.length == 0) {
        return encode;
      }
      double time = encode + decode;
      for (int child : children) {
        time = Math.max(time, reduce(tree, child)) + transfer + decode + combine;
      }
      return time + encode;
    }

    /** How long after this rank has the bytes its whole subtree has the value. */
    double bcast(KnomialTree tree, int rank) {
      int[] children = tree.children(rank);
      double time = children.length * transfer + decode;
      for (int i = 0; i < children.length; i++) {
        time = Math.max(time, (children.length - i) * transfer + bcast(tree, children[i]));
      }
      return time;
    }

    private static void pingPong(byte[] bytes) throws Exception {
      int other = 1 - MPI.COMM_WORLD.getRank();
      if (other == 1) {
        MPI.COMM_WORLD.send(bytes, bytes.length, MPI.BYTE, other, 0);
      }
      MPI.COMM_WORLD.recv(bytes, bytes.length, MPI.BYTE, other, 0);
      if (other == 0) {
        MPI.COMM_WORLD.send(bytes, bytes.length, MPI.BYTE, other, 0);
      }
    }
  }
}
