package cartwheel.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MpjApiTest {
  private static Api api() throws IOException, ClassNotFoundException {
    return new Api(Project.root().resolve("build/libs/mpj.jar"));
  }

  private static List<String> listing() throws IOException {
    return Files.readAllLines(Project.root().resolve("tests/api/mpj-api.txt"));
  }

  private static Set<String> classesOf(List<String> lines) {
    return Api.entries(lines).stream()
        .filter(line -> !line.startsWith(" "))
        .map(line -> line.replaceFirst(".*(?:class|interface|enum) (\\S+).*", "$1"))
        .filter(name -> !name.matches("[a-z]+\\..*"))
        .collect(Collectors.toSet());
  }

  @Test
  void allOfMpiJavaIsThere() throws Exception {
    assertEquals(220, Api.entries(listing()).size());
    assertEquals("", String.join("\n", api().missing(listing())));
  }

  /** Programs import mpi.* beside java.io.* and java.util.*, where a further class could clash. */
  @Test
  void packageHasNoOtherPublicClass() throws Exception {
    assertEquals(classesOf(listing()), classesOf(api().list()));
  }

  @Test
  void noInternalTypeShows() throws Exception {
    assertFalse(String.join("\n", api().list()).contains("internal."));
  }
}
