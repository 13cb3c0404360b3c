/* Tells whether the MPI reports a message that is too long for its receive, in two cases where some
 * do not: a short one to oneself, and one in a nonblocking collective. Runs on 2 ranks. */
#include <mpi.h>
#include <stdio.h>

static void tell(int rank, const char *where, MPI_Request *request) {
  int code = MPI_Wait(request, MPI_STATUS_IGNORE);
  if (rank == 0) printf("%s %s\n", where, code == MPI_SUCCESS ? "silent" : "reported");
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN);
  int rank, sent[5] = {0}, room[10];
  MPI_Comm_rank(world, &rank);
  MPI_Request request;

  MPI_Irecv(room, 4, MPI_INT, rank, 0, world, &request);
  MPI_Send(sent, 5, MPI_INT, rank, 0, world);
  tell(rank, "self", &request);

  MPI_Igather(sent, 4 + rank, MPI_INT, room, 4, MPI_INT, 0, world, &request);
  tell(rank, "nonblocking", &request);
  return MPI_Finalize();
}
