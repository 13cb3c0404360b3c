/* A long message is written whole into a receive that has room for 16 bytes of it.
 * Ranks: 2 */
#include "../reproducer.h"

enum { BYTES = 1 << 20, ROOM = 16 };
static char buffer[BYTES];

int main(void) {
  start(2);
  if (rank == 1) {
    memset(buffer, 1, BYTES);
    MUST(MPI_Send(buffer, BYTES, MPI_BYTE, 0, 0, WORLD));
    return finish(0);
  }
  int code = MPI_Recv(buffer, ROOM, MPI_BYTE, 1, 0, WORLD, MPI_STATUS_IGNORE);
  REQUIRE(class_of(code) == MPI_ERR_TRUNCATE);
  return finish(fault_if(memchr(buffer + ROOM, 1, BYTES - ROOM) != NULL, "wrote past the count"));
}
