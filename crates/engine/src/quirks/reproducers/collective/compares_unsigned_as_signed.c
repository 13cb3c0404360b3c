/* MPI_MAX and MPI_MIN take the largest unsigned value for -1, in reductions and in windows.
 * Ranks: 2 */
#include "../window/accumulate.h"

static int misorders(MPI_Datatype type, const char *name) {
  uint16_t own = rank ? UINT16_MAX : 0, largest = own, smallest = own;
  MUST(MPI_Allreduce(&own, &largest, 1, type, MPI_MAX, WORLD));
  MUST(MPI_Allreduce(&own, &smallest, 1, type, MPI_MIN, WORLD));
  return fault_if((uint8_t)largest != UINT8_MAX || (uint8_t)smallest != 0, name);
}

int main(void) {
  start(2);
  _Alignas(16) uint8_t held[16] = {1}, largest = UINT8_MAX;
  accumulate(held, sizeof held, &largest, 1, MPI_UINT8_T, MPI_MAX);
  int has_shown = fault_if(held[0] != largest, "accumulate");
  has_shown |= misorders(MPI_UINT8_T, "uint8");
  has_shown |= misorders(MPI_UINT16_T, "uint16");
  return finish(has_shown);
}
