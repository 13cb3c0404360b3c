package cartwheel.project;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("project")
class ApiTest {
  private static final Path OPEN_MPI = Project.root().resolve("tests/api/mpi-api.txt");
  private static final Path RECORD = Project.root().resolve("tests/api/public-api.txt");

  private static Api api() throws IOException, ClassNotFoundException {
    return new Api(Project.jar(), Project.jar().resolveSibling("mpi-junit.jar"));
  }

  /** Records the API as it is now. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    List<String> lines = new ArrayList<>();
    lines.add(
        "// The public API, as `scripts/gradle recordApi` writes it. Nothing here may go or"
            + " change.");
    lines.add(
        "// Types are erased; java.lang, java.nio and mpi are implied; \"new\" is a constructor.");
    lines.addAll(api().list());
    Files.write(RECORD, lines);
  }

  @Test
  void allOfOpenMpisBindingsIsThere() throws Exception {
    List<String> listing = Files.readAllLines(OPEN_MPI);
    assertEquals(764, Api.entries(listing).size());
    assertEquals("", String.join("\n", api().missing(listing)));
  }

  @Test
  void nothingRecordedHasGoneOrChanged() throws Exception {
    assertEquals("", String.join("\n", api().missing(Files.readAllLines(RECORD))));
  }

  @Test
  void noInternalTypeShows() throws Exception {
    assertEquals(
        List.of(),
        api().list().stream()
            .filter(line -> line.contains("internal."))
            .collect(Collectors.toList()));
  }

  @Test
  void goneAndChangedMembersAreNoticed() throws Exception {
    List<String> changed =
        List.of(
            "  public long getDim(int i)",
            "  public int getDim(long i)",
            "  public static int getDim(int i)",
            "  public int getDim(int i) throws MPIException",
            "  public int gone()",
            "class CartParms",
            "final class Gone");
    List<String> listing =
        new ArrayList<>(List.of("final class CartParms", "  public int getDim(int i)"));
    listing.addAll(changed);
    assertEquals(changed.size(), api().missing(listing).size());
  }
}
