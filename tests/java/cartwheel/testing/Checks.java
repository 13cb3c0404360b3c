package cartwheel.testing;

import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.function.Executable;

/**
 * Runs labelled cases and fails on closing if any did. A rank that fails one case goes on to the
 * next, so it stays in step with the others and one run shows every failure.
 */
public final class Checks implements AutoCloseable {
  private static final int MOST_SHOWN = 40;

  private final List<String> failures = new ArrayList<>();
  private final List<Throwable> causes = new ArrayList<>();
  private int cases;

  /** Runs one case. */
  public void run(Object label, Executable body) {
    cases++;
    try {
      body.execute();
    } catch (Throwable failure) {
      failures.add(label + ": " + failure);
      causes.add(failure);
    }
  }

  /** Runs {@link MpiAssertions#assertError} as a case. */
  public void error(int errorClass, String call, Executable body, String... parts) {
    run(new Throwable().getStackTrace()[1], () -> assertError(errorClass, call, body, parts));
  }

  @Override
  public void close() {
    assertTrue(cases > 0, "no case ran");
    if (!failures.isEmpty()) {
      String shown = failures.stream().limit(MOST_SHOWN).collect(Collectors.joining("\n"));
      throw new AssertionError(
          failures.size() + " of " + cases + " cases failed:\n" + shown, causes.get(0));
    }
  }
}
