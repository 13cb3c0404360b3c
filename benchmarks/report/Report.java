import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * {@code Report RESULTS [PLOT]}: prints the best times and their ratio, and then the median and
 * range of the ratios of single rounds.
 */
public final class Report {
  private Report() {}

  private static String time(double nanoseconds) {
    int unit = nanoseconds < 1e4 ? 0 : nanoseconds < 1e7 ? 1 : 2;
    double value = nanoseconds / Math.pow(1000, unit);
    return String.format(
        Locale.ROOT,
        value < 100 ? "%.1f %s" : "%.0f %s",
        value,
        List.of("ns", "us", "ms").get(unit));
  }

  private static String against(Results results, String name, String variant) {
    double best = results.best(name, variant);
    List<Double> ratios = results.ratios(name, variant);
    return String.format(
        Locale.ROOT,
        " %9s %6.2f %6.2f (%.2f-%.2f)",
        time(best),
        results.best(name, Results.JAVA) / best,
        Results.median(ratios),
        Collections.min(ratios),
        Collections.max(ratios));
  }

  public static void main(String[] args) throws IOException {
    Results results = new Results(Path.of(args[0]));
    boolean inJvm = results.has(Results.C_IN_JVM);
    System.out.printf("%-28s %9s %9s  ratio   by round        ", "case", "Java", "C");
    System.out.println(inJvm ? "  C in JVM  ratio   by round" : "");
    for (String name : results.cases()) {
      System.out.printf("%-28s %9s", name, time(results.best(name, Results.JAVA)));
      System.out.print(against(results, name, Results.C));
      System.out.println(inJvm ? against(results, name, Results.C_IN_JVM) : "");
    }
    if (args.length > 1) {
      Files.writeString(Path.of(args[1]), new SweepPlot(results).svg());
      System.out.println("plot: " + args[1]);
    }
  }
}
