/* A library that looks like an MPI to the loader. Build it with -DVERSION="..." -DMARKER=symbol,
 * and -DABI= its version of the standard ABI, or -1. */
#include <string.h>

int MARKER;

int PMPI_Init(void) { return 1; }

int PMPI_Abi_get_version(int *major, int *minor) {
  *major = *minor = ABI;
  return 0;
}

int PMPI_Get_library_version(char *text, int *length) {
  *length = (int)strlen(strcpy(text, VERSION));
  return 0;
}
