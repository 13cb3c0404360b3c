/* After MPI_Win_flush_all, a get from a target that MPI_Win_lock locked has not yet arrived.
 * Ranks: 2 */
#include "accumulate.h"

enum { COUNT = 1 << 16, ROUNDS = 20 };
static _Alignas(16) int held[COUNT], fetched[COUNT];

int main(void) {
  start(2);
  for (int i = 0; i < COUNT; i++) held[i] = i + 1;
  MPI_Win window = expose(held, sizeof held);
  int wrong = 0;
  for (int round = 0; round < ROUNDS; round++) {
    int count = round % 2 ? COUNT : 1;
    memset(fetched, 0, sizeof fetched);
    MUST(MPI_Win_lock(MPI_LOCK_SHARED, 1 - rank, 0, window));
    MUST(MPI_Get(fetched, count, MPI_INT, 1 - rank, 0, count, MPI_INT, window));
    MUST(MPI_Win_flush_all(window));
    wrong |= fetched[count - 1] != count;
    MUST(MPI_Win_unlock(1 - rank, window));
    REQUIRE(fetched[count - 1] == count);
  }
  MUST(MPI_Win_free(&window));
  return finish(fault_if(wrong, "the data came only with the unlock"));
}
