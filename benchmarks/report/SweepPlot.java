import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;

/** Draws one-way latency and bandwidth against message size, side by side, as SVG. */
final class SweepPlot {
  private static final int LARGEST_POWER = 26;
  private static final int WIDTH = 360;
  private static final int TOP = 60;
  private static final int BOTTOM = 320;

  // A label, a variant, a case's prefix and a colour.
  private static final List<List<String>> SERIES =
      List.of(
          List.of("C", Results.C, "direct-", "#999999"),
          List.of("C, in the JVM", Results.C_IN_JVM, "direct-", "#000000"),
          List.of("Java, direct buffer", Results.JAVA, "direct-", "#0072b2"),
          List.of("Java, array", Results.JAVA, "array-", "#d55e00"));

  private final Results results;
  private final StringBuilder svg = new StringBuilder();

  SweepPlot(Results results) {
    this.results = results;
  }

  String svg() {
    svg.append("<svg xmlns='http://www.w3.org/2000/svg' width='900' height='360'")
        .append(" font-family='sans-serif' font-size='12'>\n")
        .append("<rect width='900' height='360' fill='white'/>\n");
    DoubleUnaryOperator logarithmic = microseconds -> (Math.log10(microseconds) + 1) / 6;
    double top = 5 * Math.ceil(fastest() / 5);
    axes(70, "One-way time, microseconds", 6, step -> Math.pow(10, step - 1));
    axes(510, "Bandwidth, GB/s", 5, step -> step * top / 5);
    double legend = 70;
    for (List<String> series : SERIES) {
      if (results.has(series.get(1))) {
        line(70, series, power -> logarithmic.applyAsDouble(oneWay(series, power) / 1000));
        line(510, series, power -> bandwidth(series, power) / top);
        stroke(series.get(3), 3, point(legend, 16) + " " + point(legend + 24, 16));
        text(legend + 30, 20, "start", series.get(0));
        legend += 70 + 6 * series.get(0).length();
      }
    }
    return svg.append("</svg>\n").toString();
  }

  private double oneWay(List<String> series, int power) {
    return results.best(series.get(2) + (1 << power), series.get(1)) / 2;
  }

  private double bandwidth(List<String> series, int power) {
    return (1 << power) / oneWay(series, power);
  }

  private double fastest() {
    double fastest = 0;
    for (List<String> series : SERIES) {
      for (int power = 0; power <= LARGEST_POWER && results.has(series.get(1)); power += 2) {
        fastest = Math.max(fastest, bandwidth(series, power));
      }
    }
    return fastest;
  }

  private void axes(double left, String title, int steps, IntToDoubleFunction value) {
    text(left, TOP - 12, "start", title);
    for (int step = 0; step <= steps; step++) {
      double y = y(step / (double) steps);
      double tick = value.applyAsDouble(step);
      stroke("#dddddd", 1, point(left, y) + " " + point(left + WIDTH, y));
      text(
          left - 6,
          y + 4,
          "end",
          String.format(Locale.ROOT, tick % 1 == 0 ? "%,.0f" : "%.1f", tick));
    }
    for (int power : new int[] {0, 6, 10, 16, 20, 26}) {
      double x = x(left, power);
      stroke("#dddddd", 1, point(x, TOP) + " " + point(x, BOTTOM));
      text(
          x,
          BOTTOM + 18,
          "middle",
          (1 << (power % 10)) + List.of(" B", " KiB", " MiB").get(power / 10));
    }
  }

  private void line(double left, List<String> series, IntToDoubleFunction height) {
    StringJoiner points = new StringJoiner(" ");
    for (int power = 0; power <= LARGEST_POWER; power += 2) {
      points.add(point(x(left, power), y(height.applyAsDouble(power))));
    }
    stroke(series.get(3), 2, points.toString());
  }

  private static double x(double left, int power) {
    return left + WIDTH * power / (double) LARGEST_POWER;
  }

  private static double y(double share) {
    return BOTTOM - share * (BOTTOM - TOP);
  }

  private static String point(double x, double y) {
    return String.format(Locale.ROOT, "%.1f,%.1f", x, y);
  }

  private void stroke(String colour, int width, String points) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<polyline fill='none' stroke='%s' stroke-width='%d' points='%s'/>%n",
            colour,
            width,
            points));
  }

  private void text(double x, double y, String anchor, String text) {
    svg.append(
        String.format(
            Locale.ROOT,
            "<text x='%.0f' y='%.0f' text-anchor='%s'>%s</text>%n",
            x,
            y,
            anchor,
            text));
  }
}
