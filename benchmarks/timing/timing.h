/* Times the cases that the driver asks for, as Worker.java and Timing.java do. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define BATCH_NANOSECONDS 5e5

static int me;
static double time_box, best;

#define TIME(...)                                                                   \
  do {                                                                              \
    double fastest = best = 1e300, spent = 0;                                       \
    long calls = 1;                                                                 \
    for (int batches = 0; batches < 3 || spent < time_box;) {                       \
      MPI_Barrier(WORLD);                                                           \
      double start = MPI_Wtime();                                                   \
      for (long repeat = 0; repeat < calls; repeat++) {                             \
        __VA_ARGS__;                                                                \
      }                                                                             \
      double each = (MPI_Wtime() - start) * 1e9 / calls;                            \
      MPI_Allreduce(MPI_IN_PLACE, &each, 1, MPI_DOUBLE, MPI_MAX, WORLD);            \
      if (each < fastest) fastest = each;                                           \
      if (calls * fastest < time_box / 8 && calls * fastest < BATCH_NANOSECONDS) {  \
        calls *= 2;                                                                 \
      } else {                                                                      \
        if (each < best) best = each;                                               \
        spent += calls * (each < 3 * fastest ? each : 3 * fastest);                 \
        batches++;                                                                  \
      }                                                                             \
    }                                                                               \
  } while (0)

static void require(int holds, const char *call, const char *complaint) {
  if (holds) return;
  fprintf(stderr, "%s: %s\n", call, complaint);
  MPI_Abort(WORLD, 1);
}

/* Sets a case up, passes its step to TIME, and cleans up. */
static void run(const char *call, int bytes);

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &me);
  char path[4096], call[64];
  snprintf(path, sizeof path, "%s%d", argv[1], me);
  FILE *orders = fopen(path, "r");
  require(orders != NULL, path, "cannot be read");
  for (int bytes; fscanf(orders, "%63s %*s %d %*s %lf", call, &bytes, &time_box) == 3;) {
    best = -1;
    run(call, bytes);
    require(best >= 0, call, "no such call");
    if (me == 0) printf("time %f\n", best);
    fflush(stdout);
  }
  MPI_Finalize();
}
