import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import mpi.MPI;

/** The doubles that a case sends from and receives into. */
final class Buffers {
  /** Large buffers take longer to make than to send. */
  private static final Map<String, Object> MADE = new HashMap<>();

  final boolean direct;
  final int count;
  final Object in;
  final Object out;

  Buffers(boolean direct, int count) {
    this.direct = direct;
    this.count = count;
    // A collective needs an element for each rank.
    in = MADE.computeIfAbsent("in" + direct + count, key -> make(Math.max(2, count)));
    out = MADE.computeIfAbsent("out" + direct + count, key -> make(Math.max(2, count)));
  }

  /** Another buffer of the same kind. */
  Object make(int length) {
    double[] ones = new double[length];
    Arrays.fill(ones, 1);
    return direct ? MPI.newDoubleBuffer(length).put(ones).clear() : ones;
  }
}
