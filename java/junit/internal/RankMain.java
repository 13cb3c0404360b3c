package mpi.junit.internal;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.Objects;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.Lifecycle;
import mpi.junit.MpiTest;
import mpi.junit.internal.Message.Kind;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * The program that each rank runs: it does what the driver says, all on the main thread. It starts
 * no other thread, so that MPI behaves as it does in an ordinary program.
 */
final class RankMain {
  private static final Map<String, String> CONFIGURATION =
      Map.of(
          MpiExtension.IN_RANK,
          "true",
          // The driver has decided that the test is enabled, and keeps the time.
          "junit.jupiter.conditions.deactivate",
          "*",
          "junit.jupiter.execution.timeout.mode",
          "disabled",
          "junit.jupiter.execution.parallel.enabled",
          "false");

  private RankMain() {}

  /** Takes the driver's address and port. */
  public static void main(String[] args) throws IOException, MPIException {
    String secret = Objects.requireNonNull(System.getenv(JobSpec.SECRET_VARIABLE));
    String log = System.getenv(mpi.launch.internal.Job.LOG_VARIABLE);
    Connection driver =
        Connection.open(InetAddress.getByName(args[0]), Integer.parseInt(args[1]), secret);
    Launcher junit =
        LauncherFactory.create(
            LauncherConfig.builder()
                .enableLauncherSessionListenerAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .enablePostDiscoveryFilterAutoRegistration(false)
                .build());
    while (true) {
      Message order = driver.receive();
      switch (order.kind) {
        case PROPERTY:
          String[] property = order.text.split("=", 2);
          System.getProperties().putIfAbsent(property[0], property[1]);
          break;
        case INIT:
          initialise(MpiTest.Threads.valueOf(order.text));
          long pid = ProcessHandle.current().pid();
          driver.send(Message.of(Kind.READY, mpi.internal.Job.rank() + " " + pid + " " + log));
          break;
        case RUN:
          driver.send(run(junit, order.text));
          break;
        case INSPECT:
          driver.send(Message.of(Kind.CLEAN, String.valueOf(Lifecycle.isAsNew())));
          break;
        case QUIT:
          if (Lifecycle.isRunning()) {
            MPI.Finalize();
          }
          System.exit(0);
          break;
        default:
          Runtime.getRuntime().halt(1);
      }
    }
  }

  private static void initialise(MpiTest.Threads threads) throws MPIException {
    if (threads == MpiTest.Threads.SINGLE) {
      MPI.Init(new String[0]);
      return;
    }
    int required =
        threads == MpiTest.Threads.MULTIPLE
            ? MPI.THREAD_MULTIPLE
            : threads == MpiTest.Threads.SERIALIZED ? MPI.THREAD_SERIALIZED : MPI.THREAD_FUNNELED;
    if (MPI.InitThread(new String[0], required) < required) {
      throw new IllegalStateException("this MPI does not provide THREAD_" + threads);
    }
  }

  private static Message run(Launcher junit, String uniqueId) {
    Outcome outcome = new Outcome();
    try {
      junit.execute(
          LauncherDiscoveryRequestBuilder.request()
              .selectors(selectUniqueId(uniqueId))
              .filters(EngineFilter.includeEngines("junit-jupiter"))
              .configurationParameters(CONFIGURATION)
              .build(),
          outcome);
    } catch (RuntimeException | OutOfMemoryError beyondJUnit) {
      return Message.about(Kind.FAILED, beyondJUnit);
    } finally {
      System.out.flush();
      System.err.flush();
    }
    return outcome.message != null
        ? outcome.message
        : Message.about(Kind.FAILED, new IllegalStateException("found no test " + uniqueId));
  }

  /** The result of the one test, unless something around it, such as its class, did worse. */
  private static final class Outcome implements TestExecutionListener {
    private @Nullable Message message;

    @Override
    public void executionFinished(TestIdentifier finished, TestExecutionResult result) {
      if (message != null && message.kind == Kind.FAILED) {
        return;
      }
      if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
        boolean failed = result.getStatus() == TestExecutionResult.Status.FAILED;
        Throwable thrown = result.getThrowable().orElseGet(AssertionError::new);
        message = Message.about(failed ? Kind.FAILED : Kind.SKIPPED, thrown);
      } else if (finished.isTest()) {
        message = Message.of(Kind.PASSED);
      }
    }
  }
}
