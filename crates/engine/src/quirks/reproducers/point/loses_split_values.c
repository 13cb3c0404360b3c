/* A long packed message fails to arrive in pairs with gaps, since the fragments in which it travels
 * end inside values. Their size depends on the transport, so a clean run proves little.
 * Ranks: 2 */
#include "../reproducer.h"

enum { COUNT = 50000 };

static struct {
  double value;
  int index;
} pairs[COUNT];
static char packed[sizeof pairs];

int main(void) {
  start(2);
  if (rank == 1) {
    int bytes = 0;
    for (int i = 0; i < COUNT; i++) pairs[i].value = pairs[i].index = ~i;
    MUST(MPI_Pack(pairs, COUNT, MPI_DOUBLE_INT, packed, sizeof packed, &bytes, WORLD));
    MUST(MPI_Send(packed, bytes, MPI_PACKED, 0, 0, WORLD));
    return finish(0);
  }
  int wrong = MPI_Recv(pairs, COUNT, MPI_DOUBLE_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
  for (int i = 0; i < COUNT; i++) wrong |= pairs[i].value != ~i || pairs[i].index != ~i;
  return finish(fault_if(wrong, "the pairs did not arrive"));
}
