import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Writes the results as Markdown. */
final class Report {
  private static final int LONGEST_LIST = 40;
  private static final int WORST_SHOWN = 5;

  private final Results results;
  private final Map<String, List<Case>> suites;
  private final List<Case> all;

  Report(Results results, Map<String, List<Case>> suites) {
    this.results = results;
    this.suites = suites;
    all = suites.values().stream().flatMap(List::stream).collect(toList());
  }

  static <T> List<T> distinct(List<Case> cases, Function<Case, T> property) {
    return cases.stream().map(property).distinct().collect(toList());
  }

  String everyCase() {
    return list(all);
  }

  String summary(int rounds) {
    StringBuilder text = new StringBuilder(System.getProperty("title"));
    text.append(", rounds: ").append(rounds).append(". Ratios are Java's time over C's.\n");
    suites.forEach(
        (suite, cases) -> {
          if (cases.size() > LONGEST_LIST) {
            results.mpis.forEach(mpi -> text.append(families(mpi, cases)));
          } else if (!cases.get(0).isWholeProgram()) {
            text.append(list(cases));
          }
        });
    text.append(list(all.stream().filter(Case::isWholeProgram).collect(toList()))).append('\n');
    results.mpis.forEach(mpi -> text.append(worst(mpi)));
    results.failures.forEach(failure -> text.append("- ").append(failure).append(".\n"));
    return text.toString();
  }

  /** A row for each case. */
  private String list(List<Case> cases) {
    List<String> names = distinct(cases, Case::name);
    cases.stream()
        .filter(Case::isWholeProgram)
        .forEach(c -> names.add(names.indexOf(c.name()) + 1, c.name() + Results.FROM_LAUNCH));
    List<String> others = new ArrayList<>(Results.SIDES);
    others.remove(Results.JAVA);
    List<String> heading = new ArrayList<>(List.of("Case"));
    for (String mpi : results.mpis) {
      heading.addAll(List.of(mpi + ": C", "Java"));
      others.forEach(side -> heading.add(side.equals(Results.C) ? "Ratio (range)" : "To " + side));
    }
    StringBuilder table = table(heading);
    for (String name : names) {
      List<String> cells = new ArrayList<>(List.of(name));
      for (String mpi : results.mpis) {
        cells.add(time(results.time(mpi, name, Results.C)));
        cells.add(time(results.time(mpi, name, Results.JAVA)));
        for (String side : others) {
          DoubleSummaryStatistics range = results.ratios(mpi, name, side).summaryStatistics();
          String median = ratio(Results.median(results.ratios(mpi, name, side)));
          cells.add(
              range.getCount() < 2
                  ? median
                  : median + " (" + ratio(range.getMin()) + "-" + ratio(range.getMax()) + ")");
        }
      }
      table.append(row(cells));
    }
    return names.isEmpty() ? "" : table.toString();
  }

  /** A row for each family and memory, with the median and the worst of its calls at each size. */
  private String families(String mpi, List<Case> cases) {
    List<Integer> sizes = distinct(cases, c -> c.bytes);
    Collections.sort(sizes);
    List<String> heading = new ArrayList<>(List.of(mpi + ": median (worst)"));
    sizes.forEach(bytes -> heading.add(bytes == 0 ? "No size" : Case.size(bytes)));
    StringBuilder table = table(heading);
    for (List<String> kind : distinct(cases, c -> List.of(c.family, c.memory))) {
      List<String> cells = new ArrayList<>(List.of(String.join(", ", kind).replace(", -", "")));
      for (int bytes : sizes) {
        double[] ratios =
            results.ratios(mpi, cases, kind.get(0), kind.get(1), bytes).sorted().toArray();
        String worst = ratios.length < 2 ? "" : " (" + ratio(ratios[ratios.length - 1]) + ")";
        cells.add(ratios.length == 0 ? "" : ratio(Results.median(Arrays.stream(ratios))) + worst);
      }
      table.append(row(cells));
    }
    return table.toString();
  }

  private String worst(String mpi) {
    List<Case> cases = new ArrayList<>(all);
    cases.removeIf(c -> c.isWholeProgram() || Double.isNaN(results.ratio(mpi, c)));
    cases.sort(Comparator.comparingDouble(c -> -results.ratio(mpi, c)));
    List<String> worst = distinct(cases, c -> "`" + c.name() + "` " + ratio(results.ratio(mpi, c)));
    return worst.isEmpty()
        ? ""
        : String.format(
            "- The worst of %s cases on %s: %s.%n",
            worst.size(),
            mpi,
            String.join(", ", worst.subList(0, Math.min(WORST_SHOWN, worst.size()))));
  }

  private static StringBuilder table(List<String> heading) {
    return new StringBuilder("\n" + row(heading) + row(Collections.nCopies(heading.size(), "---")));
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String ratio(double ratio) {
    return Double.isNaN(ratio) ? "failed" : String.format(Locale.ROOT, "%.2f", ratio);
  }

  private static String time(double nanoseconds) {
    int unit = nanoseconds < 1e3 ? 0 : nanoseconds < 1e6 ? 1 : 2;
    double value = nanoseconds / Math.pow(1000, unit);
    String number = String.format(Locale.ROOT, value < 100 ? "%.1f " : "%.0f ", value);
    return Double.isNaN(value) ? "failed" : number + List.of("ns", "µs", "ms").get(unit);
  }
}
