package cartwheel.windows;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.stream.IntStream;
import mpi.Group;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Win;

/** A window of bytes in any flavor, in which each rank targets the next. */
final class Ring implements AutoCloseable {
  final Win win;
  final ByteBuffer memory;
  final Intracomm comm;
  final int rank;
  final int next;
  final int previous;
  private final Flavor flavor;
  private final long[] starts;

  interface Test {
    void run(Ring ring) throws Exception;
  }

  interface Step {
    void run() throws Exception;
  }

  Ring(Flavor flavor, Intracomm comm, int bytes) throws MPIException {
    this.flavor = flavor;
    this.comm = comm;
    rank = comm.getRank();
    next = (rank + 1) % comm.getSize();
    previous = (rank + comm.getSize() - 1) % comm.getSize();
    starts = new long[comm.getSize()];
    if (flavor == Flavor.CREATED) {
      memory = MPI.newByteBuffer(bytes);
      win = new Win(memory, bytes, 1, MPI.INFO_NULL, comm);
    } else if (flavor == Flavor.DYNAMIC) {
      memory = MPI.newByteBuffer(bytes);
      win = new Win(MPI.INFO_NULL, comm);
      win.attach(memory, bytes);
      starts[rank] = win.getAddress(memory);
      comm.allGather(starts, 1, MPI.LONG);
    } else {
      int kind = flavor == Flavor.SHARED ? Win.FLAVOR_SHARED : Win.FLAVOR_PRIVATE;
      win = new Win(bytes, 1, MPI.INFO_NULL, comm, null, kind);
      memory = win.getBuffer();
    }
  }

  /** Runs a test in every flavor, on all ranks together and on each alone. */
  static void each(int bytes, Test test) throws Exception {
    for (Intracomm comm : new Intracomm[] {MPI.COMM_WORLD, MPI.COMM_SELF}) {
      for (Flavor flavor : Flavor.values()) {
        Ring ring = new Ring(flavor, comm, bytes);
        try {
          test.run(ring);
        } catch (AssertionError | MPIException e) {
          throw new AssertionError(ring.win + ": " + e.getMessage(), e);
        }
        ring.close();
      }
    }
  }

  /** Whether Open MPI refuses the logical operations here; see {@link JobTest}. */
  boolean hasOpenMpisFaults() throws MPIException {
    boolean isOwnMemory = flavor == Flavor.CREATED || isDynamic();
    return isOwnMemory && next != rank && MPI.getLibVersion().contains("Open MPI");
  }

  boolean isDynamic() {
    return flavor == Flavor.DYNAMIC;
  }

  /** The displacement of a byte of the next rank's memory. */
  long at(int offset) {
    return at(next, offset);
  }

  long at(int target, int offset) {
    return starts[target] + offset;
  }

  Group only(int member) throws MPIException {
    try (Group all = win.getGroup()) {
      return all.incl(new int[] {member});
    }
  }

  void fenced(Step step) throws Exception {
    win.fence(0);
    step.run();
    win.fence(0);
  }

  /** Afterwards every rank's operations show in its target's memory. */
  void locked(Step step) throws Exception {
    comm.barrier();
    win.lockAll(0);
    step.run();
    win.flushAll();
    comm.barrier();
    win.sync();
    win.unlockAll();
  }

  void fill(int... values) {
    memory.asIntBuffer().put(values);
  }

  int[] ints(int count) {
    return IntStream.range(0, count).map(i -> memory.getInt(4 * i)).toArray();
  }

  static IntBuffer direct(int... values) {
    return MPI.newIntBuffer(values.length).put(values);
  }

  static int[] contents(IntBuffer buffer) {
    return IntStream.range(0, buffer.capacity()).map(buffer::get).toArray();
  }

  @Override
  public void close() throws MPIException {
    win.close();
  }
}
