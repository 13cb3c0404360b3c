package cartwheel.launcher;

import static cartwheel.launcher.Jobs.launcher;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the launcher does for a job on one host, on each MPI. */
@Tag("no-jni-check")
class JobTest {
  @TempDir Path folder;

  @Test
  @Tag("matrix")
  void ranksGetWhatTheLauncherWasGiven() throws IOException {
    Path work = Files.createDirectory(folder.resolve("a folder")).toRealPath();
    List<String> arguments =
        List.of("two words", ":", "it's \"so\"", "", "$HOME `id`", "-np", "@x");
    List<String> words = new ArrayList<>(List.of("-np", "3", "-label", "-wdir", work.toString()));
    words.addAll(
        List.of("-Db=x : y", "-XX:MaxRAM=1000m", "-XX:+UseG1GC", Ranks.Echo.class.getName()));
    words.addAll(arguments);
    Launch job = launcher(words.toArray(new String[0])).jvmArgs("-Da=outer");
    Launch.Result result =
        Jobs.script("head -c 3000000 /dev/zero | \"$@\"", job)
            .env("GREETING", "good day")
            .env("CARTWHEEL_TMPDIR", work.toString())
            .run()
            .assertSuccess();

    List<String> expected = new ArrayList<>();
    for (int rank = 0; rank < 3; rank++) {
      for (String line :
          List.of(
              "arguments " + arguments,
              "properties outer, x : y",
              "variable good day",
              "folder " + work,
              "heap 200",
              "input " + (rank == 0 ? 3_000_000 : 0))) {
        expected.add("[" + rank + "] " + line);
      }
    }
    assertEquals(sorted(expected), sorted(result.lines()));
    assertEquals(List.of(), Jobs.list(work));
  }

  private static List<String> sorted(List<String> lines) {
    return lines.stream().sorted().collect(toList());
  }

  @Test
  void linesNeverMix() {
    assertWholeLines(launcher("-np", "3", Ranks.Chatter.class.getName()).run(), 3);
  }

  static void assertWholeLines(Launch.Result result, int ranks) {
    assertEquals(0, result.exitCode());
    for (int rank = 0; rank < ranks; rank++) {
      String digit = String.valueOf(rank);
      List<String> lines = result.lines();
      lines.removeIf(line -> !line.startsWith(digit));
      assertEquals(Ranks.LINES, lines.size());
      for (int line = 0; line < Ranks.LINES; line++) {
        assertTrue(lines.get(line).equals(digit.repeat(line * 20 + 1)), "line " + line);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"before", "after"})
  void aDeadRankEndsTheJobWithItsStatus(String moment) {
    String[] namespace = {"unshare", "--map-root-user", "--mount"};
    String mount = "mount -t tmpfs none /dev/shm || exit 99; ";
    Launch job = launcher("-np", "2", Ranks.Quitter.class.getName(), moment);
    Launch.Result result =
        Jobs.script(mount + "\"$@\"; echo status $?, left /dev/shm/*", job, namespace).run();
    assumeTrue(result.exitCode() == 0, () -> "needs a mount namespace: " + result.output());
    result
        .assertPrinted("rank 1 exited with status 3")
        .assertPrinted("status 3, left /dev/shm/*\n");
    assertEquals(List.of(), result.leftovers());
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL", "KILL its child"})
  void aJobListensOnLoopbackAndLeavesNothing(String signal) throws IOException {
    Launch job = launcher("-np", "2", Ranks.Endless.class.getName());
    // A build that runs in the background passes on an ignored SIGINT.
    Launch start = Jobs.script("exec \"$@\"", job, "--default-signal=INT");
    try (Launch.Running running = start.env("CARTWHEEL_TMPDIR", folder.toString()).start()) {
      running.awaitOutput("rank 0 runs").awaitOutput("rank 1 runs");
      List<String> sharedFiles = new ArrayList<>();
      for (ProcessHandle process : running.descendants()) {
        Files.readAllLines(Path.of("/proc/" + process.pid() + "/maps")).stream()
            .filter(line -> line.contains(" /dev/shm/"))
            .forEach(line -> sharedFiles.add(line.substring(line.indexOf(" /dev/shm/") + 1)));
      }
      assertFalse(sharedFiles.isEmpty());
      assertListensOnLoopback(running.descendants());

      long victim = signal.endsWith("child") ? mpirunOf(running) : running.process().pid();
      Launch.command("sh", "-c", "kill -" + signal.split(" ", 2)[0] + " " + victim).run();
      Launch.Result result = running.finish().assertFailure().assertPrinted("as asked: true");
      assertEquals(List.of(), result.leftovers());
      sharedFiles.removeIf(file -> !Files.exists(Path.of(file)));
      assertEquals(List.of(), sharedFiles);
      assertEquals(List.of(), Jobs.list(folder));
    }
  }

  private static long mpirunOf(Launch.Running job) {
    return job.process()
        .children()
        .filter(child -> child.children().findAny().isPresent())
        .findFirst()
        .orElseThrow()
        .pid();
  }

  private static void assertListensOnLoopback(List<ProcessHandle> processes) {
    List<String> sockets = Launch.command("ss", "-Hltunp").run().assertSuccess().lines();
    sockets.removeIf(
        line -> processes.stream().noneMatch(it -> line.contains("=" + it.pid() + ",")));
    assertFalse(sockets.isEmpty(), "both launchers listen");
    sockets.removeIf(line -> line.split("\\s+", 6)[4].matches("(.*127\\.0\\.0\\.1|\\[::1)]?:\\d+"));
    assertEquals(List.of(), sockets);
  }
}
