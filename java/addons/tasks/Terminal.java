package mpi.tasks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the terminal on which this rank's standard error ends up. A rank only has a pipe, so this
 * follows that to the launcher which reads it, and on from there.
 */
final class Terminal {
  private static final Pattern DEVICE = Pattern.compile("/dev/(pts/|tty)\\d*");

  /** Any other reader may keep what it reads. Cartwheel's own launcher is a JVM. */
  private static final Pattern LAUNCHER =
      Pattern.compile("(mpirun|mpiexec|orte|prte|hydra_|java\\b).*", Pattern.DOTALL);

  private Terminal() {}

  static Optional<Path> find() {
    ProcessHandle process = ProcessHandle.current();
    String target = target(folderOf(process).resolve("fd/2"));
    while (!DEVICE.matcher(target).matches()) {
      Optional<ProcessHandle> parent = process.parent();
      if (target.isEmpty() || parent.isEmpty()) {
        return Optional.empty();
      }
      process = parent.get();
      if (passesOn(folderOf(process), target)) {
        target = target(folderOf(process).resolve("fd/2"));
      }
    }
    return Optional.of(Path.of(target));
  }

  private static Path folderOf(ProcessHandle process) {
    return Path.of("/proc", String.valueOf(process.pid()));
  }

  private static boolean passesOn(Path process, String pipe) {
    try (Stream<Path> files = Files.list(process.resolve("fd"))) {
      return LAUNCHER.matcher(Files.readString(process.resolve("comm"))).matches()
          && files.anyMatch(file -> target(file).equals(pipe));
    } catch (IOException | UncheckedIOException notOurs) {
      return false;
    }
  }

  private static String target(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException closed) {
      return "";
    }
  }
}
