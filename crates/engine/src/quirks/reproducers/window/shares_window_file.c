/* Two disjoint communicators make windows at the same time, and get the same backing file. One
 * fails to open it, or both use it. This is a race, so a clean run proves little.
 * Ranks: 4
 * Shows as: a crash or a hang */
#include "../reproducer.h"

enum { ROUNDS = 200 };

int main(void) {
  start(4);
  MPI_Comm pair;
  MUST(MPI_Comm_split(WORLD, rank / 2, 0, &pair));
  for (int round = 0; round < ROUNDS; round++) {
    _Alignas(16) int held = -1;
    MPI_Win window;
    alarm(PATIENCE_SECONDS);
    MUST(MPI_Barrier(WORLD));
    int code = MPI_Win_create(&held, sizeof held, 1, MPI_INFO_NULL, pair, &window);
    /* The partner may still be in the call, so this rank cannot `finish`. */
    if (fault_if(code != MPI_SUCCESS, "no window")) return FAULT_SHOWN;
    MUST(MPI_Win_fence(0, window));
    MUST(MPI_Put(&rank, 1, MPI_INT, 1 - rank % 2, 0, 1, MPI_INT, window));
    MUST(MPI_Win_fence(0, window));
    if (fault_if(held != (rank ^ 1), "a put went astray")) return FAULT_SHOWN;
    MUST(MPI_Win_free(&window));
  }
  return finish(0);
}
