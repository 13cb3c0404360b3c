/* The twin of Startup.java. */
#include <mpi.h>
#include <stdio.h>
#include <time.h>

static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

int main(void) {
  double start = nanoseconds();
  MPI_Init(NULL, NULL);
  double took = nanoseconds() - start;
  int me, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (me == 0) printf("time %.0f\nchecksum %d\n", took, ranks);
  fflush(stdout);
  MPI_Finalize();
}
