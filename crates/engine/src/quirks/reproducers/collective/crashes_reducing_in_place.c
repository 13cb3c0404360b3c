/* With long vectors, an in-place MPI_Reduce crashes at a root other than 0, and an in-place
 * MPI_Reduce_scatter aborts where a rank's block overlaps the start of the buffer.
 * Ranks: 2
 * Shows as: a crash */
#include "../reproducer.h"

enum { COUNT = 1 << 18 };
static int values[COUNT];

static void fill(void) {
  for (int i = 0; i < COUNT; i++) values[i] = i;
}

int main(void) {
  start(2);
  fill();
  const void *input = rank == 1 ? MPI_IN_PLACE : values;
  int wrong = MPI_Reduce(input, rank == 1 ? values : NULL, COUNT, MPI_INT, MPI_SUM, 1, WORLD);
  for (int i = 0; rank == 1 && i < COUNT; i++) wrong |= values[i] != 2 * i;
  int has_shown = fault_if(wrong, "reduce");

  fill();
  int counts[] = {1, COUNT - 1};
  wrong = MPI_Reduce_scatter(MPI_IN_PLACE, values, counts, MPI_INT, MPI_SUM, WORLD);
  for (int i = 0; i < counts[rank]; i++) wrong |= values[i] != 2 * (i + rank);
  return finish(fault_if(wrong, "reduce-scatter") || has_shown);
}
