package mpi.internal.face;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import mpi.launch.internal.Command;
import mpi.launch.internal.Hosts;
import mpi.launch.internal.Jvm;
import mpi.launch.internal.LaunchException;
import mpi.launch.internal.Plan;
import org.jspecify.annotations.Nullable;

/**
 * The launcher with MPJ Express's command line: {@code mpjrun.sh}, and the main class of the jars.
 */
public final class Starter extends Command {
  private static final String MULTICORE = "smpdev";
  private static final List<String> DEVICES =
      List.of("multicore", MULTICORE, "niodev", "hybdev", "mxdev", "native");
  private static final Set<String> DAEMON_FLAGS = Set.of("-src", "-localloader");
  private static final Set<String> DAEMON_OPTIONS =
      Set.of("-dport", "-sport", "-psl", "-mpjport", "-headnodeip", "-mxboardnum");

  private final List<String> ignored = new ArrayList<>();
  private @Nullable String device;
  private @Nullable Path machines;

  private Starter() {}

  public static void main(String[] args) {
    new Starter().main(List.of(args));
  }

  @Override
  protected String usage() {
    return "usage: mpjrun.sh [OPTION...] CLASS|FILE.java|-jar FILE.jar [ARGUMENT...]\n"
        + "Runs a program as an MPI job. Its main gets the rank, the number of ranks and the\n"
        + "device before the arguments, and MPI.Init returns the rest.\n\n"
        + OPTIONS
        + "\n  -dev DEVICE          multicore for this host; niodev, hybdev, mxdev or native for"
        + "\n                       the hosts in the file \"machines\", if there is one"
        + "\n  -machinesfile FILE   another such file";
  }

  @Override
  protected void readOption(String option, Deque<String> rest, Plan plan) throws LaunchException {
    if (option.equals("-dev")) {
      String name = value(option, rest).toLowerCase(Locale.ROOT);
      if (!DEVICES.contains(name)) {
        throw new LaunchException("-dev " + name + " is none of " + String.join(", ", DEVICES));
      }
      device = name.equals("multicore") ? MULTICORE : name;
    } else if (option.equals("-machinesfile")) {
      machines = Path.of(value(option, rest));
    } else if (DAEMON_FLAGS.contains(option)) {
      boolean hasValue = "true".equals(rest.peek()) || "false".equals(rest.peek());
      ignored.add(hasValue ? option + " " + rest.remove() : option);
    } else if (DAEMON_OPTIONS.contains(option)) {
      ignored.add(option + " " + value(option, rest));
    } else if (!Jvm.isAgentOfIde(option)) {
      // An IDE puts its own options after "-jar starter.jar", and its agent serves one JVM only.
      super.readOption(option, rest, plan);
    }
  }

  @Override
  protected int runAlone() throws LaunchException {
    throw noProgram();
  }

  @Override
  protected void complete(Plan plan) throws LaunchException {
    if (plan.program.isEmpty()) {
      throw noProgram();
    }
    if (!ignored.isEmpty()) {
      System.err.println(
          "Cartwheel: no daemon is needed, so ignoring " + String.join(" ", ignored));
    }
    String chosen = device != null ? device : machines != null ? "niodev" : MULTICORE;
    Path hosts = machines != null ? machines : Path.of("machines");
    if (!chosen.equals(MULTICORE)
        && plan.hosts == null
        && (machines != null || Files.exists(hosts))) {
      plan.hosts = Hosts.ofFile(hosts);
    }
    plan.programIsJar |= plan.program.endsWith(".jar");
    if (plan.classPath.isEmpty() && System.getenv("CLASSPATH") != null) {
      super.readOption("-cp", new ArrayDeque<>(List.of(System.getenv("CLASSPATH"))), plan);
    }
    if (!plan.programIsJar) {
      plan.classPath.add(
          (plan.directory == null ? Path.of("") : plan.directory).toAbsolutePath().toString());
    }
    plan.passesRankAndSize = true;
    plan.arguments.add(0, chosen);
    plan.jvmOptions.add("-D" + Session.DEVICE + "=" + chosen);
  }

  private LaunchException noProgram() {
    return new LaunchException("name a program to run\n" + usage());
  }
}
