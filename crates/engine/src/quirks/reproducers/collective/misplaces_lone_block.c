/* In a communicator of one rank, MPI_Alltoallw takes its displacement in bytes for one in extents,
 * or a v collective ignores its displacement.
 * Ranks: 1 */
#include "../reproducer.h"

static int sent[32] = {0, 7}, received[32];

static int is_misplaced(const char *call) {
  int has_shown = fault_if(received[1] != 7, call);
  memset(received, 0, sizeof received);
  return has_shown;
}

/* Runs the blocking and the nonblocking form. */
#define TRY(blocking, nonblocking, ...)           \
  MUST(blocking(__VA_ARGS__, alone));             \
  has_shown |= is_misplaced(#blocking);           \
  MUST(nonblocking(__VA_ARGS__, alone, &request)); \
  MUST(MPI_Wait(&request, MPI_STATUS_IGNORE));    \
  has_shown |= is_misplaced(#nonblocking)

int main(void) {
  start(1);
  int has_shown = 0, one[] = {1}, bytes[] = {sizeof(int)};
  MPI_Datatype type = MPI_INT;
  MPI_Comm alone = WORLD;
  MPI_Request request;
  TRY(MPI_Alltoallw, MPI_Ialltoallw, sent, one, bytes, &type, received, one, bytes, &type);
  TRY(MPI_Alltoallv, MPI_Ialltoallv, sent, one, one, type, received, one, one, type);
  TRY(MPI_Allgatherv, MPI_Iallgatherv, sent + 1, 1, type, received, one, one, type);
  TRY(MPI_Gatherv, MPI_Igatherv, sent + 1, 1, type, received, one, one, type, 0);
  TRY(MPI_Scatterv, MPI_Iscatterv, sent, one, one, type, received + 1, 1, type, 0);
  return finish(has_shown);
}
