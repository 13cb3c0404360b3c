package mpi.launch.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The shell script that starts a rank's JVM. The MPI's launcher sees none of the user's words, so
 * it cannot take a lone colon or an option among them for its own.
 */
final class RankScript {
  /** The percentage of a host's memory that its ranks' heaps may take together. */
  private static final int HEAP_PERCENTAGE = 60;

  /** Linux limits one argument to 128 KiB. */
  private static final int LONGEST_ARGUMENT = 30_000;

  /** The names are unusual, because the JVM inherits any that the user happens to export. */
  private static final String PREAMBLE =
      "cw_rank=${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-${PMIX_RANK:-${SLURM_PROCID:-0}}}}\n"
          + "cw_size=${OMPI_COMM_WORLD_SIZE:-${PMI_SIZE:-${SLURM_STEP_NUM_TASKS:-1}}}\n"
          + "cw_here=${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-}}\n"
          + "cw_options=\n";

  /** The JVM applies the first percentage to much memory and the second to little. */
  private static final String HEAP_SHARE =
      "case $JAVA_TOOL_OPTIONS$JDK_JAVA_OPTIONS in *RAMPercentage*) cw_here= ;; esac\n"
          + "if [ -n \"$cw_here\" ]; then\n"
          + ("  cw_share=$((" + HEAP_PERCENTAGE + "000 / cw_here))\n")
          + "  cw_fraction=$((1000 + cw_share % 1000))\n"
          + "  cw_share=$((cw_share / 1000)).${cw_fraction#1}\n"
          + "  cw_options=\"-XX:MaxRAMPercentage=$cw_share -XX:MinRAMPercentage=$cw_share\"\n"
          + "fi\n";

  private RankScript() {}

  /** A script that needs no file of the job's, and whose process becomes the JVM. */
  static String inPlace(Plan plan) {
    return preambleElsewhere(plan) + "exec " + javaElsewhere(plan) + "\n";
  }

  /**
   * The same, but it passes on the JVM's output in whole lines, and labels them. Open MPI 4's own
   * labels would lose output when lines are short.
   */
  static String filtered(Plan plan) {
    String label = Relay.label(plan, "$cw_rank");
    return preambleElsewhere(plan)
        + ("cw_lines() { LC_ALL=C stdbuf -oL sed \"s/^/" + label + "/\"; }\n")
        + "exec 5>&1\n"
        + ("cw_status=$({ { { " + javaElsewhere(plan) + " 2>&1 >&3 3>&- 4>&- 5>&-\n")
        + "echo $? >&4; } | cw_lines >&2; } 3>&1 | cw_lines >&5; } 4>&1)\n"
        + "exit ${cw_status:-1}\n";
  }

  private static String preambleElsewhere(Plan plan) {
    String enter = plan.directory == null ? "" : "cd " + quote(plan.directory) + " || exit\n";
    // MPICH's launcher would leave the other ranks waiting for input.
    return preamble(plan) + enter + "[ $cw_rank = 0 ] || exec </dev/null\n";
  }

  private static String javaElsewhere(Plan plan) {
    return java(plan, List.of("-cp", ClassPath.join(plan.classPath)));
  }

  /**
   * A script for the launcher's own host. It prints into the job's files, and notes there if the
   * JVM fails. The shell stays and keeps its own outputs, because MPICH's launcher stops serving a
   * rank that has closed them.
   */
  static String local(Plan plan, Path folder) throws IOException {
    StringBuilder script = new StringBuilder(preamble(plan));
    script.append("cw_folder=").append(quote(folder)).append('\n');
    // Under MPICH, Init removes this file of Cartwheel's only once all ranks have arrived.
    script.append("[ -z \"$MPI_LOCALNRANKS\" ] ||\n");
    script.append("  echo /dev/shm/cartwheel-$PPID >>\"$cw_folder/shared-memory\"\n");
    String redirections;
    if (plan.logFolder == null) {
      script.append("cw_input=/dev/null\n");
      script.append("[ $cw_rank != 0 ] || cw_input=$cw_folder/" + Pipes.INPUT + "\n");
      redirections =
          (" <\"$cw_input\" >\"$cw_folder/" + Pipes.OUTPUT + "$cw_rank\"")
              + (" 2>\"$cw_folder/" + Pipes.ERROR + "$cw_rank\"");
    } else {
      script.append("export " + Job.LOG_VARIABLE + "=" + quote(plan.logFolder) + "/$$.log\n");
      redirections = " </dev/null >\"$" + Job.LOG_VARIABLE + "\" 2>&1";
    }
    // A rank that is told to stop has not failed, and its shutdown hooks are waited for.
    script.append("cw_stopped=\ntrap cw_stopped=1 HUP INT TERM\ntrap : USR1 USR2\n");
    script.append(java(plan, classPath(plan, folder))).append(redirections).append('\n');
    return script
        + "cw_status=$?\n"
        + "[ $cw_status = 0 ] || [ -n \"$cw_stopped\" ] ||\n"
        + ("  echo $cw_rank $cw_status >>\"$cw_folder/" + Job.FAILURES + "\"\n")
        + "exit $cw_status\n";
  }

  private static List<String> classPath(Plan plan, Path folder) throws IOException {
    String classPath = ClassPath.join(plan.classPath);
    if (classPath.length() <= LONGEST_ARGUMENT) {
      return List.of("-cp", classPath);
    }
    String escaped = classPath.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    return List.of("@" + Jvm.write(folder.resolve("class-path"), "-cp \"" + escaped + "\"\n"));
  }

  private static String preamble(Plan plan) {
    StringBuilder script = new StringBuilder(PREAMBLE).append(HEAP_SHARE);
    for (Map.Entry<Integer, Integer> debugged : plan.debugPorts.entrySet()) {
      script
          .append("[ $cw_rank != " + debugged.getKey() + " ] || cw_options=\"$cw_options ")
          .append("-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:")
          .append(debugged.getValue())
          .append("\"\n");
    }
    return script.toString();
  }

  private static String java(Plan plan, List<String> classPath) {
    return quote(Jvm.command())
        + " $cw_options"
        + quoteAll(Jvm.nativeAccess())
        + quoteAll(plan.jvmOptions)
        + quoteAll(classPath)
        + quoteAll(List.of(plan.program))
        + (plan.passesRankAndSize ? " $cw_rank $cw_size" : "")
        + quoteAll(plan.arguments);
  }

  private static String quoteAll(List<String> words) {
    StringBuilder text = new StringBuilder();
    for (String word : words) {
      text.append(' ').append(quote(word));
    }
    return text.toString();
  }

  private static String quote(Object word) {
    return "'" + word.toString().replace("'", "'\\''") + "'";
  }
}
