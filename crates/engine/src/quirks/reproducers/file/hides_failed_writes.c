/* A collective write succeeds with its full count although the file could take only a part. Two
 * ranks or fewer would write separately, and notice.
 * Ranks: 3 */
#include "scratch_file.h"

static char data[2 * SIZE_LIMIT];

int main(void) {
  start(3);
  MPI_Status status;
  MUST(open_file("data"));
  limit_file_size();
  int code = MPI_File_write_at_all(file, rank * sizeof data, data, sizeof data, MPI_BYTE, &status);
  int claims_all = code == MPI_SUCCESS && bytes_moved(&status) == sizeof data;
  return close_and_finish(fault_if(claims_all, "the full count"));
}
