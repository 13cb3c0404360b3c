/* A persistent gather takes the root's own block when it is made, not when it is started. Scatter
 * and all-gather also go wrong when they are started again.
 * Ranks: 2 */
#include "../reproducer.h"

int main(void) {
  start(2);
  int has_shown = 0;
#if MPI_VERSION >= 4
  int own = 0, all[2] = {0};
  MPI_Request request;
  MUST(MPI_Gather_init(&own, 1, MPI_INT, all, 1, MPI_INT, 0, WORLD, MPI_INFO_NULL, &request));
  own = 7;
  MUST(MPI_Start(&request));
  MUST(MPI_Wait(&request, MPI_STATUS_IGNORE));
  MUST(MPI_Request_free(&request));
  has_shown = fault_if(rank == 0 && (all[0] != 7 || all[1] != 7), "MPI_Gather_init");
#endif
  return finish(has_shown);
}
