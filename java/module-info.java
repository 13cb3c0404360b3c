/** MPI for Java, on Open MPI and MPICH. */
module mpi {
  requires java.management;
  requires static org.jspecify;

  exports mpi;
  exports mpi.objects;
  exports mpi.mesh;
  exports mpi.grid;

  uses mpi.internal.Face;

  provides mpi.internal.Face with
      mpi.internal.face.OpenMpiFace;
}
