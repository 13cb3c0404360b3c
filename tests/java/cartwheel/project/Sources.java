package cartwheel.project;

import cartwheel.testing.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The files of the checkout, named relative to its root. */
final class Sources {
  private Sources() {}

  static List<String> under(String suffix, String... folders) {
    List<String> names = new ArrayList<>();
    for (String folder : folders) {
      try (Stream<Path> files = Files.walk(Project.root().resolve(folder))) {
        files
            .filter(Files::isRegularFile)
            .map(file -> Project.root().relativize(file).toString())
            .filter(
                name -> name.endsWith(suffix) && !name.matches(".*/(build|target|\\.gradle)/.*"))
            .sorted()
            .forEach(names::add);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return names;
  }

  static String read(String name) {
    try {
      return Files.readString(Project.root().resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
