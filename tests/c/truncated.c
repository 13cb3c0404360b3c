/* Tells whether the MPI reports a message that is too long for its receive in a nonblocking
 * collective, which some do not. Runs on 2 ranks. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN);
  int rank, sent[5] = {0}, room[10];
  MPI_Comm_rank(world, &rank);
  MPI_Request request;
  MPI_Igather(sent, 4 + rank, MPI_INT, room, 4, MPI_INT, 0, world, &request);
  int code = MPI_Wait(&request, MPI_STATUS_IGNORE);
  if (rank == 0) printf("nonblocking %s\n", code == MPI_SUCCESS ? "silent" : "reported");
  return MPI_Finalize();
}
