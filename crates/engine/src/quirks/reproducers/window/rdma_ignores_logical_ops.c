/* An accumulate with a logical operation gives the wrong integer.
 * Ranks: 2 */
#include "accumulate.h"

static int is_wrong(MPI_Op op, int32_t expected, const char *name) {
  _Alignas(16) int32_t held[4] = {6}, input = -3;
  accumulate(held, sizeof held, &input, 1, MPI_INT32_T, op);
  return fault_if(held[0] != expected, name);
}

int main(void) {
  start(2);
  int has_shown = is_wrong(MPI_LAND, 1, "MPI_LAND");
  has_shown |= is_wrong(MPI_LOR, 1, "MPI_LOR");
  has_shown |= is_wrong(MPI_LXOR, 0, "MPI_LXOR");
  return finish(has_shown);
}
