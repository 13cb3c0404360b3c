import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A call on one kind of memory at one size, as cases.txt lists it. */
final class Case {
  private static final List<String> UNITS = List.of("B", "KiB", "MiB");
  private static final String SIZES = "8B,1KiB,64KiB,1MiB,64MiB";

  final String family;
  final String javaClass;
  final String twin;
  final String call;
  final String memory;

  /** Zero if the call has no size. */
  final int bytes;

  Case(String family, String javaClass, String twin, String call, String memory, int bytes) {
    this.family = family;
    this.javaClass = javaClass;
    this.twin = twin;
    this.call = call;
    this.memory = memory;
    this.bytes = bytes;
  }

  /** The cases of a suite that the properties "cases" and "sizes" ask for. */
  static List<Case> of(String suite) throws IOException {
    String asked = System.getProperty("sizes", "");
    List<Integer> sizes = parseSizes(asked.isEmpty() ? SIZES : asked);
    List<Case> cases = new ArrayList<>();
    String[] heading = {"", ""};
    for (String line : Files.readAllLines(Path.of("benchmarks/cases.txt"))) {
      String[] cells = line.split(" *\\| *", -1);
      if (line.startsWith("suite ")) {
        heading = line.split(" ", -1);
      } else if (heading[1].equals(suite) && cells.length == 4) {
        for (String call : cells[1].split(" ", -1)) {
          for (int bytes : cells[3].equals("*") ? sizes : parseSizes(cells[3])) {
            for (String memory : cells[2].split(" ", -1)) {
              cases.add(new Case(cells[0], heading[2], heading[3], call, memory, bytes));
            }
          }
        }
      }
    }
    cases.removeIf(c -> !isWanted(c.name()) || !(asked.isEmpty() || sizes.contains(c.bytes)));
    return cases;
  }

  static boolean isWanted(String name) {
    return Pattern.compile(System.getProperty("cases", "")).matcher(name).find();
  }

  private static List<Integer> parseSizes(String list) {
    List<Integer> sizes = new ArrayList<>();
    for (String size : list.replace("-", "0B").split("[ ,]", -1)) {
      int unit = UNITS.indexOf(size.replaceFirst("\\d+", ""));
      sizes.add(Integer.parseInt(size.replaceFirst("\\D+", "")) << (10 * unit));
    }
    return sizes;
  }

  static String size(int bytes) {
    int unit = Math.min(Integer.numberOfTrailingZeros(bytes) / 10, 2);
    return bytes == 0 ? "-" : (bytes >> (10 * unit)) + UNITS.get(unit);
  }

  boolean isWholeProgram() {
    return family.equals("Programs");
  }

  /** Such as "pingPong/array/8B". */
  String name() {
    return String.join("/", call, memory, size(bytes)).replace("/-", "");
  }
}
