/* A name with a colon is refused, or opens the file whose name follows the colon.
 * Ranks: 1 */
#include "scratch_file.h"

static int is_misread(const char *name) {
  if (open_file(name) != MPI_SUCCESS) return fault_if(1, name);
  int has_shown = fault_if(access(name, F_OK) != 0, name);
  MUST(MPI_File_close(&file));
  return has_shown;
}

int main(void) {
  start(1);
  return finish(is_misread("12:00") + is_misread("ufs:data"));
}
