/* The C side of Mpi4Speed: a persistent allreduce of 8 bytes, in nanoseconds. */
#include <mpi.h>
#include <stdio.h>

enum { BATCHES = 300, CALLS = 1000 };

int main(void) {
#if MPI_VERSION < 4
  puts("allReduceInit, C: this MPI is older than 4.0");
#else
  MPI_Init(NULL, NULL);
  int rank;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  double own = 1, sum, best = 1e9;
  MPI_Request request;
  MPI_Allreduce_init(&own, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL, &request);
  for (int batch = 0; batch < BATCHES; batch++) {
    double start = MPI_Wtime();
    for (int call = 0; call < CALLS; call++) {
      MPI_Start(&request);
      MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    double time = MPI_Wtime() - start;
    best = time < best ? time : best;
  }
  if (rank == 0) printf("allReduceInit, C: %.0f ns\n", best * 1e9 / CALLS);
  MPI_Request_free(&request);
  MPI_Finalize();
#endif
  return 0;
}
