/* An accumulate of one MPI_SHORT_INT stores only a part of the index.
 * Ranks: 2 */
#include "accumulate.h"

int main(void) {
  start(2);
  _Alignas(16) struct {
    short value;
    int index;
  } held = {4, -1}, input = {2, 1 << 20};
  accumulate(&held, sizeof held, &input, 1, MPI_SHORT_INT, MPI_MINLOC);
  return finish(fault_if(held.value != input.value || held.index != input.index, "wrong pair"));
}
