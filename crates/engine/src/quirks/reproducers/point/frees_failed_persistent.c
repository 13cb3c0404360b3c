/* Waiting for a persistent receive whose message is too long frees the request.
 * Ranks: 2 */
#include "../reproducer.h"

int main(void) {
  start(2);
  int values[8] = {0};
  if (rank == 1) {
    MUST(MPI_Send(values, 8, MPI_INT, 0, 0, WORLD));
    MUST(MPI_Send(values, 4, MPI_INT, 0, 0, WORLD));
    return finish(0);
  }
  MPI_Request receive;
  MUST(MPI_Recv_init(values, 4, MPI_INT, 1, 0, WORLD, &receive));
  MUST(MPI_Start(&receive));
  REQUIRE(class_of(MPI_Wait(&receive, MPI_STATUS_IGNORE)) == MPI_ERR_TRUNCATE);
  if (fault_if(receive == MPI_REQUEST_NULL, "the request is gone")) return finish(1);
  MUST(MPI_Start(&receive));
  MUST(MPI_Wait(&receive, MPI_STATUS_IGNORE));
  MUST(MPI_Request_free(&receive));
  return finish(0);
}
