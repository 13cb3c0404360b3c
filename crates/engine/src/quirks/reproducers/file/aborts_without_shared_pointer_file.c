/* A write at the shared pointer ends the job if the hidden file for that pointer cannot be made.
 * Here the folder is gone by then.
 * Ranks: 1
 * Shows as: a crash */
#include <sys/stat.h>

#include "../reproducer.h"

int main(void) {
  start(1);
  MPI_File file;
  REQUIRE(mkdir("folder", 0700) == 0);
  MUST(MPI_File_open(WORLD, "folder/data", MPI_MODE_RDWR | MPI_MODE_CREATE, MPI_INFO_NULL, &file));
  REQUIRE(unlink("folder/data") == 0 && rmdir("folder") == 0);
  /* Success and an error code are both sound answers. */
  MPI_File_write_shared(file, "x", 1, MPI_BYTE, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  return finish(0);
}
