import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** {@code Report RESULTS [PLOT]}: prints median times, and ratios with their range over rounds. */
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

  private static String spread(List<Double> ratios) {
    return String.format(
        Locale.ROOT,
        "%.2f (%.2f-%.2f)",
        Results.median(ratios),
        Collections.min(ratios),
        Collections.max(ratios));
  }

  public static void main(String[] args) throws IOException {
    Results results = new Results(Path.of(args[0]));
    boolean safe = results.has(Results.C_SAFE);
    String common = "%-28s %9s %9s %18s";
    String extra = " %9s %18s";
    System.out.printf(common, "case", "Java", "C", "Java/C");
    System.out.println(safe ? String.format(extra, "safe C", "Java/safe C") : "");
    for (String name : results.cases()) {
      String java = time(results.median(name, Results.JAVA));
      System.out.printf(
          common,
          name,
          java,
          time(results.median(name, Results.C)),
          spread(results.ratios(name, Results.C)));
      if (safe) {
        System.out.printf(
            extra,
            time(results.median(name, Results.C_SAFE)),
            spread(results.ratios(name, Results.C_SAFE)));
      }
      System.out.println();
    }
    if (args.length > 1) {
      Files.writeString(Path.of(args[1]), new SweepPlot(results).svg());
      System.out.println("plot: " + args[1]);
    }
  }
}
