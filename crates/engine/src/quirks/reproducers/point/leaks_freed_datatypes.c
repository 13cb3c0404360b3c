/* On UCX, a freed type with gaps leaks 64 bytes, wherever bit 31 of the heap's addresses is set: MPICH
 * takes the address for an `int`, and a negative one for none.
 * Ranks: 1 */
#include "../reproducer.h"
#include <malloc.h>

enum { TYPES = 100000, BIT = 31 };

int main(void) {
  /* So that the fault shows in every run, and not in every other. */
  uintptr_t end = (uintptr_t)sbrk(0), half = (uintptr_t)1 << BIT;
  if (!(end & half)) REQUIRE(sbrk(half - end % half) != (void *)-1);
  start(1);
  size_t before = mallinfo2().uordblks;
  for (int i = 0; i < TYPES; i++) {
    MPI_Datatype type;
    MUST(MPI_Type_vector(2, 1, 3, MPI_INT, &type));
    MUST(MPI_Type_commit(&type));
    MUST(MPI_Type_free(&type));
  }
  return finish(fault_if(mallinfo2().uordblks > before + 16 * TYPES, "freed types keep memory"));
}
