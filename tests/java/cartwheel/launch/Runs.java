package cartwheel.launch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Ways to start the programs of these tests, and to read what they did. */
final class Runs {
  private Runs() {}

  static Launch load(String... jvmArgs) {
    return Launch.java(Programs.Load.class).jvmArgs(jvmArgs);
  }

  /** Runs {@code inner} as the last arguments of a command. Only its words are kept. */
  static Launch wrap(Launch inner, String program, String... args) {
    List<String> words = new ArrayList<>(List.of(args));
    words.addAll(inner.commandLine());
    return Launch.command(program, words.toArray(new String[0]));
  }

  /** Runs a script in {@code folder}, in which {@code "$@"} is {@code inner}. */
  static Launch script(Path folder, String script, Launch inner) {
    return wrap(inner, "bash", "-ec", script, "bash").directory(folder);
  }

  /** The file of a family's libmpi. */
  static Path libraryOf(String family) {
    return Path.of(find("loaded .*\\((.*)\\)", load("-Dcartwheel.mpi=" + family).run()));
  }

  static String checksum(Launch.Result result) {
    return find("checksum ([0-9a-f]{16})\\b", result.assertSuccess());
  }

  /** The first group of the first match in the output. */
  static String find(String pattern, Launch.Result result) {
    Matcher found = Pattern.compile(pattern).matcher(result.output());
    assertTrue(found.find(), () -> "expected " + pattern + " from " + result);
    return found.group(1);
  }

  static void assertEmpty(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(), files.collect(Collectors.toList()));
    }
  }
}
