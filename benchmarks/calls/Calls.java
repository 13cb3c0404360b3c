import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;

import java.nio.Buffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Timer;
import mpi.CartComm;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;

/** The calls of the drop-in API, by their names in cases.txt; calls.c is the twin. */
public final class Calls {
  /** Keeps the results in use. */
  static long sink;

  /** In a field, because a timer that is collected ends its thread. */
  private static Timer secondThread;

  private static CartComm grid;
  private static CartComm ring;

  private Calls() {}

  public static void main(String[] args) throws Exception {
    Worker.serve(args, Calls::run);
  }

  static void run(String call, String memory, int bytes, Step.Meter meter) throws Exception {
    if (grid == null) {
      grid = COMM_WORLD.createCart(new int[] {2, 1, 1}, new boolean[] {true, false, true}, false);
      ring = COMM_WORLD.createCart(new int[] {2}, new boolean[] {true}, false);
    }
    if (memory.equals("threads") && secondThread == null) {
      secondThread = new Timer(true);
    }
    Buffers buffers = new Buffers(memory.equals("direct"), bytes / Double.BYTES);
    Messages messages = new Messages(buffers);
    Map<String, Step> steps = messages.steps();
    steps.putAll(new Collectives(COMM_WORLD, ring, buffers.in, buffers.out, buffers.count).steps);
    int[] at = {1, 0, 0};
    steps.put("shift", () -> sink += grid.shift(0, 1).getRankDest());
    steps.put("getCoords", () -> sink += grid.getCoords(1)[0]);
    steps.put("getRank", () -> sink += grid.getRank(at));
    steps.put("getTopo", () -> sink += grid.getTopo().getDim(0));

    if (steps.containsKey(call)) {
      meter.measure(steps.get(call));
    } else if (call.equals("waitAll64")) {
      meter.measure(messages.stream(64, false));
    } else if (call.equals("waitAny1000")) {
      meter.measure(messages.stream(1000, true));
    } else if (call.equals("persistent")) {
      messages.persistent(meter);
    } else if (call.equals("column")) {
      messages.column(meter);
    } else if (call.contains("At")) {
      file(call, buffers.in, buffers.out, buffers.count, meter);
    } else {
      oneSided(call, buffers, meter);
    }
  }

  private static void file(String call, Object in, Object out, int count, Step.Meter meter)
      throws Exception {
    long at = (long) Double.BYTES * count * COMM_WORLD.getRank();
    int mode = MPI.MODE_CREATE | MPI.MODE_RDWR | MPI.MODE_DELETE_ON_CLOSE;
    try (File file = new File(COMM_WORLD, System.getenv("BENCH_FILE"), mode)) {
      file.writeAt(at, in, count, DOUBLE);
      Map<String, Step> steps = new HashMap<>();
      steps.put("writeAt", () -> file.writeAt(at, in, count, DOUBLE));
      steps.put("readAt", () -> file.readAt(at, out, count, DOUBLE));
      steps.put("writeAtAll", () -> file.writeAtAll(at, in, count, DOUBLE));
      steps.put("readAtAll", () -> file.readAtAll(at, out, count, DOUBLE));
      steps.put("iWriteAt", () -> file.iWriteAt(at, in, count, DOUBLE).waitFor());
      steps.put("iReadAt", () -> file.iReadAt(at, out, count, DOUBLE).waitFor());
      meter.measure(Objects.requireNonNull(steps.get(call), "no such call"));
    }
  }

  private static void oneSided(String call, Buffers buffers, Step.Meter meter) throws Exception {
    int size = Math.max(8, buffers.count);
    Buffer kind = MPI.newDoubleBuffer(0);
    try (Win win = new Win(size, 1, MPI.INFO_NULL, COMM_WORLD, kind, Win.FLAVOR_PRIVATE)) {
      Step step = oneSidedStep(call, win, buffers.in, buffers.out, buffers.count);
      if (call.equals("putFence")) {
        win.fence(0);
        meter.measure(step);
        win.fence(MPI.MODE_NOSUCCEED);
      } else {
        win.lockAll(0);
        meter.measure(step);
        win.unlockAll();
      }
    }
  }

  private static Step oneSidedStep(String call, Win win, Object in, Object out, int count)
      throws MPIException {
    int other = 1 - COMM_WORLD.getRank();
    switch (call) {
      case "rPut":
        return () -> win.rPut(in, count, DOUBLE, other, 0, count, DOUBLE).waitFor();
      case "rGet":
        return () -> win.rGet(out, count, DOUBLE, other, 0, count, DOUBLE).waitFor();
      case "putFence":
        return () -> {
          win.put((Buffer) in, count, DOUBLE, other, 0, count, DOUBLE);
          win.fence(0);
        };
      case "put":
        return () -> {
          win.put((Buffer) in, count, DOUBLE, other, 0, count, DOUBLE);
          win.flush(other);
        };
      case "get":
        return () -> {
          win.get((Buffer) out, count, DOUBLE, other, 0, count, DOUBLE);
          win.flush(other);
        };
      case "accumulate":
        return () -> {
          win.accumulate((Buffer) in, count, DOUBLE, other, 0, count, DOUBLE, MPI.SUM);
          win.flush(other);
        };
      case "fetchAndOp":
        return () -> {
          win.fetchAndOp((Buffer) in, (Buffer) out, DOUBLE, other, 0, MPI.SUM);
          win.flush(other);
        };
      case "compareAndSwap":
        Buffer[] ints = {MPI.newIntBuffer(1), MPI.newIntBuffer(1), MPI.newIntBuffer(1)};
        return () -> {
          win.compareAndSwap(ints[0], ints[1], ints[2], MPI.INT, other, 0);
          win.flush(other);
        };
      default:
        throw new IllegalArgumentException("no such call: " + call);
    }
  }
}
