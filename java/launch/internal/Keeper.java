package mpi.launch.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shell that clears up after a job as soon as its input ends. That happens when this JVM closes
 * it, but also when this JVM dies by SIGKILL, which no shutdown hook would see.
 */
final class Keeper {
  /** The variable that holds the job's folder in each of the job's processes, and in no other. */
  static final String MARK = "CARTWHEEL_JOB";

  /** In a session of its own, the keeper survives a kill of the launcher's process group. */
  private static final File SETSID = new File("/usr/bin/setsid");

  /** Reads the process id of the MPI's launcher, and then its status if it has ended by itself. */
  private static final String SCRIPT =
      String.join(
          "\n",
          "trap '' HUP INT QUIT TERM PIPE",
          "folder=$1 shared=$2",
          "shift 2",
          "cd \"$folder\" && { [ $# = 0 ] || mkfifo \"$@\"; } && echo || exec >&-",
          "launcher= status=",
          "read -r launcher && read -r status",
          "members() {",
          "  grep -lszxF \"" + MARK + "=$folder\" /proc/[0-9]*/environ | cut -d / -f 3",
          "}",
          "if [ -n \"$launcher\" ] && [ -z \"$status\" ]; then",
          "  kill \"$launcher\"",
          "  polls=0",
          "  while [ $((polls += 1)) -le 100 ] && [ -n \"$(members)\" ]; do sleep 0.05; done",
          "fi",
          "polls=0",
          "while [ \"$status\" != 0 ] && [ $((polls += 1)) -le 100 ] && left=$(members) &&",
          "  [ -n \"$left\" ]; do",
          "  kill -KILL $left",
          "  sleep 0.02",
          "done",
          // The list that confine.c keeps.
          "[ ! -f \"$folder/shared-memory\" ] || while read -r file; do",
          "  [ ! -e \"$file\" ] || rm -f -- \"$file\"",
          "done <\"$folder/shared-memory\"",
          "cd / && exec rm -rf -- \"$folder\" ${shared:+\"$shared\"}");

  private final Process shell;

  /** Starts the keeper, which first makes named pipes in the folder. */
  Keeper(JobFolder folder, List<String> pipes) throws IOException {
    List<String> command = new ArrayList<>();
    if (SETSID.canExecute()) {
      command.add(SETSID.getPath());
    }
    command.addAll(List.of("/bin/sh", "-c", SCRIPT, "cartwheel-keeper", folder.path.toString()));
    command.add(folder.sharedMemory == null ? "" : folder.sharedMemory.toString());
    command.addAll(pipes);
    ProcessBuilder process = new ProcessBuilder(command).redirectError(Redirect.DISCARD);
    process.environment().clear();
    process.environment().put("PATH", "/usr/bin:/bin:" + System.getenv("PATH"));
    shell = process.start();
  }

  void awaitPipes() throws IOException {
    if (shell.getInputStream().read() < 0) {
      throw new IOException("mkfifo failed in the job's temporary folder");
    }
  }

  void watch(Process launcher) throws IOException {
    shell.getOutputStream().write((launcher.pid() + "\n").getBytes(US_ASCII));
    shell.getOutputStream().flush();
  }

  /** Stops the launcher if it still runs, and waits until nothing of the job is left. */
  void clearUp(@Nullable Process launcher) throws InterruptedException {
    try (OutputStream orders = shell.getOutputStream()) {
      if (launcher != null && !launcher.isAlive()) {
        orders.write((launcher.exitValue() + "\n").getBytes(US_ASCII));
      }
    } catch (IOException keeperIsGone) {
      if (launcher != null) {
        launcher.destroy();
      }
    }
    shell.waitFor();
  }
}
