package mpi.junit.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** The idle jobs of one test run. JUnit closes the pool when the run ends. */
// JUnit before 5.13 closes only a CloseableResource.
@SuppressWarnings("deprecation")
final class JobPool implements AutoCloseable, ExtensionContext.Store.CloseableResource {
  /** Bounds the memory that idle JVMs hold. */
  private static final int MAX_IDLE_RANKS = 32;

  /** The job that has been idle longest comes first. */
  private final Map<JobSpec, Job> idle = new LinkedHashMap<>();

  /** Kept for the end of the run, since they are no fault of the test that needed the room. */
  private final List<Throwable> shutdownFailures = new ArrayList<>();

  static JobPool of(ExtensionContext test) {
    return test.getRoot()
        .getStore(ExtensionContext.Namespace.create(JobPool.class))
        .getOrComputeIfAbsent(JobPool.class, key -> new JobPool(), JobPool.class);
  }

  synchronized void run(ExtensionContext test) throws IOException, InterruptedException {
    MpiTest wanted = nearestAnnotation(test);
    JobSpec spec = new JobSpec(wanted, test);
    Job job = idle.remove(spec);
    if (job == null) {
      shrinkTo(MAX_IDLE_RANKS - spec.ranks);
      job = Job.start(spec);
    }
    try {
      job.run(test.getUniqueId(), Duration.ofSeconds(wanted.timeoutSeconds()));
    } finally {
      if (job.isReusable()) {
        idle.put(spec, job);
      } else {
        job.kill();
      }
    }
  }

  /** The test's own, or else that of its class or of the classes that this is nested in. */
  private static MpiTest nearestAnnotation(ExtensionContext test) {
    return AnnotationSupport.findAnnotation(test.getElement(), MpiTest.class)
        .orElseGet(() -> nearestAnnotation(test.getParent().orElseThrow()));
  }

  private void shrinkTo(int ranks) {
    while (idle.keySet().stream().mapToInt(spec -> spec.ranks).sum() > Math.max(ranks, 0)) {
      try {
        idle.remove(idle.keySet().iterator().next()).finish();
      } catch (AssertionError | IOException failure) {
        shutdownFailures.add(failure);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public synchronized void close() {
    idle.values().forEach(Job::askToQuit);
    shrinkTo(0);
    if (!shutdownFailures.isEmpty()) {
      AssertionError failure =
          new AssertionError("an MPI job did not end well", shutdownFailures.get(0));
      shutdownFailures.stream().skip(1).forEach(failure::addSuppressed);
      throw failure;
    }
  }
}
