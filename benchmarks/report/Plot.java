import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Draws the ratio to C against the size as SVG, in a panel for each MPI and family. */
final class Plot {
  private static final int COLUMNS = 4;
  private static final int WIDTH = 200;
  private static final int HEIGHT = 150;

  /** The axis reaches from 1/4 to 8. */
  private static final int LOWEST_POWER = -2;

  private static final int HIGHEST_POWER = 3;
  private static final List<String> MEMORIES = List.of("direct", "array", "threads");
  private static final List<String> LABELS =
      List.of("direct buffer", "array", "array, two threads");
  private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73");

  private final Results results;
  private final List<Case> cases;
  private final List<Integer> sizes;
  private final StringBuilder svg = new StringBuilder();

  Plot(Results results, List<Case> all) {
    this.results = results;
    cases = new ArrayList<>(all);
    cases.removeIf(c -> c.bytes == 0);
    sizes = Report.distinct(cases, c -> c.bytes);
    sizes.sort(null);
  }

  String svg() {
    List<String> families = Report.distinct(cases, c -> c.family);
    int rows = (families.size() + COLUMNS - 1) / COLUMNS;
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif'"
            + " font-size='11'>",
        20 + COLUMNS * (WIDTH + 50), 40 + results.mpis.size() * rows * (HEIGHT + 60));
    add("<rect width='100%%' height='100%%' fill='white'/>");
    add(
        "<text x='45' y='20'>Java's time over C's. A dot is a call, a line the median, and a ring"
            + " is off the scale.</text>");
    for (int i = 0; i < MEMORIES.size(); i++) {
      add(
          "<text x='%d' y='20' fill='%s' font-weight='bold'>%s</text>",
          620 + 120 * i, COLOURS.get(i), LABELS.get(i));
    }
    for (String mpi : results.mpis) {
      for (int i = 0; i < families.size(); i++) {
        int row = results.mpis.indexOf(mpi) * rows + i / COLUMNS;
        add(
            "<g transform='translate(%d %d)'>",
            45 + i % COLUMNS * (WIDTH + 50), 60 + row * (HEIGHT + 60));
        axes(mpi.replaceFirst("-.*", ": ") + families.get(i));
        for (int memory = 0; memory < MEMORIES.size(); memory++) {
          series(mpi, families.get(i), memory);
        }
        add("</g>");
      }
    }
    return svg + "</svg>\n";
  }

  private void axes(String title) {
    add("<text y='-10' font-weight='bold'>%s</text>", title);
    for (int power = LOWEST_POWER; power <= HIGHEST_POWER; power++) {
      double ratio = Math.pow(2, power);
      add("<path d='M0 %.0fh%d' stroke='%s'/>", y(ratio), WIDTH, power == 0 ? "black" : "#ddd");
      add(
          "<text x='-5' y='%.0f' text-anchor='end'>%s</text>",
          y(ratio) + 4, power < 0 ? "1/" + (1 << -power) : "" + (1 << power));
    }
    for (int bytes : sizes) {
      add(
          "<text x='%.0f' y='%d' text-anchor='middle' font-size='10'>%s</text>",
          x(bytes), HEIGHT + 16, Case.size(bytes));
    }
  }

  private void series(String mpi, String family, int memory) {
    String colour = COLOURS.get(memory);
    StringBuilder line = new StringBuilder();
    for (int bytes : sizes) {
      double x = x(bytes) + 5 * (memory - 1);
      for (double ratio :
          results.ratios(mpi, cases, family, MEMORIES.get(memory), bytes).toArray()) {
        boolean fits = ratio >= Math.pow(2, LOWEST_POWER) && ratio <= Math.pow(2, HIGHEST_POWER);
        add(
            "<circle cx='%.0f' cy='%.1f' %s='%s'/>",
            x, y(ratio), fits ? "r='2' opacity='.5' fill" : "r='3' fill='none' stroke", colour);
      }
      double median =
          Results.median(results.ratios(mpi, cases, family, MEMORIES.get(memory), bytes));
      line.append(Double.isNaN(median) ? "" : Math.round(x) + "," + Math.round(y(median)) + " ");
    }
    add("<polyline fill='none' stroke='%s' stroke-width='2' points='%s'/>", colour, line);
  }

  private double x(int bytes) {
    return WIDTH * (sizes.indexOf(bytes) + 0.5) / sizes.size();
  }

  private static double y(double ratio) {
    double share = (HIGHEST_POWER - Math.log(ratio) / Math.log(2)) / (HIGHEST_POWER - LOWEST_POWER);
    return HEIGHT * Math.max(0, Math.min(1, share));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
