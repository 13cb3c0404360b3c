package cartwheel.grid;

import cartwheel.testing.Launch;
import java.util.stream.Stream;

/** The other programs that the tests of checkpoints run. */
final class Tools {
  private Tools() {}

  /** Runs a script in a Python that has NumPy. */
  static Launch.Result python(String... scriptAndArguments) {
    String python =
        Stream.of("python3", "/usr/bin/python3")
            .filter(name -> Launch.command("env", name, "-c", "import numpy").run().exitCode() == 0)
            .findFirst()
            .orElseThrow(() -> new AssertionError("this test needs python3 with NumPy"));
    return Launch.command(python, scriptAndArguments).run().assertSuccess();
  }

  /** Limits the files of this process. */
  static void limitFileSize(String bytes) {
    String self = "--pid=" + ProcessHandle.current().pid();
    Launch.command("prlimit", self, "--fsize=" + bytes + ":").run().assertSuccess();
  }
}
