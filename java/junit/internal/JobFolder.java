package mpi.junit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A private temporary folder with the files that start a job, and the job's output. */
final class JobFolder {
  /** The shell stays, because MPICH's launcher stops serving ranks whose output has closed. */
  private static final String RANK_SCRIPT =
      "log=${0%/*}/$$.log\n"
          + "\"$1\" \"@${0%/*}/arguments\" \"$log\" >\"$log\" 2>&1\n"
          + "status=$?\n"
          + "[ $status = 0 ] || echo \"The JVM exited with status $status.\" >>\"$log\"\n"
          + "exit $status\n";

  /** A test gets its ranks whatever the host, and a killed job goes at once. */
  private static final Map<String, String> DEFAULT_ENVIRONMENT =
      Map.of(
          "OMPI_MCA_rmaps_base_oversubscribe", "1",
          "PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe",
          "OMPI_ALLOW_RUN_AS_ROOT", "1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
          "OMPI_MCA_odls_base_sigkill_timeout", "0");

  private final Path folder = Files.createTempDirectory("mpi-junit");

  JobFolder() throws IOException {}

  /** Starts the launcher, with each rank's output going to a file of its own. */
  ProcessTree launch(JobSpec spec, List<String> mainArgs) throws IOException {
    List<String> arguments = new ArrayList<>(spec.jvmArgs);
    arguments.add("mpi.junit.internal.RankMain");
    arguments.addAll(mainArgs);
    // In a file, the secret stays out of the process list and no launcher requotes anything.
    Files.write(
        folder.resolve("arguments"),
        arguments.stream().map(JobFolder::quote).collect(Collectors.toList()),
        Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8")));
    Path script = Files.writeString(folder.resolve("rank.sh"), RANK_SCRIPT);

    List<String> command = new ArrayList<>(spec.launcher);
    command.addAll(
        List.of("-n", String.valueOf(spec.ranks), "/bin/sh", script.toString(), JobSpec.java()));
    ProcessBuilder launcher = new ProcessBuilder(command);
    DEFAULT_ENVIRONMENT.forEach(launcher.environment()::putIfAbsent);
    try {
      return ProcessTree.start(launcher, folder.resolve("launcher.log"));
    } catch (IOException missing) {
      throw new IOException(
          "cannot run '"
              + spec.launcher.get(0)
              + "': put mpirun on the PATH, or set cartwheel.junit.launcher",
          missing);
    }
  }

  private static String quote(String argument) {
    return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }

  String launcherOutput() throws IOException {
    return read(folder.resolve("launcher.log"));
  }

  /** What the ranks and then the launcher printed, with equal outputs shown once. */
  String allOutput() throws IOException {
    List<String> outputs = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().collect(Collectors.toList())) {
        if (file.toString().endsWith(".log")) {
          outputs.add(read(file));
        }
      }
    }
    return outputs.stream().distinct().collect(Collectors.joining());
  }

  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), UTF_8);
  }

  void delete() {
    File[] files = folder.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      file.delete();
    }
    folder.toFile().delete();
  }
}
