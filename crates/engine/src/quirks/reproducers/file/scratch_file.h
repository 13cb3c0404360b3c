/* A file in the current folder that is deleted when it is closed. */
#include <signal.h>
#include <sys/resource.h>

#include "../reproducer.h"

enum { SIZE_LIMIT = 4096 };

static MPI_File file;

static inline int open_file(const char *name) {
  int mode = MPI_MODE_RDWR | MPI_MODE_CREATE | MPI_MODE_DELETE_ON_CLOSE;
  return MPI_File_open(WORLD, name, mode, MPI_INFO_NULL, &file);
}

/* Makes writes past SIZE_LIMIT fail, as they would on a full disk. */
static inline void limit_file_size(void) {
  signal(SIGXFSZ, SIG_IGN);
  REQUIRE(setrlimit(RLIMIT_FSIZE, &(struct rlimit){SIZE_LIMIT, SIZE_LIMIT}) == 0);
}

static inline void view_every_other_byte(void) {
  MUST(MPI_File_set_view(file, 0, MPI_BYTE, spaced(MPI_BYTE, 2), "native", MPI_INFO_NULL));
}

static inline int bytes_moved(const MPI_Status *status) {
  int bytes;
  MUST(MPI_Get_count(status, MPI_BYTE, &bytes));
  return bytes;
}

static inline int close_and_finish(int has_shown) {
  MUST(MPI_File_close(&file));
  return finish(has_shown);
}
