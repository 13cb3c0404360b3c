/* MPI_Finalize fails if a window over the program's memory has not been freed.
 * Ranks: 2
 * Shows as: a crash */
#include "accumulate.h"

int main(void) {
  start(2);
  static _Alignas(16) int held[4];
  MPI_Win window = expose(held, sizeof held);
  MUST(MPI_Win_fence(0, window));
  MUST(MPI_Put(&rank, 1, MPI_INT, 1 - rank, 0, 1, MPI_INT, window));
  MUST(MPI_Win_fence(0, window));
  return finish(0);
}
