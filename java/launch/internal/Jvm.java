package mpi.launch.internal;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** This JVM, as the model for the ranks'. */
public final class Jvm {
  /** These attach one JVM to an IDE or a port, or say how this one found its classes. */
  private static final List<String> NOT_INHERITED =
      List.of(
          "-agentlib:jdwp",
          "-Xrunjdwp",
          "-Xdebug",
          "-Dcom.sun.management.",
          "-Djdk.module.",
          "--module-path",
          "--add-modules",
          "--enable-native-access");

  private Jvm() {}

  /** Returns the {@code java} command. */
  public static String command() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  /** Returns the option that lets the class path load native code, if this JDK knows it. */
  public static List<String> nativeAccess() {
    return Runtime.version().feature() < 17
        ? List.of()
        : List.of("--enable-native-access=ALL-UNNAMED");
  }

  static List<String> optionsToInherit() {
    List<String> options = new ArrayList<>();
    // Asking for the options takes tens of milliseconds, and this shows that there are none.
    String[] words = ProcessHandle.current().info().arguments().orElse(new String[0]);
    if (words.length > 0 && words[0].equals("-jar")) {
      return options;
    }
    for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      boolean ownOption = isAgentOfIde(option);
      for (String prefix : NOT_INHERITED) {
        ownOption |= option.startsWith(prefix);
      }
      if (!ownOption) {
        options.add(option);
      }
    }
    return options;
  }

  /** Tells whether an option attaches an IDE to one JVM. */
  public static boolean isAgentOfIde(String option) {
    return option.startsWith("-javaagent:")
        && (option.contains("idea_rt.jar") || option.contains("debugger-agent.jar"));
  }

  /** Writes text in the encoding in which a JVM reads its command line. */
  static Path write(Path file, String text) throws IOException {
    Charset charset = Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"));
    return Files.write(file, text.getBytes(charset));
  }
}
