package mpi.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import mpi.junit.internal.MpiExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test that runs in several processes, with MPI initialised. On a class, it applies to
 * every test in the class and in its {@code @Nested} classes, {@code @ParameterizedTest} and
 * {@code @RepeatedTest} included. The nearest annotation counts.
 *
 * <p>Each rank runs the test and its {@code @BeforeEach} and {@code @AfterEach} methods on the
 * thread that initialised MPI. The test fails if any rank fails, crashes or outlasts the time
 * limit, and is skipped if an assumption fails on any rank. Tests that ask for the same ranks,
 * threads and JVM arguments share a job.
 *
 * <p>JUnit also constructs the class, and runs its {@code @BeforeAll} and {@code @AfterAll}
 * methods, in the JVM that starts the job. MPI is not initialised there, so those must not call it.
 */
@Documented
@Inherited
@Target({ElementType.METHOD, ElementType.TYPE})
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(MpiExtension.class)
public @interface MpiTest {
  /** Returns the number of processes, which is the size of {@code MPI.COMM_WORLD}. */
  int ranks();

  /** Returns the level of thread support that MPI is initialised with. */
  Threads threads() default Threads.SINGLE;

  /** Returns the seconds that the test may take, not counting the start of its job. */
  int timeoutSeconds() default 60;

  /** Returns further arguments for each rank's JVM, such as {@code -Xmx2g}. */
  String[] jvmArgs() default {};

  /** MPI's levels of thread support. */
  enum Threads {
    /** One thread, as after {@code MPI.Init}. */
    SINGLE,
    /** Only the thread that runs the test calls MPI. */
    FUNNELED,
    /** Any thread calls MPI, one at a time. */
    SERIALIZED,
    /** Any thread calls MPI at any time. */
    MULTIPLE
  }
}
