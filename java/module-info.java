/** MPI for Java, on Open MPI and MPICH. */
@SuppressWarnings("module") // The JUnit extension is compiled after this module.
module mpi {
  requires java.management;
  requires static org.jspecify;

  exports mpi;
  exports mpi.objects;
  exports mpi.tasks;
  exports mpi.mesh;
  exports mpi.grid;
  exports mpi.launch;
  exports mpi.internal to
      mpi.junit;
  exports mpi.launch.internal to
      mpi.junit;

  uses mpi.internal.Face;

  provides mpi.internal.Face with
      mpi.internal.face.OpenMpiFace;
}
