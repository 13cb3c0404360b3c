/* MPI_Neighbor_alltoallw loses blocks where a rank has more sources than destinations. The
 * outcome depends on what fresh heap memory holds, so the C library is told to clear it.
 * Ranks: 3
 * Environment: GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=255
 * Shows as: a crash or a hang */
#include "../reproducer.h"

int main(void) {
  start(3);
  /* Ranks 1 and 2 send their numbers to rank 0. The arrays have an entry for every rank. */
  int sources[] = {1, 2}, destinations[] = {0}, ones[] = {1, 1, 1}, received[2] = {0};
  MPI_Aint offsets[] = {0, sizeof(int), 0};
  MPI_Datatype types[] = {MPI_INT, MPI_INT, MPI_INT};
  MPI_Comm graph;
  MUST(MPI_Dist_graph_create_adjacent(WORLD, rank ? 0 : 2, sources, ones, rank ? 1 : 0,
                                      destinations, ones, MPI_INFO_NULL, 0, &graph));
  int wrong =
      MPI_Neighbor_alltoallw(&rank, ones, offsets, types, received, ones, offsets, types, graph);
  wrong |= rank == 0 && memcmp(received, sources, sizeof received) != 0;
  return finish(fault_if(wrong, "blocks are lost"));
}
