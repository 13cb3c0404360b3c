package cartwheel.project;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists the public API of jars on the class path, or finds what they lack of a listing. No class is
 * initialised. A member may be inherited, and may be more visible or less final than listed.
 */
final class Api {
  private final Map<String, Class<?>> classes = new TreeMap<>();

  Api(Path... jars) throws IOException, ClassNotFoundException {
    for (Path jar : jars) {
      try (JarFile file = new JarFile(jar.toFile())) {
        for (JarEntry entry : Collections.list(file.entries())) {
          String path = entry.getName();
          if (!path.matches("mpi/.*\\.class") || path.contains("/internal/")) continue;
          String binary = path.replaceFirst("\\.class$", "").replace('/', '.');
          Class<?> type = Class.forName(binary, false, Api.class.getClassLoader());
          if (isPublic(type)) classes.put(name(type), type);
        }
      }
    }
  }

  List<String> list() {
    List<String> lines = new ArrayList<>();
    for (Class<?> type : classes.values()) {
      lines.add(header(type));
      Stream.<Class<?>>iterate(type, c -> c == type || isHidden(c), Class::getSuperclass)
          .flatMap(Api::declared)
          .map(m -> "  " + signature(m, true))
          .sorted()
          .forEach(lines::add);
    }
    return lines;
  }

  /** The lines of a listing that name a class or a member, without their comments. */
  static List<String> entries(List<String> listing) {
    return listing.stream()
        .map(line -> line.replaceAll("\\s*//.*", ""))
        .filter(line -> !line.isBlank())
        .collect(Collectors.toList());
  }

  List<String> missing(List<String> listing) {
    List<String> missing = new ArrayList<>();
    String owner = null;
    Set<String> offered = Set.of();
    for (String line : entries(listing)) {
      boolean isHeader = !line.startsWith(" ");
      if (isHeader) {
        owner = line.replaceAll(".*(?:class|interface) (\\S+).*", "$1");
        offered = classes.containsKey(owner) ? offered(classes.get(owner)) : Set.of();
      }
      boolean found =
          isHeader
              ? satisfies(classes.get(owner), line)
              : offered.contains(line.strip().replaceAll(" \\w+(?=,.*\\)|\\))", ""));
      if (!found) missing.add(owner + ": " + line.strip());
    }
    return missing;
  }

  private static boolean satisfies(Class<?> type, String header) {
    if (type == null || type.isInterface() != header.contains("interface ")) return false;
    if (Modifier.isFinal(type.getModifiers()) && !header.contains("final ")) return false;
    if (Modifier.isAbstract(type.getModifiers()) && !header.contains("abstract ")) return false;
    for (String word : header.replaceAll(".*(?:class|interface) \\S+", "").split("[ ,]+", -1)) {
      boolean isType = !word.isEmpty() && !word.equals("extends") && !word.equals("implements");
      if (isType && ancestry(type).noneMatch(c -> name(c).equals(word))) return false;
    }
    return true;
  }

  /** Every spelling of a listed member that this class's members would satisfy. */
  private static Set<String> offered(Class<?> type) {
    return ancestry(type)
        .flatMap(c -> declared(c).filter(m -> c == type || !(m instanceof Constructor)))
        .map(m -> signature(m, false))
        .flatMap(s -> Stream.of(s, s.replaceFirst("^public", "protected")))
        .flatMap(s -> Stream.of(s, s.replaceFirst("^(\\w+ (?:static )?)(?:final )?", "$1final ")))
        .collect(Collectors.toSet());
  }

  private static Stream<Class<?>> ancestry(Class<?> type) {
    Stream<Class<?>> parents =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
    return Stream.concat(Stream.of(type), parents.flatMap(Api::ancestry));
  }

  private static Stream<Member> declared(Class<?> type) {
    return Stream.<Member[]>of(
            type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
        .flatMap(Stream::of)
        .filter(m -> !m.isSynthetic() && reachable(m));
  }

  /** A protected member counts only where a program can write a subclass. */
  private static boolean reachable(Member member) {
    Class<?> owner = member.getDeclaringClass();
    boolean extensible =
        !Modifier.isFinal(owner.getModifiers()) && owner.getConstructors().length > 0;
    return Modifier.isPublic(member.getModifiers())
        || (Modifier.isProtected(member.getModifiers()) && extensible);
  }

  private static String header(Class<?> type) {
    int shown = Modifier.ABSTRACT | Modifier.STATIC | Modifier.FINAL;
    String text = Modifier.toString(type.getModifiers() & shown);
    text += (type.isInterface() ? " interface " : " class ") + name(type);
    Class<?> parent = type.getSuperclass();
    while (isHidden(parent)) parent = parent.getSuperclass();
    if (parent != null && parent != Object.class) text += " extends " + name(parent);
    String interfaces = names(Stream.of(type.getInterfaces()).filter(Api::isPublic));
    return (interfaces.isEmpty() ? text : text + " implements " + interfaces).strip();
  }

  private static String signature(Member member, boolean withNames) {
    int shown = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL;
    String text = Modifier.toString(member.getModifiers() & (shown | Modifier.ABSTRACT)) + " ";
    if (member instanceof Field)
      return text + name(((Field) member).getType()) + " " + member.getName();
    Executable code = (Executable) member;
    text +=
        code instanceof Method
            ? name(((Method) code).getReturnType()) + " " + code.getName()
            : "new";
    text +=
        Stream.of(code.getParameters())
            .map(p -> name(p.getType()) + (withNames ? " " + p.getName().replace('$', '_') : ""))
            .collect(Collectors.joining(", ", "(", ")"));
    String thrown = names(Stream.of(code.getExceptionTypes()));
    return thrown.isEmpty() ? text : text + " throws " + thrown;
  }

  private static String names(Stream<Class<?>> types) {
    return types.map(Api::name).collect(Collectors.joining(", "));
  }

  private static String name(Class<?> type) {
    return type.getTypeName()
        .replaceFirst("^(mpi|java\\.lang|java\\.nio)\\.", "")
        .replace('$', '.');
  }

  /** A superclass that is not public, whose members a program knows as those of its subclass. */
  private static boolean isHidden(Class<?> parent) {
    return parent != null && !isPublic(parent);
  }

  private static boolean isPublic(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return Modifier.isPublic(type.getModifiers()) && (outer == null || isPublic(outer));
  }
}
