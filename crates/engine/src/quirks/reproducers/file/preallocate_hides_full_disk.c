/* MPI_File_preallocate succeeds although the file cannot grow that far. It also fails on a file
 * that holds data and is open for writing only.
 * Ranks: 1 */
#include "scratch_file.h"

int main(void) {
  start(1);
  MUST(MPI_File_open(WORLD, "written", MPI_MODE_WRONLY | MPI_MODE_CREATE, MPI_INFO_NULL, &file));
  MUST(MPI_File_write_at(file, 0, "abcdefgh", 8, MPI_BYTE, MPI_STATUS_IGNORE));
  int has_shown = fault_if(MPI_File_preallocate(file, 100) != MPI_SUCCESS, "a write-only file");
  MUST(MPI_File_close(&file));

  MUST(open_file("data"));
  limit_file_size();
  int code = MPI_File_preallocate(file, 2 * SIZE_LIMIT);
  return close_and_finish(fault_if(code == MPI_SUCCESS, "no error") || has_shown);
}
