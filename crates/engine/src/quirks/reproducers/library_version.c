/* For `scripts/quirks`: prints the text by which the table knows an MPI. Needs no launcher. */
#include <mpi.h>
#include <stdio.h>

int main(void) {
  char text[MPI_MAX_LIBRARY_VERSION_STRING];
  int length;
  if (MPI_Get_library_version(text, &length) != MPI_SUCCESS) return 1;
  puts(text);
  return 0;
}
