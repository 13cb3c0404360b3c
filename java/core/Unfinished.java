package mpi.internal;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Collective work that has begun, and that {@code Finalize} ends if the program does not. Its ranks
 * began it together, so ending it in that order cannot deadlock.
 */
public final class Unfinished {
  private static final Set<Step<?>> ENDINGS = new LinkedHashSet<>();

  private Unfinished() {}

  public static synchronized void add(Step<?> ending) {
    ENDINGS.add(ending);
  }

  public static synchronized void remove(Step<?> ending) {
    ENDINGS.remove(ending);
  }

  private static synchronized List<Step<?>> all() {
    return List.copyOf(ENDINGS);
  }

  /** Nobody is left to catch a failure. */
  static void endAll() {
    for (Step<?> ending : all()) {
      try {
        ending.run();
      } catch (Exception e) {
        Job.abort("cannot finish what it has begun", e, 1);
      }
    }
  }
}
