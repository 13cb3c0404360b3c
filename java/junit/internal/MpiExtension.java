package mpi.junit.internal;

import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * JUnit meets each test twice. In the JVM that the build started, this extension hands the test to
 * a job instead of running it. In each rank of that job, it lets the test run.
 */
public final class MpiExtension implements InvocationInterceptor {
  /** The configuration parameter that is set only in a rank. */
  static final String IN_RANK = "cartwheel.junit.internal.rank";

  /** Called by JUnit. */
  public MpiExtension() {}

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext test)
      throws Throwable {
    runOnlyInRank(invocation, test);
  }

  @Override
  public void interceptTestMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext test)
      throws Throwable {
    runOnlyInRank(invocation, test);
    if (!inRank(test)) {
      JobPool.of(test).run(test);
    }
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext test)
      throws Throwable {
    interceptTestMethod(invocation, call, test);
  }

  @Override
  public <T> T interceptTestFactoryMethod(
      Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext test) {
    throw new ExtensionConfigurationException(
        "@MpiTest cannot run a @TestFactory in ranks; use a @ParameterizedTest");
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext test)
      throws Throwable {
    runOnlyInRank(invocation, test);
  }

  private static void runOnlyInRank(Invocation<Void> invocation, ExtensionContext test)
      throws Throwable {
    if (!inRank(test)) {
      invocation.skip();
      return;
    }
    try {
      invocation.proceed();
    } catch (Throwable thrown) {
      // Told at once, because the clean-up that follows may wait for ranks that never come.
      Connection.toDriver().send(Message.about(Message.Kind.THREW, thrown));
      throw thrown;
    }
  }

  private static boolean inRank(ExtensionContext test) {
    return test.getConfigurationParameter(IN_RANK).isPresent();
  }
}
