/* A rank frees the request of a long send and finalizes, and the receiver waits for ever. The
 * transport must be one in which the receiver cannot fetch the message by itself.
 * Ranks: 2
 * Environment: UCX_TLS=self,posix
 * Shows as: a hang */
#include "../reproducer.h"

enum { BYTES = 1 << 24 };
static char buffer[BYTES];

int main(void) {
  start(2);
  if (rank == 1) {
    MPI_Request send;
    memset(buffer, 1, BYTES);
    MUST(MPI_Isend(buffer, BYTES, MPI_BYTE, 0, 0, WORLD, &send));
    MUST(MPI_Request_free(&send));
  } else {
    sleep(1);
    MUST(MPI_Recv(buffer, BYTES, MPI_BYTE, 1, 0, WORLD, MPI_STATUS_IGNORE));
    REQUIRE(buffer[BYTES - 1] == 1);
  }
  /* `finish` would keep the sender out of MPI_Finalize until the message has arrived. */
  return MPI_Finalize();
}
