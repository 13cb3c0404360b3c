/** MPI for Java, on Open MPI and MPICH. */
module mpi {
  requires static org.jspecify;
}
