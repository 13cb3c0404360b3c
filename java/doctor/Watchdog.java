package mpi.internal.doctor;

import java.util.concurrent.TimeUnit;
import mpi.MPIException;
import mpi.internal.Step;
import mpi.internal.loader.Settings;

/** Turns a hang, which is how a blocked network shows, into advice. */
final class Watchdog {
  private static final String SETTING = "doctor.timeout";

  private Watchdog() {}

  /** The watching thread ends with the step, since a live thread changes how arrays are passed. */
  static void during(String name, Step<MPIException> step) throws MPIException {
    long seconds = Settings.number(SETTING, 60);
    Thread watcher = new Thread(() -> watch(name, seconds), "cartwheel-watchdog");
    if (seconds > 0) {
      watcher.start();
    }
    try {
      step.run();
    } finally {
      watcher.interrupt();
      try {
        watcher.join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void watch(String name, long seconds) {
    try {
      TimeUnit.SECONDS.sleep(seconds);
    } catch (InterruptedException stepEnded) {
      return;
    }
    System.err.println(
        Doctor.problem(
            "A rank waited "
                + seconds
                + " s for "
                + name
                + ". Check that every rank runs, that no firewall stands between the hosts, and"
                + " that MPI uses a network they share (Open MPI: --mca btl_tcp_if_include eth0;"
                + " MPICH: -iface eth0). To wait longer, set "
                + Settings.spell(SETTING)
                + "."));
    Runtime.getRuntime().halt(1);
  }
}
