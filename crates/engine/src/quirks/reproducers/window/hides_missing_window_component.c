/* Where no one-sided component can serve a window, the error is MPI_ERR_WIN, "invalid window",
 * though the call takes no window. The `sm` component cannot expose a program's own memory.
 * Ranks: 2
 * Environment: OMPI_MCA_osc=sm */
#include "../reproducer.h"

int main(void) {
  start(2);
  _Alignas(16) char memory[16];
  MPI_Win window;
  int code = MPI_Win_create(memory, sizeof memory, 1, MPI_INFO_NULL, WORLD, &window);
  if (code == MPI_SUCCESS) MUST(MPI_Win_free(&window));
  return finish(fault_if(class_of(code) == MPI_ERR_WIN, "MPI_ERR_WIN"));
}
