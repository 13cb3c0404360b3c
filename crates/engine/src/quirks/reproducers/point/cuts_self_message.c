/* A rank sends 8 bytes to its own waiting receive of 4, and no call reports an error.
 * Ranks: 1 */
#include "../reproducer.h"

int main(void) {
  start(1);
  char sent[8] = {0}, room[8];
  MPI_Request receive;
  MUST(MPI_Irecv(room, 4, MPI_BYTE, 0, 0, WORLD, &receive));
  MUST(MPI_Send(sent, 8, MPI_BYTE, 0, 0, WORLD));
  return finish(fault_if(MPI_Wait(&receive, MPI_STATUS_IGNORE) == MPI_SUCCESS, "no error"));
}
