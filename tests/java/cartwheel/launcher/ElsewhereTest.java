package cartwheel.launcher;

import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.testing.InstalledMpi;
import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.mesh.Graph;
import mpi.mesh.Partition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jars of a release, on systems other than the one that built them. */
@Tag("project")
@Tag("portable")
class ElsewhereTest {
  @TempDir Path temporary;
  private Path folder;

  /** Uses every native library: text, a large reduction, and METIS. */
  public static final class Tour {
    public static void main(String[] args) throws MPIException {
      MPI.Init(args);
      Intracomm world = MPI.COMM_WORLD;
      world.setName("w\u00f6rld");
      double[] large = new double[1 << 17];
      Arrays.fill(large, world.getRank() + 1);
      world.allReduce(large, large.length, MPI.DOUBLE, MPI.SUM);
      Graph graph =
          Graph.fromEdges(6, new int[] {0, 1, 2, 3, 4, 5, 2}, new int[] {1, 2, 0, 4, 5, 3, 3});
      long cut = Partition.kway(graph, 2, Partition.options().seed(7)).edgeCut();
      System.out.println(
          System.getProperty("os.arch")
              + " "
              + large[large.length - 1]
              + " "
              + cut
              + " "
              + world.getName().length());
      MPI.Finalize();
    }
  }

  @BeforeEach
  void makeFolder() throws IOException {
    folder = Files.createDirectory(temporary.resolve("my things"));
  }

  private Launch.Result run(String system, String... command) {
    return Launch.command(Project.root().resolve("tests/elsewhere/" + system).toString(), command)
        .directory(folder)
        .timeoutSeconds(900)
        .run()
        .assertSuccess();
  }

  @Test
  void theBundledJarRunsOnGlibc228AndJava11WithNothingElse() throws IOException {
    Files.writeString(folder.resolve("Main.java"), Jobs.firstProgram());
    String jar = Project.bundledJar().toString();
    run("old-glibc", "/lib64/libc.so.6").assertPrinted("version 2.28");
    run("old-glibc", "java", "-jar", jar, "-np", "4", "Main.java")
        .assertPrinted("rank 3 heard from rank 2");
    run("old-glibc", "java", "-jar", jar, "-np", "2", "-cp", Jobs.CLASSES, Tour.class.getName())
        .assertPrinted("amd64 3.0 1 5");
  }

  @Test
  void noLibraryNeedsANewerGlibc() {
    String script = "jar xf \"$0\" mpi/internal/native && readelf -V mpi/internal/native/*/*.so";
    List<String> lines =
        Launch.command("sh", "-c", script, Project.jar().toString())
            .directory(folder)
            .run()
            .assertSuccess()
            .assertPrinted("linux-aarch64/libcartwheel_openmpi.so")
            .assertPrinted("Name: GLIBC_2.17")
            .lines();
    lines.removeIf(line -> !line.matches(".*Name: GLIBC_2\\.(29|[3-9]\\d)\\b.*"));
    assertEquals(List.of(), lines);
  }

  @Test
  void bothFamiliesRunOnAarch64() {
    String classPath = Project.jar() + ":" + Jobs.CLASSES;
    run("aarch64", "-version");
    for (InstalledMpi mpi : InstalledMpi.all()) {
      String java = Project.root().resolve("tests/elsewhere/aarch64").toString();
      Launch.command(java, "-cp", classPath, Tour.class.getName())
          .on(mpi)
          .ranks(2)
          .timeoutSeconds(600)
          .run()
          .assertSuccess()
          .assertPrinted("aarch64 3.0 1 5");
    }
  }
}
