/** Runs JUnit tests in real MPI processes. */
module mpi.junit {
  requires mpi;
  requires transitive org.junit.jupiter.api;
  requires org.junit.platform.launcher;
  requires static org.jspecify;

  exports mpi.junit;

  opens mpi.junit.internal to
      org.junit.platform.commons;

  provides org.junit.platform.launcher.PostDiscoveryFilter with
      mpi.junit.internal.TemplateFilter;
}
