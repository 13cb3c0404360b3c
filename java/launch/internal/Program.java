package mpi.launch.internal;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Makes a class of a plan's program, and finds once the faults that every rank would report. */
final class Program {
  private Program() {}

  /** A source file is compiled into a new folder inside {@code scratch}. */
  static void prepare(Plan plan, Path scratch) throws LaunchException, IOException {
    resolveJar(plan);
    if (isSource(plan)) {
      SourceFile.compile(plan, scratch.resolve("classes"));
    }
    check(plan);
  }

  static boolean isSource(Plan plan) {
    return !plan.programIsJar && plan.program.endsWith(".java");
  }

  static void resolveJar(Plan plan) throws LaunchException {
    if (!plan.programIsJar) {
      return;
    }
    File file = new File(plan.program).getAbsoluteFile();
    try (JarFile jar = new JarFile(file)) {
      Manifest manifest = jar.getManifest();
      String main =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
      if (main == null) {
        throw new LaunchException(plan.program + " names no Main-Class in its manifest");
      }
      plan.classPath.add(file.getPath());
      plan.program = main.strip();
      plan.programIsJar = false;
    } catch (IOException e) {
      throw new LaunchException("cannot read the jar " + plan.program + ": " + e, e);
    }
  }

  private static void check(Plan plan) throws LaunchException, IOException {
    URL[] urls = new URL[plan.classPath.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = new File(plan.classPath.get(i)).toURI().toURL();
    }
    try (URLClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())) {
      if (!hasMain(Class.forName(plan.program.replace('/', '.'), false, loader))) {
        throw new LaunchException("the class " + plan.program + " has no method main");
      }
    } catch (ClassNotFoundException | LinkageError e) {
      if (!ranksMaySeeMore(plan.jvmOptions)) {
        throw new LaunchException(explain(plan, e), e);
      }
    }
  }

  /** Which forms of {@code main} count depends on the JDK, so that is left to the ranks. */
  private static boolean hasMain(Class<?> type) {
    for (Class<?> at = type; at != null; at = at.getSuperclass()) {
      for (Method method : at.getDeclaredMethods()) {
        if (method.getName().equals("main")) {
          return true;
        }
      }
    }
    for (Method method : type.getMethods()) {
      if (method.getName().equals("main")) {
        return true;
      }
    }
    return false;
  }

  private static boolean ranksMaySeeMore(List<String> options) {
    return options.stream()
        .anyMatch(it -> it.matches("(?s)(@|-p$|--(enable-preview|.*module)|-Xboot|-javaagent).*"));
  }

  private static String explain(Plan plan, Throwable failure) {
    if (!(failure instanceof ClassNotFoundException)) {
      return "cannot load the class " + plan.program + ": " + failure;
    }
    String advice = "Name its folder or jar with -cp.";
    if (plan.program.endsWith(".jar")) {
      advice = "To run a jar, put -jar before it.";
    } else if (plan.program.endsWith(".class")) {
      advice = "Leave out the .class.";
    } else if (new File(plan.program + ".java").isFile()) {
      advice = "Compile it first, or run " + plan.program + ".java.";
    }
    return "found no class "
        + plan.program
        + " on the class path "
        + ClassPath.join(plan.classPath)
        + "\n"
        + advice;
  }
}
