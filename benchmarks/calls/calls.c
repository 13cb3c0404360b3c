/* The twin of Calls.java: the floor for any binding on the same MPI. */
#include "../timing/timing.h"

static void large(double *buf) {
  ping_pong("array-64KiB", 250, buf, 8192, MPI_DOUBLE);
  ping_pong("array-1MiB", 20, buf, 1 << 17, MPI_DOUBLE);
  ping_pong("direct-1MiB", 20, buf, 1 << 17, MPI_DOUBLE);
  ping_pong("array-64MiB", 1, buf, 1 << 23, MPI_DOUBLE);
  MPI_Datatype column;
  MPI_Type_vector(1024, 1, 1024, MPI_DOUBLE, &column);
  MPI_Type_commit(&column);
  ping_pong("array-column", 100, buf, 1, column);
  MPI_Type_free(&column);
  double *out = buf + (1 << 17);
  TIME("allReduce-1MiB", 20, MPI_Allreduce(buf, out, 1 << 17, MPI_DOUBLE, MPI_SUM, WORLD));
}

static void small(double *buf) {
  MPI_Comm cart;
  int dims[] = {2, 1, 1}, periods[] = {1, 0, 1}, at[] = {1, 0, 0}, coords[3], a, b;
  MPI_Cart_create(WORLD, 3, dims, periods, 0, &cart);
  TIME("shift", 100000, MPI_Cart_shift(cart, 0, 1, &a, &b));
  TIME("getCoords", 100000, MPI_Cart_coords(cart, 1, 3, coords));
  TIME("getRank", 100000, MPI_Cart_rank(cart, at, &a));
  TIME("getTopo", 100000, MPI_Cart_get(cart, 3, dims, periods, coords));
  ping_pong("array-8B", 20000, buf, 1, MPI_DOUBLE);
  ping_pong("direct-8B", 20000, buf, 1, MPI_DOUBLE);
  TIME("allReduce-8B", 20000, MPI_Allreduce(buf, buf + 64, 1, MPI_DOUBLE, MPI_SUM, WORLD));
  MPI_Request requests[2];
  MPI_Status *volatile ignore = MPI_STATUSES_IGNORE;
  TIME("nonblocking-8B", 40000, {
    MPI_Irecv(buf + 64, 1, MPI_DOUBLE, 1 - me, 0, WORLD, requests);
    MPI_Isend(buf, 1, MPI_DOUBLE, 1 - me, 0, WORLD, requests + 1);
    MPI_Waitall(2, requests, ignore);
  });
}

int main(int argc, char **argv) {
  double *buf = large_buffer();
  begin();
  if (argc < 2 || strcmp(argv[1], "threads") != 0) small(buf);
  large(buf);
  MPI_Finalize();
}
