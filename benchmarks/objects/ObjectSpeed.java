import java.io.Serializable;
import java.util.Arrays;
import java.util.Locale;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.objects.ObjectComm;

/**
 * Times a value that holds a large array against the bare array, on two ranks and in turns. The
 * target is twice the bare array's time. A received value has a new array, so the bare one is timed
 * both into an array that is used again and into a new one.
 */
public final class ObjectSpeed {
  private static final int ROUNDS = 9;
  private static final long BYTES_IN_ROUND = 64 << 20;

  private final Intracomm world = MPI.COMM_WORLD;
  private final ObjectComm objects;
  private final int rank;
  private final int other;
  private final double[] own;
  private double[] received;

  private ObjectSpeed(ObjectComm objects, int bytes) {
    this.objects = objects;
    rank = objects.getRank();
    other = 1 - rank;
    own = new double[bytes / Double.BYTES];
    received = new double[own.length];
    Arrays.fill(own, rank);
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      if (objects.getRank() == 0) {
        System.out.println("case        KiB    bare us  new array us  object us  to bare  to new");
      }
      // The first pass only warms up.
      for (int kibibytes : new int[] {-32, 64, 1024, 16_384, 65_536}) {
        ObjectSpeed speed = new ObjectSpeed(objects, Math.abs(kibibytes) << 10);
        speed.compare("send", kibibytes, speed::sendBare, speed::sendObject);
        speed.compare("iSend", kibibytes, speed::iSendBare, speed::iSendObject);
        speed.compare("bcast", kibibytes, speed::bcastBare, speed::bcastObject);
      }
    }
    MPI.Finalize();
  }

  private void sendBare(int sender) throws MPIException {
    if (rank == sender) {
      world.send(own, own.length, MPI.DOUBLE, other, 0);
    } else {
      world.recv(received, own.length, MPI.DOUBLE, other, 0);
    }
  }

  private void sendObject(int sender) throws MPIException {
    if (rank == sender) {
      objects.send(new Field("field", own), other, 0);
    } else {
      received = objects.<Field>recv(other, 0).cells;
    }
  }

  private void iSendBare(int sender) throws MPIException {
    if (rank == sender) {
      world.iSend(own, own.length, MPI.DOUBLE, other, 0).waitFor();
    } else {
      world.iRecv(received, own.length, MPI.DOUBLE, other, 0).waitFor();
    }
  }

  private void iSendObject(int sender) throws MPIException {
    if (rank == sender) {
      objects.iSend(new Field("field", own), other, 0).waitFor();
    } else {
      received = objects.<Field>iRecv(other, 0).waitFor().cells;
    }
  }

  private void bcastBare(int sender) throws MPIException {
    world.bcast(rank == sender ? own : received, own.length, MPI.DOUBLE, sender);
  }

  private void bcastObject(int sender) throws MPIException {
    Field field = objects.bcast(new Field("field", own), sender);
    received = rank == sender ? received : field.cells;
  }

  private void compare(String name, int kibibytes, Move bare, Move object) throws MPIException {
    Move intoNew =
        sender -> {
          received = rank == sender ? received : new double[own.length];
          bare.from(sender);
        };
    Move[] moves = {bare, intoNew, object};
    double[][] times = new double[moves.length][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < moves.length; i++) {
        times[i][round] = microsForOne(moves[i]);
      }
    }
    double[] medians =
        Arrays.stream(times)
            .mapToDouble(all -> Arrays.stream(all).sorted().toArray()[ROUNDS / 2])
            .toArray();
    if (rank == 0 && kibibytes > 0) {
      System.out.printf(
          Locale.ROOT,
          "%-8s %6d %10.1f %13.1f %10.1f %8.2f %7.2f%n",
          name,
          kibibytes,
          medians[0],
          medians[1],
          medians[2],
          medians[2] / medians[0],
          medians[2] / medians[1]);
    }
  }

  private double microsForOne(Move move) throws MPIException {
    long trips = Math.max(1, BYTES_IN_ROUND / Double.BYTES / own.length / 2);
    received[own.length - 1] = -1;
    world.barrier();
    long start = System.nanoTime();
    for (long trip = 0; trip < trips; trip++) {
      move.from(0);
      move.from(1);
    }
    double micros = (System.nanoTime() - start) / 1e3 / (2 * trips);
    if (received[own.length - 1] != other) {
      throw new AssertionError("the array has not arrived");
    }
    return micros;
  }

  private interface Move {
    void from(int sender) throws MPIException;
  }

  private static final class Field implements Serializable {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("UnusedVariable") // It only has to travel.
    final String name;

    final double[] cells;

    Field(String name, double[] cells) {
      this.name = name;
      this.cells = cells;
    }
  }
}
