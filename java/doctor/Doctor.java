package mpi.internal.doctor;

import java.util.Objects;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.PinningReport;
import mpi.internal.bridge.Pinning;
import mpi.internal.loader.Loader;

/** Says what Cartwheel finds on this machine and, under a launcher, checks the job's network. */
public final class Doctor {
  private Doctor() {}

  /** Returns if all is well, and otherwise says what to do and exits with 1. */
  public static void main(String[] args) {
    try {
      examine();
    } catch (UnsatisfiedLinkError | MPIException | IllegalArgumentException e) {
      System.err.println(problem(String.valueOf(e.getMessage())));
      System.exit(1);
    }
  }

  /** One string, so that the reports of several ranks do not mix. */
  static String problem(String what) {
    return title() + " on JDK " + jdk() + " found a problem.\n" + what;
  }

  private static void examine() throws MPIException {
    Loader.load();
    Watchdog.during("MPI's start-up", () -> MPI.Init(new String[0]));
    Intracomm world = MPI.COMM_WORLD;
    boolean speaks = world.getRank() == 0;
    Object launcher = Loader.launcher();
    if (speaks) {
      System.out.println(title());
      show("launcher", launcher == null ? "none found" : launcher);
      show("MPI", Loader.library());
      show("JDK", jdk());
      show("collector", Pinning.collector());
      show("arrays", PinningReport.describe());
    }
    boolean alone = launcher == null && world.getSize() == 1;
    if (!alone) {
      examineJob(world, speaks);
    }
    Watchdog.during("MPI's shutdown", MPI::Finalize);
    if (speaks) {
      System.out.println("All is well." + (alone ? " To check a job: add -np 2" : ""));
    }
  }

  private static void examineJob(Intracomm world, boolean speaks) throws MPIException {
    Watchdog.during("the message around the ring", () -> Traffic.ring(world));
    Watchdog.during(
        "the measurements",
        () -> {
          Hosts hosts = Hosts.gather(world, Loader.library() + ", JDK " + Runtime.version());
          if (speaks) {
            hosts.lines().forEach(line -> show("host", line));
            show("ring", "a message passed intact through " + Hosts.count(world.getSize()));
          }
          for (int peer : hosts.peersOfFirstRank()) {
            String speed = Traffic.measure(world, peer);
            if (speaks) {
              show("0 to " + peer, speed + ", " + hosts.relation(peer));
            }
          }
        });
  }

  private static void show(String label, Object value) {
    System.out.printf("  %-10s %s%n", label, value);
  }

  private static String title() {
    String version = Doctor.class.getPackage().getImplementationVersion();
    return ("Cartwheel " + Objects.toString(version, "")).strip();
  }

  private static String jdk() {
    return Runtime.version() + " (" + System.getProperty("java.home") + ")";
  }
}
