package cartwheel.core.environment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Project;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every method and constructor of the listed API is called by some test. */
@Tag("project")
class ApiCoverageTest {
  private static final Pattern CLASS = Pattern.compile(".*(?:class|interface) (\\S+).*");
  private static final Pattern MEMBER = Pattern.compile(" +(?:.* )?(\\w+)\\((.*?)\\).*");
  private static final Pattern REFERENCE =
      Pattern.compile("Methodref .*// ([\\w/$]+)\\.\"?([\\w<>]+)\"?:(\\S+)");

  @Test
  void noListedMethodIsLeftOut() throws Exception {
    Set<String> listed = listed();
    assertTrue(listed.size() > 500, listed.size() + " listed");
    listed.removeAll(referenced());
    assertEquals("", String.join("\n", listed), "called by no test");
  }

  private static Set<String> listed() throws IOException {
    Set<String> members = new TreeSet<>();
    String owner = "";
    for (String line : Files.readAllLines(Project.root().resolve("tests/api/mpi-api.txt"))) {
      String code = line.replaceAll("\\s*//.*", "");
      Matcher member = MEMBER.matcher(code);
      Matcher header = CLASS.matcher(code);
      if (member.matches() && code.contains("protected abstract ")) {
        // Only the library calls these; a test implements them.
        continue;
      }
      if (member.matches()) {
        members.add(
            owner
                + "."
                + member.group(1)
                + "("
                + member.group(2).replaceAll(" \\w+(?=,|$)", "")
                + ")");
      } else if (header.matches()) {
        owner = header.group(1);
      }
    }
    return members;
  }

  /** The methods in the constant pools of the test classes, written as the listing writes them. */
  private static Set<String> referenced() throws Exception {
    Path classes =
        Path.of(ApiCoverageTest.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    StringWriter text = new StringWriter();
    try (Stream<Path> files = Files.walk(classes)) {
      Stream<String> names = files.map(Path::toString).filter(name -> name.endsWith(".class"));
      String[] arguments = Stream.concat(Stream.of("-v"), names).toArray(String[]::new);
      PrintWriter out = new PrintWriter(text);
      assertEquals(0, ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments));
    }
    Set<String> members = new HashSet<>();
    Matcher reference = REFERENCE.matcher(text.toString());
    while (reference.find()) {
      Class<?> type = Class.forName(reference.group(1).replace('/', '.'), false, loader());
      String name = reference.group(2).equals("<init>") ? "new" : reference.group(2);
      List<Class<?>> parameters =
          MethodType.fromMethodDescriptorString(reference.group(3), loader()).parameterList();
      members.add(
          shortName(declarer(type, name, parameters))
              + "."
              + name
              + parameters.stream()
                  .map(ApiCoverageTest::shortName)
                  .collect(Collectors.joining(", ", "(", ")")));
    }
    return members;
  }

  private static Class<?> declarer(Class<?> type, String name, List<Class<?>> parameters) {
    boolean declares =
        name.equals("new")
            || type.getSuperclass() == null
            || Arrays.stream(type.getDeclaredMethods())
                .anyMatch(
                    method ->
                        method.getName().equals(name)
                            && List.of(method.getParameterTypes()).equals(parameters));
    return declares ? type : declarer(type.getSuperclass(), name, parameters);
  }

  private static String shortName(Class<?> type) {
    return type.getTypeName()
        .replaceFirst("^(java\\.lang|java\\.nio|mpi)\\.", "")
        .replace('$', '.');
  }

  private static ClassLoader loader() {
    return ApiCoverageTest.class.getClassLoader();
  }
}
