package cartwheel.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cartwheel.testing.Launch;
import cartwheel.testing.Project;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The code that the manual shows is real. docs/testing.md gives the rules. */
@Tag("no-jni-check")
class DocsTest {
  /** A fenced block, with the HTML comment on the line before it. */
  private static final Pattern BLOCK =
      Pattern.compile(
          "^(?: *<!-- (.*) -->\\n+)? *```(\\w*)\\n((?s:.*?))^ *```$", Pattern.MULTILINE);

  private static final Pattern CLASS =
      Pattern.compile("^(?:public )?(?:final )?class (\\w+)", Pattern.MULTILINE);
  private static final Pattern LINK = Pattern.compile("\\]\\(([^)#:\\s]+)(#[^)]*)?\\)");

  @TempDir Path scratch;

  private static List<String> pages() {
    return Sources.under(".md", "README.md", "docs");
  }

  @TestFactory
  Stream<DynamicTest> codeBlocks() {
    List<DynamicTest> tests = new ArrayList<>();
    for (String page : pages()) {
      String text = Sources.read(page);
      List<MatchResult> blocks = BLOCK.matcher(text).results().collect(Collectors.toList());
      for (int i = 0; i < blocks.size(); i++) {
        MatchResult block = blocks.get(i);
        MatchResult next = blocks.get(Math.min(i + 1, blocks.size() - 1));
        String output = "output".equals(next.group(1)) ? next.group(3) : "";
        String place = page + ":" + text.substring(0, block.start(3)).lines().count();
        if (block.group(2).equals("java") && isProgram(block.group(3))) {
          tests.add(dynamicTest(place, () -> run(block.group(3), ranks(block.group(1)), output)));
        } else if (List.of("java", "rust", "groovy", "xml").contains(block.group(2))) {
          tests.add(dynamicTest(place, () -> assertExcerpt(block.group(2), block.group(3))));
        }
      }
    }
    assertFalse(tests.isEmpty());
    return tests.stream();
  }

  @Test
  void linksLeadSomewhere() {
    List<String> broken = new ArrayList<>();
    for (String page : pages()) {
      LINK.matcher(BLOCK.matcher(Sources.read(page)).replaceAll(""))
          .results()
          .filter(link -> !Files.exists(Project.root().resolve(page).resolveSibling(link.group(1))))
          .forEach(link -> broken.add(page + " -> " + link.group(1)));
    }
    assertEquals(List.of(), broken);
  }

  @Test
  void excerptMustKeepTheLinesAndTheirOrder() {
    String source = "a();\n  b();\nc();\nd();\n";
    assertTrue(isExcerpt("b();\n  // ...\nd();", source));
    assertFalse(isExcerpt("b();\nd();", source));
    assertFalse(isExcerpt("d();\n// ...\nb();", source));
    assertFalse(isExcerpt("();", source));
  }

  private static boolean isProgram(String code) {
    return code.contains("static void main")
        && code.contains("import ")
        && !code.contains("// ...");
  }

  private static int ranks(String comment) {
    return comment != null && comment.startsWith("ranks: ")
        ? Integer.parseInt(comment.substring("ranks: ".length()))
        : 4;
  }

  private void run(String program, int ranks, String output) throws IOException {
    Matcher main = CLASS.matcher(program);
    assertTrue(main.find(), "a program needs a class");
    Path folder = Files.createTempDirectory(scratch, main.group(1));
    Path source = Files.writeString(folder.resolve(main.group(1) + ".java"), program);
    String[] arguments = {
      "--release", "11", "-encoding", "UTF-8", "-cp", Project.jar().toString(), source.toString()
    };
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments);
    assertEquals(0, status, () -> errors.toString(Charset.defaultCharset()));

    Launch.Result result =
        Launch.java(main.group(1))
            .classPath(Project.jar(), folder)
            .directory(folder)
            .ranks(ranks)
            .run()
            .assertSuccess();
    output.lines().map(String::strip).forEach(result::assertPrinted);
  }

  private static void assertExcerpt(String language, String code) {
    List<String> files;
    switch (language) {
      case "java":
        files = Sources.under(".java", "examples", "tests", "benchmarks", "java");
        break;
      case "rust":
        files = Sources.under(".rs", "src", "crates");
        break;
      default:
        files = Sources.under(language.equals("xml") ? ".xml" : ".gradle", "examples");
    }
    assertTrue(
        files.stream().anyMatch(file -> isExcerpt(code, Sources.read(file))),
        () -> "neither a whole program nor an excerpt of a file that is built:\n" + code);
  }

  private static boolean isExcerpt(String code, String source) {
    String text = normalised(source);
    int from = 0;
    for (String part : code.split("(?m)^ *// \\.\\.\\.$", -1)) {
      String lines = normalised(part);
      from = text.indexOf(lines, from);
      if (from < 0) {
        return false;
      }
      from += lines.length() - 1;
    }
    return true;
  }

  /** The lines without indentation or blank ones, each with a line break on both sides. */
  private static String normalised(String code) {
    return code.lines()
        .filter(line -> !line.isBlank())
        .map(line -> line.strip() + "\n")
        .collect(Collectors.joining("", "\n", ""));
  }
}
