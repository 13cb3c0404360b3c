package cartwheel.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.loader.Loader;

/** The programs that the launcher's tests start. */
final class Ranks {
  static final int LINES = 500;

  private Ranks() {}

  /** Says what it was started with. */
  public static final class Echo {
    public static void main(String[] args) throws IOException, MPIException {
      MPI.Init(args);
      System.out.println("arguments " + List.of(args));
      System.out.println("properties " + System.getProperty("a") + ", " + System.getProperty("b"));
      System.out.println("variable " + System.getenv("GREETING"));
      System.out.println("folder " + Path.of("").toAbsolutePath());
      System.out.println("heap " + (Runtime.getRuntime().maxMemory() >> 20));
      System.err.println("input " + System.in.readAllBytes().length);
      MPI.Finalize();
    }
  }

  /** Prints long lines of its rank's digit, in pieces. */
  public static final class Chatter {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      String digit = String.valueOf(MPI.COMM_WORLD.getRank());
      for (int line = 0; line < LINES; line++) {
        System.out.print(digit.repeat(line * 20));
        System.out.print(digit);
        if (line % 50 == 0 && !digit.equals("0")) {
          LockSupport.parkNanos(1_000_000);
        }
        System.out.println();
      }
      MPI.Finalize();
    }
  }

  public static final class Prompt {
    public static void main(String[] args) throws IOException {
      System.out.print("name? ");
      System.out.println("hello " + new String(System.in.readNBytes(3), UTF_8));
    }
  }

  /** Rank 1 exits with status 3, before or after {@code Init}, while the other waits for it. */
  public static final class Quitter {
    public static void main(String[] args) throws MPIException {
      String rank = System.getenv().getOrDefault("OMPI_COMM_WORLD_RANK", System.getenv("PMI_RANK"));
      if (args[0].equals("after") || !rank.equals("1")) {
        MPI.Init(args);
      }
      if (rank.equals("1")) {
        Runtime.getRuntime().halt(3);
      }
      MPI.COMM_WORLD.barrier();
    }
  }

  public static final class Endless {
    public static void main(String[] args) throws IOException, MPIException {
      MPI.Init(args);
      try (SocketChannel own = SocketChannel.open().bind(new InetSocketAddress(0))) {
        InetSocketAddress address = (InetSocketAddress) own.getLocalAddress();
        System.out.println(
            "own socket is bound as asked: " + address.getAddress().isAnyLocalAddress());
      }
      MPI.COMM_WORLD.barrier();
      System.out.println("rank " + MPI.COMM_WORLD.getRank() + " runs");
      while (true) {
        MPI.COMM_WORLD.barrier();
        LockSupport.parkNanos(20_000_000);
      }
    }
  }

  public static final class Barriers {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      for (int i = 0; i < 10_000; i++) {
        MPI.COMM_WORLD.barrier();
      }
      MPI.Finalize();
    }
  }

  public static final class Library {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      System.out.println(
          MPI.COMM_WORLD.getSize() + " ranks on " + Loader.library() + List.of(args));
      MPI.Finalize();
    }
  }

  /** Opens a port, and spawns a copy of itself that names it. */
  public static final class Spawner {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      Intercomm other = Intercomm.getParent();
      if (other.isNull()) {
        Intracomm.closePort(Intracomm.openPort());
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String[] child = {"-cp", System.getProperty("java.class.path"), Spawner.class.getName()};
        other = MPI.COMM_WORLD.spawn(java, child, 1, MPI.INFO_NULL, 0, null);
      }
      other.barrier();
      System.out.println("met " + other.getRemoteSize());
      other.disconnect();
      MPI.Finalize();
    }
  }
}
