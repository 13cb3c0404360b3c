/* A compare-and-swap of 8 bytes crashes if the target is the caller itself.
 * Ranks: 2
 * Shows as: a crash */
#include "accumulate.h"

int main(void) {
  start(2);
  _Alignas(16) int64_t held = 5, expected = 5, replacement = 6, old = 0;
  MPI_Win window = expose(&held, sizeof held);
  MUST(MPI_Win_fence(0, window));
  MUST(MPI_Compare_and_swap(&replacement, &expected, &old, MPI_INT64_T, rank, 0, window));
  MUST(MPI_Win_fence(0, window));
  MUST(MPI_Win_free(&window));
  return finish(fault_if(old != expected || held != replacement, "wrong values"));
}
