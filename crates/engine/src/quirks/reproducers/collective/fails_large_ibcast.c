/* MPI_Ibcast of 2 GiB or more ends with an error on the ranks that receive.
 * Ranks: 2 */
#include "../reproducer.h"

int main(void) {
  start(2);
  int count = (1 << 28) + 2;
  int64_t *data = calloc(count, sizeof *data);
  REQUIRE(data);
  MPI_Request request;
  MUST(MPI_Ibcast(data, count, MPI_INT64_T, 0, WORLD, &request));
  return finish(fault_if(MPI_Wait(&request, MPI_STATUS_IGNORE) != MPI_SUCCESS, "MPI_Ibcast"));
}
