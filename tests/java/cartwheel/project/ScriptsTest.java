package cartwheel.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scripts' own logic: the verdict of scripts/test, and where missing tools come from. */
@Tag("project")
class ScriptsTest {
  private static final List<String> BASIC_TOOLS =
      List.of(
          "bash", "env", "dirname", "sed", "grep", "cut", "sort", "mkdir", "tail", "cp", "true");

  @TempDir Path work;

  @Test
  void verdictCountsEveryKindOfFailure() throws IOException {
    assertEquals("0 passed, 0 failed", verdict(0).assertFailure().output().strip());
    write("testRustMpich/output.log", "test result: ok. 3 passed; 0 failed; 0 ignored;");
    verdict(0).assertSuccess().assertPrinted("3 passed, 0 failed");
    verdict(1).assertFailure().assertPrinted("3 passed, 1 failed");
    Files.writeString(
        work.resolve("TEST-a.xml"),
        "<testsuite name=\"a\" tests=\"14\" skipped=\"1\" failures=\"2\" errors=\"1\">\n");
    verdict(1).assertFailure().assertPrinted("1 skipped\n13 passed, 3 failed\n");
  }

  @Test
  void verdictListsEachSkipWithItsReason() throws IOException {
    write(
        "testRustMpich/output.log",
        "test big::sum ... ignored, needs 8 GB",
        "test result: ok. 1 passed; 0 failed; 1 ignored;");
    write(
        "passMpich/TEST-a.xml",
        "<testsuite name=\"a\" tests=\"2\" skipped=\"2\" failures=\"0\" errors=\"0\">",
        "<testcase name=\"spawn()\" classname=\"a.B\" time=\"0\">",
        "<skipped><![CDATA[org.opentest4j.TestAbortedException: Assumption failed: not: in C",
        "\tat a.B.spawn(B.java:1)",
        "<testcase name=\"off()\" classname=\"a.B\" time=\"0\">",
        "<skipped><![CDATA[disabled]]></skipped>");
    assertEquals(
        List.of(
            "skipped in passMpich: a.B.spawn(): not: in C",
            "skipped in passMpich: a.B.off(): disabled",
            "skipped in testRustMpich: big::sum: needs 8 GB",
            "3 skipped",
            "1 passed, 0 failed"),
        verdict(0).assertSuccess().lines());
  }

  private void write(String report, String... lines) throws IOException {
    Files.createDirectories(work.resolve(report).getParent());
    Files.write(work.resolve(report), List.of(lines));
  }

  private Launch.Result verdict(int status) {
    String script = Project.root().resolve("scripts/lib/count-results").toString();
    return Launch.command(script, work.toString(), String.valueOf(status)).run();
  }

  @Test
  void recentSystemPackageComesFirst() throws IOException {
    fakeDebian("99.0");
    fakeMicromamba();
    provideRust().assertSuccess().assertPrinted("installing with apt-get: rustc cargo");
    assertFalse(Files.exists(work.resolve(".tools/rust")));
  }

  @Test
  void oldSystemPackageYieldsToCondaForge() throws IOException {
    fakeDebian("1.63.0+dfsg1-2");
    fakeMicromamba();
    provideRust().assertSuccess().assertPrinted("installing from conda-forge into .tools/rust");
    assertEquals("", provideRust().assertSuccess().output());
  }

  @Test
  void withNeitherTheCommandIsGiven() throws IOException {
    provideRust()
        .assertFailure()
        .assertPrinted("micromamba create -y -p '" + work + "/.tools'/rust");
  }

  private void fakeDebian(String candidate) throws IOException {
    fake("bin/sudo", "shift; \"$@\"");
    fake("bin/apt-cache", "echo '  Candidate: " + candidate + "'");
    fake("bin/apt-get", "[ $1 = update ] || cp new-cargo bin/cargo");
  }

  private void fakeMicromamba() throws IOException {
    fake("bin/micromamba", "mkdir -p \"$4/bin\" && cp new-cargo \"$4/bin/cargo\"");
  }

  private void fake(String name, String script) throws IOException {
    Files.createDirectories(work.resolve("bin"));
    Files.writeString(work.resolve(name), "#!/bin/sh\n" + script + "\n")
        .toFile()
        .setExecutable(true);
  }

  /** Asks a copy of the scripts for Rust, with only the basic tools and the fakes on the PATH. */
  private Launch.Result provideRust() throws IOException {
    fake("new-cargo", "echo cargo 99.0.0");
    String script =
        "cp -R \"$0/scripts\" \"$0/Cargo.toml\" . && for tool; do ln -sf $(type -P $tool) bin; done"
            + " && PATH=$PWD/bin && set -euo pipefail && . scripts/lib/provide.sh && provide rust";
    return Launch.command(
            "bash",
            "-c",
            "set -- " + String.join(" ", BASIC_TOOLS) + "; " + script,
            Project.root().toString())
        .directory(work)
        .run();
  }
}
