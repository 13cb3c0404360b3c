package mpi.internal.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import mpi.internal.profile.Records.Line;

/** The tables of a profile: by call and by line, over all ranks. */
final class Summary {
  private static final int MOST_ROWS = 25;
  private static final String COLUMNS = "%10s %10s %10s %8s %12s %15s  %s\n";

  private final int ranks;
  private final Map<String, Row> byCall = new HashMap<>();
  private final Map<String, Row> byLine = new HashMap<>();
  private long elapsedNanos;
  private long nanosInCalls;

  Summary(int ranks) {
    this.ranks = ranks;
  }

  /** The ranks come in order. */
  void add(int rank, Records records) {
    elapsedNanos += records.elapsedNanos;
    for (Line line : records.lines) {
      nanosInCalls += line.nanos;
      byCall.computeIfAbsent(line.call, Row::new).add(line);
      byLine.computeIfAbsent(line.call + " at " + line.place, Row::new).add(line);
    }
    byCall.values().forEach(row -> row.endRank(rank));
    byLine.values().forEach(row -> row.endRank(rank));
  }

  String text() {
    return String.format(
            Locale.ROOT,
            "Cartwheel profile: %d %s, %s s, %.1f%% of it in calls.\n",
            ranks,
            ranks == 1 ? "rank" : "ranks",
            seconds(elapsedNanos / ranks),
            100.0 * nanosInCalls / elapsedNanos)
        + "Times are seconds of one rank. Calls and bytes are those of all ranks.\n"
        + table("by call", byCall)
        + table("by line", byLine)
        + "\n";
  }

  private String table(String title, Map<String, Row> rows) {
    List<Row> sorted = new ArrayList<>(rows.values());
    sorted.sort(Comparator.comparingLong(row -> -row.nanos));
    StringBuilder text = new StringBuilder("\n");
    text.append(
        String.format(COLUMNS, "mean", "least", "most", "on rank", "calls", "bytes", title));
    for (Row row : sorted.subList(0, Math.min(sorted.size(), MOST_ROWS))) {
      text.append(
          String.format(
              COLUMNS,
              seconds(row.nanos / ranks),
              seconds(row.least),
              seconds(row.most),
              row.rankWithMost,
              row.calls,
              row.bytes,
              row.name));
    }
    if (sorted.size() > MOST_ROWS) {
      text.append("and ").append(sorted.size() - MOST_ROWS).append(" more, which took less\n");
    }
    return text.toString();
  }

  private static String seconds(long nanos) {
    return String.format(Locale.ROOT, "%.4f", nanos / 1e9);
  }

  private static final class Row {
    final String name;
    long calls;
    long bytes;
    long nanos;
    long least;
    long most;
    int rankWithMost;
    private long nanosOfThisRank;

    Row(String name) {
      this.name = name;
    }

    void add(Line line) {
      calls += line.calls;
      bytes += line.bytes;
      nanos += line.nanos;
      nanosOfThisRank += line.nanos;
    }

    /** A row that an earlier rank lacked keeps its least time of 0. */
    void endRank(int rank) {
      least = rank == 0 ? nanosOfThisRank : Math.min(least, nanosOfThisRank);
      if (nanosOfThisRank > most) {
        most = nanosOfThisRank;
        rankWithMost = rank;
      }
      nanosOfThisRank = 0;
    }
  }
}
