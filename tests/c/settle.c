/* Preloaded into MPICH jobs over TCP. With UCX, MPICH 4.0's MPI_Finalize often hangs, in C too,
 * when one rank enters it while another is still inside its last call. This keeps them apart. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <unistd.h>

enum { MPICH_COMM_WORLD = 0x44000000 };

int MPI_Finalize(void) {
  int (*barrier)(int) = dlsym(RTLD_DEFAULT, "PMPI_Barrier");
  int (*finalize)(void) = dlsym(RTLD_DEFAULT, "PMPI_Finalize");
  barrier(MPICH_COMM_WORLD);
  usleep(500000);
  return finalize();
}
