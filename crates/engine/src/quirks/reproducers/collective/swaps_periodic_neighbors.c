/* On a periodic axis of one or two ranks both neighbours are the same process, and a neighbour
 * all-to-all delivers its two blocks the wrong way round.
 * Ranks: 2 */
#include "../reproducer.h"

static const int sent[] = {1, 2};
static int received[2];

/* What is sent to the left arrives from the right. */
static int is_swapped(const char *call) {
  int has_shown = fault_if(received[0] != sent[1] || received[1] != sent[0], call);
  memset(received, 0, sizeof received);
  return has_shown;
}

/* Runs the blocking and the nonblocking form. */
#define TRY(blocking, nonblocking, ...)                                      \
  MUST(blocking(sent, __VA_ARGS__, received, __VA_ARGS__, ring));            \
  has_shown |= is_swapped(#blocking);                                        \
  MUST(nonblocking(sent, __VA_ARGS__, received, __VA_ARGS__, ring, &request)); \
  MUST(MPI_Wait(&request, MPI_STATUS_IGNORE));                               \
  has_shown |= is_swapped(#nonblocking)

int main(void) {
  start(2);
  int has_shown = 0, is_periodic = 1, counts[] = {1, 1}, places[] = {0, 1};
  MPI_Aint offsets[] = {0, sizeof(int)};
  MPI_Datatype types[] = {MPI_INT, MPI_INT};
  MPI_Request request;
  for (int length = 1; length <= 2; length++) {
    MPI_Comm ring;
    MUST(MPI_Cart_create(length == 1 ? MPI_COMM_SELF : WORLD, 1, &length, &is_periodic, 0, &ring));
    TRY(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, 1, MPI_INT);
    TRY(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv, counts, places, MPI_INT);
    TRY(MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw, counts, offsets, types);
  }
  return finish(has_shown);
}
