/* A rank that is still polling answers another's goodbye, and its own then gets no answer.
 * Ranks: 2
 * Environment: MPIR_CVAR_NOLOCAL=1 UCX_TLS=self,tcp UCX_NET_DEVICES=lo FI_TCP_IFACE=lo
 * Shows as: a hang */
#include "../reproducer.h"

int main(void) {
  int found, value = 0;
  start(2);
  MUST(MPI_Sendrecv_replace(&value, 1, MPI_INT, 1 - rank, 0, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE));
  for (double until = MPI_Wtime() + rank; MPI_Wtime() < until;) {
    MUST(MPI_Iprobe(0, 0, WORLD, &found, MPI_STATUS_IGNORE));
  }
  return MPI_Finalize();
}
