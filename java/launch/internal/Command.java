package mpi.launch.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import mpi.internal.loader.Loader;
import mpi.internal.loader.Platform;

/**
 * The launcher's command line. Another spelling overrides the protected methods to have its own.
 */
public class Command {
  private static final int CANNOT_START = 1;
  private static final int BAD_USAGE = 2;
  static final int MOST_RANKS = 1_000_000;
  private static final int FIRST_DEBUG_PORT = 5005;
  private static final int LAST_PORT = 65_535;

  /** By name, because the health check is written in one spelling and the launcher in none. */
  private static final String HEALTH_CHECK = "mpi.internal.doctor.Doctor";

  private static final Set<String> JVM_OPTIONS_WITH_VALUE =
      Set.of(
          "-p",
          "--module-path",
          "--upgrade-module-path",
          "--add-modules",
          "--limit-modules",
          "--add-opens",
          "--add-exports",
          "--add-reads",
          "--patch-module",
          "--enable-native-access");

  private static final List<String> JVM_OPTION_PREFIXES =
      List.of(
          "-D",
          "-X",
          "-ea",
          "-da",
          "-esa",
          "-dsa",
          "-enable",
          "-disable",
          "-agent",
          "-javaagent",
          "-verbose",
          "-server",
          "-showversion",
          "--enable-",
          "--illegal-",
          "--sun-",
          "--finaliz",
          "@");

  protected static final String OPTIONS =
      "  -np N                the number of ranks; it may exceed the number of cores\n"
          + "  -cp PATH             where your classes are (default: CLASSPATH, or this folder)\n"
          + "  -Xmx2g, -Da=b, ...   options for each rank's JVM\n"
          + "  -wdir FOLDER         the ranks' working folder\n"
          + "  -label               start each line of output with its rank\n"
          + "  -debug RANK[:PORT]   that rank waits for a debugger (default port: 5005 + RANK)\n"
          + "  -hosts a:4,b:4       run on these hosts, with so many ranks on each\n"
          + "  -hostfile FILE       the same, with a host on each line\n"
          + "  -mpirun-option WORD  pass a word to the MPI's own launcher";

  public Command() {}

  /** Runs the command, and exits with its status. */
  public final void main(List<String> words) {
    System.exit(run(words));
  }

  private int run(List<String> words) {
    int statusOfFailure = BAD_USAGE;
    try {
      Plan plan = new Plan();
      if (!read(new ArrayDeque<>(words), plan)) {
        System.out.println(usage());
        return 0;
      }
      statusOfFailure = CANNOT_START;
      Platform.requireUnix();
      if (plan.program.isEmpty() && plan.ranks == 0) {
        return runAlone();
      }
      complete(plan);
      inherit(plan);
      if (plan.ranks == 0 && Loader.isUnderLauncher()) {
        Program.resolveJar(plan);
        Loader.replaceProcess(RankScript.inPlace(plan));
      }
      plan.ranks = Math.max(plan.ranks, 1);
      try (Job job = Job.start(plan)) {
        return job.runToEnd();
      }
    } catch (LaunchException | UnsatisfiedLinkError | IllegalArgumentException e) {
      System.err.println("Cartwheel: " + e.getMessage());
      if (statusOfFailure == BAD_USAGE) {
        System.err.println(usage());
      }
    } catch (IOException | InterruptedException e) {
      System.err.println("Cartwheel: cannot run the job: " + e);
    }
    return statusOfFailure;
  }

  protected String usage() {
    return "usage: java -jar mpi.jar [OPTION...] CLASS|FILE.java|-jar FILE.jar [ARGUMENT...]\n"
        + "Runs a program as an MPI job. With no program, checks the installation.\n\n"
        + OPTIONS;
  }

  /** What to do in this JVM when neither a program nor ranks are given. Returns the status. */
  protected int runAlone() throws LaunchException {
    try {
      Class.forName(HEALTH_CHECK)
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[0]);
      return 0;
    } catch (ReflectiveOperationException e) {
      throw new LaunchException("the health check failed: " + e + ", " + e.getCause(), e);
    }
  }

  /** Has the last word on a plan that has been read. */
  protected void complete(Plan plan) throws LaunchException {
    if (plan.program.isEmpty()) {
      plan.program = HEALTH_CHECK;
    }
  }

  /** Reads one option, and takes its values from {@code rest}. */
  protected void readOption(String option, Deque<String> rest, Plan plan) throws LaunchException {
    switch (option) {
      case "-np":
      case "-n":
        plan.ranks = number(option, value(option, rest), 1, MOST_RANKS);
        break;
      case "-cp":
      case "-classpath":
      case "--class-path":
        plan.classPath.addAll(ClassPath.entries(value(option, rest)));
        break;
      case "-wdir":
        plan.directory = folder(option, value(option, rest));
        break;
      case "-label":
        plan.labelsOutput = true;
        break;
      case "-debug":
        readDebug(value(option, rest), plan);
        break;
      case "-hosts":
        plan.hosts = Hosts.ofList(value(option, rest));
        break;
      case "-hostfile":
        plan.hosts = Hosts.ofFile(Path.of(value(option, rest)));
        break;
      case "-mpirun-option":
        plan.mpirunOptions.add(value(option, rest));
        break;
      default:
        readJvmOption(option, rest, plan);
    }
  }

  protected static String value(String option, Deque<String> rest) throws LaunchException {
    if (rest.isEmpty()) {
      throw new LaunchException(option + " needs a value after it");
    }
    return rest.remove();
  }

  /** Returns false if help is asked for. */
  private boolean read(Deque<String> words, Plan plan) throws LaunchException {
    while (!words.isEmpty() && plan.program.isEmpty()) {
      String word = words.remove();
      if (word.equals("--help") || word.equals("-help") || word.equals("-h")) {
        return false;
      } else if (word.equals("-jar")) {
        plan.program = value(word, words);
        plan.programIsJar = true;
      } else if (word.startsWith("--class-path=")) {
        plan.classPath.addAll(ClassPath.entries(word.substring(word.indexOf('=') + 1)));
      } else if (word.startsWith("-") || word.startsWith("@")) {
        readOption(word, words, plan);
      } else if (word.isEmpty()) {
        throw new LaunchException("the name of the program is empty");
      } else {
        plan.program = word;
      }
    }
    plan.arguments.addAll(words);
    if (plan.ranks == 0 && plan.hosts != null) {
      plan.ranks = plan.hosts.slots();
    }
    for (int rank : plan.debugPorts.keySet()) {
      if (plan.ranks > 0 && rank >= plan.ranks) {
        throw new LaunchException("-debug names rank " + rank + ", but -np is " + plan.ranks);
      }
    }
    return true;
  }

  private static void readJvmOption(String option, Deque<String> rest, Plan plan)
      throws LaunchException {
    if (JVM_OPTIONS_WITH_VALUE.contains(option)) {
      plan.jvmOptions.addAll(List.of(option, value(option, rest)));
      return;
    }
    int equals = option.indexOf('=');
    boolean known = equals > 0 && JVM_OPTIONS_WITH_VALUE.contains(option.substring(0, equals));
    for (String prefix : JVM_OPTION_PREFIXES) {
      known |= option.startsWith(prefix);
    }
    if (!known) {
      throw new LaunchException("there is no option " + option);
    }
    plan.jvmOptions.add(option);
    // The launcher reads settings too, such as which MPI to use.
    if (option.startsWith("-Dcartwheel.") && equals > 0) {
      System.setProperty(option.substring(2, equals), option.substring(equals + 1));
    }
  }

  private static void readDebug(String value, Plan plan) throws LaunchException {
    int colon = value.indexOf(':');
    int rank = number("-debug", colon < 0 ? value : value.substring(0, colon), 0, MOST_RANKS);
    String port = colon < 0 ? String.valueOf(FIRST_DEBUG_PORT + rank) : value.substring(colon + 1);
    plan.debugPorts.put(rank, number("the port of -debug", port, 0, LAST_PORT));
  }

  /** Gives the ranks what this JVM was started with, which is all that an IDE lets one set. */
  private static void inherit(Plan plan) {
    if (plan.classPath.isEmpty() && !plan.programIsJar) {
      String variable = System.getenv("CLASSPATH");
      plan.classPath.addAll(ClassPath.entries(variable == null ? "." : variable));
    }
    plan.classPath.addAll(0, ClassPath.ofThisJvm());
    plan.jvmOptions.addAll(0, Jvm.optionsToInherit());
  }

  static int number(String name, String text, int least, int most) throws LaunchException {
    String problem = name + " needs a number from " + least + " to " + most + ", not \"" + text;
    try {
      int value = Integer.parseInt(text);
      if (value >= least && value <= most) {
        return value;
      }
    } catch (NumberFormatException e) {
      throw new LaunchException(problem + '"', e);
    }
    throw new LaunchException(problem + '"');
  }

  private static Path folder(String option, String name) throws LaunchException {
    if (!new File(name).isDirectory()) {
      throw new LaunchException(option + ": there is no folder " + name);
    }
    return Path.of(name).toAbsolutePath();
  }
}
