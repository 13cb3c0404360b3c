/* A view of every other byte of 8 holds 4, but a read of 100 reports another count.
 * Ranks: 1 */
#include "scratch_file.h"

int main(void) {
  start(1);
  char data[100];
  MPI_Status status;
  MUST(open_file("data"));
  MUST(MPI_File_write_at(file, 0, "abcdefgh", 8, MPI_BYTE, &status));
  view_every_other_byte();
  MUST(MPI_File_read_at(file, 0, data, sizeof data, MPI_BYTE, &status));
  int has_shown = fault_if(bytes_moved(&status) != 4, "read at an offset");
  MUST(MPI_File_read_shared(file, data, sizeof data, MPI_BYTE, &status));
  has_shown |= fault_if(bytes_moved(&status) != 4, "read at the shared pointer");
  return close_and_finish(has_shown);
}
