/* On 2 ranks, tells which of three accumulates this MPI gets wrong. */
#include <mpi.h>
#include <stdio.h>

static void report(const char *name, MPI_Op op, MPI_Datatype type, const int first[2],
                   const int in[2], const int expected[2]) {
  _Alignas(16) int held[2] = {first[0], first[1]};
  int rank;
  MPI_Win win;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Win_create(held, 2 * sizeof *held, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Win_fence(0, win);
  MPI_Accumulate(in, 1, type, 1 - rank, 0, 1, type, op, win);
  MPI_Win_fence(0, win);
  MPI_Win_free(&win);
  int right = held[0] == expected[0] && held[1] == expected[1];
  printf("%s is %s\n", name, right ? "right" : "wrong");
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  report("MAX", MPI_MAX, MPI_UINT8_T, (int[]){1, 0}, (int[]){255, 0}, (int[]){255, 0});
  report("LAND", MPI_LAND, MPI_INT32_T, (int[]){6, 0}, (int[]){-3, 0}, (int[]){1, 0});
  report("MINLOC", MPI_MINLOC, MPI_SHORT_INT, (int[]){4, -1}, (int[]){2, 1 << 20},
         (int[]){2, 1 << 20});
  return MPI_Finalize();
}
