/* Windows over the program's own memory, which Open MPI serves with its `rdma` component. */
#include "../reproducer.h"

static inline MPI_Win expose(void *memory, size_t bytes) {
  MPI_Win window;
  MUST(MPI_Win_create(memory, bytes, 1, MPI_INFO_NULL, WORLD, &window));
  return window;
}

/* Each of two ranks accumulates `input` into the other's `held`. */
static inline void accumulate(void *held, size_t bytes, const void *input, int count,
                              MPI_Datatype type, MPI_Op op) {
  MPI_Win window = expose(held, bytes);
  MUST(MPI_Win_fence(0, window));
  MUST(MPI_Accumulate(input, count, type, 1 - rank, 0, count, type, op, window));
  MUST(MPI_Win_fence(0, window));
  MUST(MPI_Win_free(&window));
}
