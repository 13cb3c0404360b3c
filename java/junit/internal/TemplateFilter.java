package mpi.junit.internal;

import static org.junit.platform.commons.support.AnnotationSupport.isAnnotated;

import java.lang.reflect.Method;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.TestTemplate;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;

/**
 * {@code @MpiTest} implies {@code @Test}, so JUnit finds a parameterized or repeated method that
 * has it twice. This drops the plain test.
 */
public final class TemplateFilter implements PostDiscoveryFilter {
  /** Called by JUnit. */
  public TemplateFilter() {}

  @Override
  public FilterResult apply(TestDescriptor test) {
    TestSource source = test.getSource().orElse(null);
    if (!(source instanceof MethodSource)
        || !test.getUniqueId().hasPrefix(UniqueId.forEngine("junit-jupiter"))
        || !test.getUniqueId().getLastSegment().getType().equals("method")) {
      return FilterResult.includedIf(true);
    }
    Method method = ((MethodSource) source).getJavaMethod();
    return FilterResult.includedIf(
        !isAnnotated(method, MpiTest.class) || !isAnnotated(method, TestTemplate.class));
  }
}
