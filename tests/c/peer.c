/* The C rank of a job of two. It returns each message of ints with 1 added to every element, until
 * one has tag 1, and then joins a reduction. */
#include <mpi.h>
#include <stdio.h>

enum { MOST = 1 << 20, LAST_TAG = 1 };
static int data[MOST];

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  for (;;) {
    MPI_Status status;
    MPI_Recv(data, MOST, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    if (status.MPI_TAG == LAST_TAG) break;
    int count;
    MPI_Get_count(&status, MPI_INT, &count);
    for (int i = 0; i < count; i++) data[i]++;
    MPI_Send(data, count, MPI_INT, status.MPI_SOURCE, 0, MPI_COMM_WORLD);
  }
  double sum = 2;
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  printf("C has %g\n", sum);
  return MPI_Finalize();
}
