package mpi.launch;

import java.util.List;
import mpi.launch.internal.Command;

/**
 * Runs a Java program as an MPI job. This is the main class of the jar, and an IDE or a build tool
 * can run it too: the ranks get this JVM's class path and options.
 *
 * <pre>java -jar mpi-bundled.jar -np 4 -cp classes Main arg1 arg2</pre>
 */
public final class Launcher {
  private Launcher() {}

  /** Runs the job, and exits with its status. The argument {@code --help} lists the options. */
  public static void main(String[] args) {
    new Command().main(List.of(args));
  }
}
