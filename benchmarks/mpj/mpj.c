/* The twin of MpjSpeed.java's cases with numbers. An argument asks for MPI_THREAD_MULTIPLE. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define WORLD MPI_COMM_WORLD

static int me;
static double *in, *out;

static void ping_pong(int count) {
  if (me == 0) MPI_Send(in, count, MPI_DOUBLE, 1, 0, WORLD);
  MPI_Recv(in, count, MPI_DOUBLE, 1 - me, 0, WORLD, MPI_STATUS_IGNORE);
  if (me == 1) MPI_Send(in, count, MPI_DOUBLE, 0, 0, WORLD);
}

static void exchange(int count) {
  MPI_Request requests[2];
  MPI_Status statuses[2];
  MPI_Irecv(out, count, MPI_DOUBLE, 1 - me, 0, WORLD, requests);
  MPI_Isend(in, count, MPI_DOUBLE, 1 - me, 0, WORLD, requests + 1);
  MPI_Waitall(2, requests, statuses);
}

static void allreduce(int count) { MPI_Allreduce(in, out, count, MPI_DOUBLE, MPI_SUM, WORLD); }

static void bcast(int count) {
  for (int root = 0; root < 2; root++) MPI_Bcast(in, count, MPI_DOUBLE, root, WORLD);
}

static void measure(const char *name, int calls, void (*step)(int), int count) {
  double best = 1e300, deadline = MPI_Wtime() + 0.2;
  for (int more = 1; more; MPI_Bcast(&more, 1, MPI_INT, 0, WORLD)) {
    MPI_Barrier(WORLD);
    double start = MPI_Wtime();
    for (int i = 0; i < calls; i++) step(count);
    double end = MPI_Wtime();
    if (end - start < best) best = end - start;
    more = end < deadline;
  }
  if (me == 0) printf("%s %.0f\n", name, best * 1e9 / calls);
}

int main(int argc, char **argv) {
  int provided;
  MPI_Init_thread(&argc, &argv, argc > 1 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &provided);
  MPI_Comm_rank(WORLD, &me);
  in = malloc(sizeof(double) << 22);
  out = in + (1 << 21);
  for (int i = 0; i < 1 << 22; i++) in[i] = i;
  measure("array-8B", 2000, ping_pong, 1);
  measure("array-64KiB", 200, ping_pong, 1 << 13);
  measure("array-1MiB", 20, ping_pong, 1 << 17);
  measure("array-16MiB", 1, ping_pong, 1 << 21);
  measure("nonblocking-8B", 2000, exchange, 1);
  measure("allreduce-8B", 2000, allreduce, 1);
  measure("bcast-8B", 2000, bcast, 1);
  measure("allreduce-1MiB", 20, allreduce, 1 << 17);
  measure("bcast-1MiB", 20, bcast, 1 << 17);
  measure("array-100x100", 50, ping_pong, 100 * 100);
  measure("array-1000x1000", 2, ping_pong, 1000 * 1000);
  return MPI_Finalize();
}
