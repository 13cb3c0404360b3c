package mpi.launch.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import mpi.internal.loader.BundledMpi;

/** Compiles a program that is given as source, once for all ranks. */
final class SourceFile {
  private static final Pattern COMMENT = Pattern.compile("//.*|/\\*(?s:.*?)\\*/");
  private static final Pattern PACKAGE = Pattern.compile("\\A\\s*package\\s+([^;\\s]+)\\s*;");
  private static final Pattern TYPE =
      Pattern.compile("\\b(?:class|interface|enum|record)\\s+(\\p{javaJavaIdentifierPart}+)");
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private SourceFile() {}

  /** Replaces the plan's program by its class. Other sources beside it are compiled as needed. */
  static void compile(Plan plan, Path classes) throws LaunchException, IOException {
    Path source = Path.of(plan.program);
    if (!Files.isRegularFile(source)) {
      throw new LaunchException("there is no file " + source);
    }
    Files.createDirectory(classes);
    String text = new String(Files.readAllBytes(source), StandardCharsets.UTF_8);
    Path compiled = source;
    if (text.startsWith(BYTE_ORDER_MARK)) {
      // Editors on Windows write one, and javac refuses it.
      text = text.substring(1);
      compiled = Files.writeString(classes.resolve(source.getFileName()), text);
    }
    String code = COMMENT.matcher(text).replaceAll(" ");
    Matcher declared = PACKAGE.matcher(code);
    String prefix = declared.find() ? declared.group(1) + "." : "";

    List<String> options = new ArrayList<>(List.of("-g", "-proc:none", "-encoding", "UTF-8"));
    options.addAll(List.of("-d", classes.toString(), "-cp", ClassPath.join(plan.classPath)));
    options.addAll(List.of("-sourcepath", sourceRoot(source, prefix).toString()));
    if (plan.jvmOptions.contains("--enable-preview")) {
      options.addAll(List.of("--enable-preview", "--source", "" + Runtime.version().feature()));
    }
    options.add(compiled.toString());
    if (!run(options)) {
      throw new LaunchException(source + " does not compile");
    }
    plan.classPath.add(0, classes.toString());
    plan.program = prefix + mainClass(source, code, classes.resolve(prefix.replace('.', '/')));
  }

  /** The folder above those that spell the package, or the file's own if they do not. */
  private static Path sourceRoot(Path source, String prefix) {
    Path folder = source.toAbsolutePath().normalize().resolveSibling("");
    Path packagePath = Path.of(prefix.replace('.', '/'));
    return !prefix.isEmpty() && folder.endsWith(packagePath)
        ? folder.resolve("../".repeat(packagePath.getNameCount())).normalize()
        : folder;
  }

  /** The class that is named as the file is, or else the first. */
  private static String mainClass(Path source, String code, Path packageFolder) {
    String name = String.valueOf(source.getFileName()).replaceFirst("\\.java$", "");
    Matcher first = TYPE.matcher(code);
    boolean isClass = Files.exists(packageFolder.resolve(name + ".class"));
    return isClass || !first.find() ? name : first.group(1);
  }

  private static boolean run(List<String> options) throws LaunchException, IOException {
    Optional<ToolProvider> javac = ToolProvider.findFirst("javac");
    if (javac.isPresent()) {
      // The class path may hold an older class of a source that has been edited since.
      options.add(0, "-Xprefer:source");
      return javac.get().run(System.err, System.err, options.toArray(new String[0])) == 0;
    }
    if (!BundledMpi.isInJar()) {
      throw new LaunchException(
          "this Java has no compiler. Install a JDK, or use the bundled jar, which brings one.");
    }
    Path compiler = BundledMpi.unpack().resolve("lib/ecj.jar");
    List<String> command = new ArrayList<>(List.of(Jvm.command(), "-jar", compiler.toString()));
    command.addAll(List.of("-nowarn", Runtime.version().feature() < 17 ? "-11" : "-17"));
    command.addAll(options);
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    process.getInputStream().transferTo(System.err);
    return process.onExit().join().exitValue() == 0;
  }
}
