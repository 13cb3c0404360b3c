import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lines of "variant case nanoseconds", with a line for each round. */
final class Results {
  static final String JAVA = "java";
  static final String C = "c";

  /** C between Java's batches, which on Open MPI also has the setting that Cartwheel changes. */
  static final String C_IN_JVM = "c-in-jvm";

  private final Map<String, Map<String, List<Double>>> times = new LinkedHashMap<>();

  Results(Path file) throws IOException {
    for (String line : Files.readAllLines(file)) {
      String[] words = line.split(" ", -1);
      if (words.length == 3 && !words[1].startsWith("#")) {
        times
            .computeIfAbsent(words[1], name -> new LinkedHashMap<>())
            .computeIfAbsent(words[0], variant -> new ArrayList<>())
            .add(Double.parseDouble(words[2]));
      }
    }
  }

  Set<String> cases() {
    return times.keySet();
  }

  boolean has(String variant) {
    return times.values().stream().anyMatch(variants -> variants.containsKey(variant));
  }

  double best(String name, String variant) {
    return Collections.min(times.get(name).get(variant));
  }

  /** Java's time over the variant's, round by round. */
  List<Double> ratios(String name, String variant) {
    List<Double> java = times.get(name).get(JAVA);
    List<Double> ratios = new ArrayList<>();
    for (int round = 0; round < java.size(); round++) {
      ratios.add(java.get(round) / times.get(name).get(variant).get(round));
    }
    return ratios;
  }

  static double median(List<Double> values) {
    double[] sorted = values.stream().mapToDouble(value -> value).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
