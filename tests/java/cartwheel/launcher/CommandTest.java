package cartwheel.launcher;

import static cartwheel.launcher.Jobs.launcher;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The parts of the launcher's command that do not depend on the MPI. */
@Tag("project")
class CommandTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-np 0 Main            | 2 | -np needs a number from 1 to 1000000, not \"0\"",
        "-np                   | 2 | -np needs a value",
        "-ranks 2 Main         | 2 | there is no option -ranks",
        "-np 2 -debug 2 Main   | 2 | -debug names rank 2, but -np is 2",
        "-wdir absent Main     | 2 | there is no folder absent",
        "-np 4 Absent          | 1 | found no class Absent",
        "-np 4 mpi.Comm        | 1 | has no method main",
        "-np 4 Absent.java     | 1 | there is no file Absent.java",
        "-np 4 Broken.java     | 1 | Broken.java:1: error",
        "-Dos.name=Windows11 X | 1 | WSL"
      })
  void aMistakeIsReportedOnce(String words, int status, String message) throws IOException {
    Files.writeString(folder.resolve("Broken.java"), "class Broken { int i = \"\"; }");
    Launch job =
        words.startsWith("-D")
            ? launcher("X").jvmArgs(words.split(" ", 2)[0])
            : launcher(words.split(" ", -1));
    Launch.Result result = job.directory(folder).run();
    assertEquals(status, result.exitCode(), result::toString);
    assertEquals(
        1, result.lines().stream().filter(it -> it.contains(message)).count(), result::toString);
    assertFalse(result.output().contains("\tat "), result::toString);
  }

  @Test
  void aSourceMayHaveAPackageNeighboursAndAByteOrderMark() throws IOException {
    Path sources = Files.createDirectories(folder.resolve("src/a/b"));
    Files.writeString(
        sources.resolve("Text.java"), "package a.b; class Text { static int n = 42; }");
    Files.writeString(
        sources.resolve("first-try.java"),
        "\uFEFF/* class No */ package a.b;\r\n"
            + "class Go { public static void main(String[] a) { System.out.print(Text.n); } }");
    Launch job = launcher("-np", "2", "src/a/b/first-try.java").directory(folder);
    assertEquals("42\n42", job.run().assertSuccess().output());
    assertEquals(2, Jobs.list(sources).size());
  }

  @Test
  void aJarRunsByItsManifestAndALongClassPathFits() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, Ranks.Library.class.getName());
    new JarOutputStream(Files.newOutputStream(folder.resolve("app.jar")), manifest).close();
    Path libraries = Files.createDirectory(folder.resolve("my \"libraries\""));
    for (int i = 0; i < 700; i++) {
      Files.createSymbolicLink(
          libraries.resolve("x".repeat(200) + i + ".jar"), Path.of("../app.jar"));
    }
    launcher("-np", "2", "-cp", libraries + "/*", "-jar", "app.jar", "x")
        .directory(folder)
        .run()
        .assertSuccess()
        .assertPrinted("2 ranks on ");
  }

  @Test
  void asAMainClassItUsesItsOwnClassPath() {
    Jobs.asUser(Launch.java("mpi.launch.Launcher", "-np", "2", Ranks.Library.class.getName()))
        .run()
        .assertSuccess()
        .assertPrinted("2 ranks on ");
  }

  @Test
  void aPromptShowsBeforeItIsAnswered() throws IOException {
    Path answers = folder.resolve("answers");
    Launch job =
        Jobs.script("mkfifo answers; \"$@\" 0<>answers", launcher(Ranks.Prompt.class.getName()));
    try (Launch.Running running = job.directory(folder).start()) {
      running.awaitOutput("name? ");
      Files.writeString(answers, "you");
      assertEquals(List.of("name? hello you"), running.finish().assertSuccess().lines());
    }
  }

  @Test
  void aChosenRankWaitsForADebugger() throws IOException {
    Launch job = launcher("-np", "2", "-label", "-debug", "1:0", Ranks.Library.class.getName());
    try (Launch.Running running = job.start()) {
      String waiting = running.awaitOutput("[1] Listening for transport").output();
      assertEquals(1, waiting.lines().count(), waiting);
      int port = Integer.parseInt(waiting.replaceAll("(?s).*: (\\d+).*", "$1"));
      byte[] greeting = "JDWP-Handshake".getBytes(StandardCharsets.US_ASCII);
      // The JVM goes on when its debugger leaves.
      try (Socket debugger = new Socket(InetAddress.getLoopbackAddress(), port);
          OutputStream out = debugger.getOutputStream()) {
        out.write(greeting);
        debugger.getInputStream().readNBytes(greeting.length + 1);
      }
      running.finish().assertSuccess().assertPrinted("[1] 2 ranks on ");
    }
  }

  @Test
  void ranksAloneRunTheHealthCheck() {
    Jobs.asUser(Launch.javaJar(Project.jar(), "-np", "2"))
        .run()
        .assertSuccess()
        .assertPrinted("passed intact through 2 ranks");
  }
}
