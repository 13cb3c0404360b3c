/* MPI_Ibcast from one group to another loses the message if the root's rank is not 0. A receiving
 * group of one rank loses only a type with gaps, and a larger group any type.
 * Ranks: 4 */
#include "../reproducer.h"

enum { COUNT = 50000, ROOT = 1 };
static int values[2 * COUNT];

/* The first `senders` ranks are the root's group. A step of 2 leaves gaps. */
static int loses(int senders, int step) {
  int receives = rank >= senders;
  MPI_Comm group, between;
  MUST(MPI_Comm_split(WORLD, receives, 0, &group));
  MUST(MPI_Intercomm_create(group, 0, WORLD, receives ? 0 : senders, 0, &between));
  for (int i = 0; i < COUNT; i++) values[step * i] = rank == ROOT ? i + 1 : 0;

  int root = receives ? ROOT : rank == ROOT ? MPI_ROOT : MPI_PROC_NULL;
  MPI_Datatype type = step == 1 ? MPI_INT : spaced(MPI_INT, step * sizeof(int));
  MPI_Request request;
  MUST(MPI_Ibcast(values, COUNT, type, root, between, &request));
  int wrong = MPI_Wait(&request, MPI_STATUS_IGNORE);
  for (int i = 0; receives && i < COUNT; i++) wrong |= values[step * i] != i + 1;
  return wrong;
}

int main(void) {
  start(4);
  int has_shown = fault_if(loses(3, 2), "a type with gaps, to one rank");
  return finish(fault_if(loses(2, 1), "MPI_INT, to two ranks") || has_shown);
}
