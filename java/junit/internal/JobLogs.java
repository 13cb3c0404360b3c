package mpi.junit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A private temporary folder with what a job's launcher and each of its ranks print. */
final class JobLogs {
  final Path folder = Files.createTempDirectory("mpi-junit");

  JobLogs() throws IOException {}

  String launcherOutput() throws IOException {
    return read(folder.resolve(mpi.launch.internal.Job.LAUNCHER_LOG));
  }

  /** What the ranks and then the launcher printed, with equal outputs shown once. */
  String allOutput() throws IOException {
    List<String> outputs = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.sorted().collect(Collectors.toList())) {
        outputs.add(read(file));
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
