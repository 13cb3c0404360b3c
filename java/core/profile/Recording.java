package mpi.internal.profile;

import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mpi.internal.CallSite;
import mpi.internal.profile.Records.Event;
import mpi.internal.profile.Records.Line;
import org.jspecify.annotations.Nullable;

/** One rank's calls so far, in bounded memory. */
final class Recording {
  private static final int MOST_LINES = 10_000;
  private static final int EVENTS_OF_ALL_RANKS = 400_000;
  private static final int FEWEST_EVENTS = 200;
  private static final int MOST_EVENTS = 100_000;

  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private final long origin = System.nanoTime();
  private final int mostEvents;
  private final Map<List<String>, Site> sites = new HashMap<>();
  private final List<Event> events = new ArrayList<>();
  private long shortestKept;
  private long eventsLeftOut;

  Recording(int ranks) {
    mostEvents = Math.max(FEWEST_EVENTS, Math.min(EVENTS_OF_ALL_RANKS / ranks, MOST_EVENTS));
  }

  /** For the native that this thread is just leaving. */
  void add(long nanos, long bytes) {
    long start = System.nanoTime() - origin - nanos;
    Caller caller = STACK.walk(Caller::in);
    if (caller != null) {
      add(caller, start, nanos, bytes);
    }
  }

  @SuppressWarnings("deprecation") // Its successor came with JDK 19.
  private synchronized void add(Caller caller, long start, long nanos, long bytes) {
    List<String> key = List.of(caller.call, caller.place, caller.instruction);
    if (sites.size() >= MOST_LINES && !sites.containsKey(key)) {
      key = List.of(caller.call, "other lines");
    }
    Site site = sites.computeIfAbsent(key, it -> new Site(new Line(it.get(0), it.get(1))));
    site.add(caller.path, nanos, bytes);
    if (nanos < shortestKept) {
      eventsLeftOut++;
      return;
    }
    events.add(new Event(site.line, Thread.currentThread().getId(), start, nanos, bytes));
    if (events.size() > mostEvents) {
      keepLongerHalf();
    }
  }

  private void keepLongerHalf() {
    events.sort(Comparator.comparingLong(event -> -event.nanos));
    List<Event> shorter = events.subList(events.size() / 2, events.size());
    shortestKept = shorter.get(0).nanos + 1;
    eventsLeftOut += shorter.size();
    shorter.clear();
  }

  synchronized byte[] encode() {
    List<Line> lines = new ArrayList<>();
    for (Site site : sites.values()) {
      site.line.calls = site.calls();
      lines.add(site.line);
    }
    events.sort(Comparator.comparingLong(event -> event.start));
    return new Records(System.nanoTime() - origin, lines, events, eventsLeftOut).encode();
  }

  /** A public call, the place that made it, and the way from there to a native. */
  private static final class Caller {
    final String call;
    final String place;

    /** Tells apart the calls on one line. */
    final String instruction;

    final int path;

    Caller(String call, String place, String instruction, int path) {
      this.instruction = instruction;
      this.call = call;
      this.place = place;
      this.path = path;
    }

    /** Null on a thread of the library's own. */
    static @Nullable Caller in(Stream<StackFrame> stack) {
      CallSite site = new CallSite();
      int path = 0;
      String place = "the start of a thread";
      String instruction = "";
      for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
        StackFrame frame = frames.next();
        path = 31 * (31 * path + frame.getMethodName().hashCode()) + frame.getByteCodeIndex();
        if (!site.goesOnThrough(frame.getDeclaringClass(), frame.getMethodName())) {
          place = CallSite.place(frame.toStackTraceElement());
          instruction = frame.getMethodName() + frame.getByteCodeIndex();
          break;
        }
      }
      return site.isFound() ? new Caller(site.call(), place, instruction, path) : null;
    }
  }

  /**
   * An add-on's call takes several natives. So the calls of a line are those of its busiest path,
   * among the paths that move data if any do.
   */
  private static final class Site {
    private static final int MOST_PATHS = 64;

    final Line line;

    /** For each path, its calls and its bytes. */
    private final Map<Integer, long[]> paths = new HashMap<>();

    Site(Line line) {
      this.line = line;
    }

    void add(int path, long nanos, long bytes) {
      line.nanos += nanos;
      line.bytes += bytes;
      int key = paths.size() < MOST_PATHS || paths.containsKey(path) ? path : 0;
      long[] tally = paths.computeIfAbsent(key, it -> new long[2]);
      tally[0]++;
      tally[1] += bytes;
    }

    long calls() {
      return paths.values().stream()
          .filter(tally -> tally[1] > 0 || line.bytes == 0)
          .mapToLong(tally -> tally[0])
          .max()
          .orElse(0);
    }
  }
}
