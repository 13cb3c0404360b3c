package cartwheel.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs a class of specimens, which are tests that are meant to fail, and keeps their results. */
final class Suite implements TestExecutionListener {
  /** The tag that keeps specimens out of the build's own test run. */
  static final String SPECIMEN = "specimen";

  private final Map<String, TestExecutionResult> results = new HashMap<>();
  private int tests;

  static Suite run(Class<?> specimens, Map<String, String> configuration) {
    Suite suite = new Suite();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectClass(specimens))
                .configurationParameters(configuration)
                .build(),
            suite);
    return suite;
  }

  /** Runs the class that is named, as a program of its own. */
  public static void main(String[] args) throws ClassNotFoundException {
    run(Class.forName(args[0]), Map.of());
  }

  int tests() {
    return tests;
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    tests += test.isTest() ? 1 : 0;
    results.put(test.getDisplayName().replace("()", ""), result);
  }

  /** Checks how a test ended and that its report has each of the texts, and returns the report. */
  String assertEnded(String test, Status status, String... texts) {
    TestExecutionResult result = results.get(test);
    StringWriter trace = new StringWriter();
    result.getThrowable().ifPresent(thrown -> thrown.printStackTrace(new PrintWriter(trace)));
    String report = trace.toString();
    assertEquals(status, result.getStatus(), report);
    for (String text : texts) {
      assertTrue(report.contains(text), () -> "expected '" + text + "' in " + report);
    }
    return report;
  }
}
