/* Shows, without Java, the faults of an MPI's file layer that mpi.File avoids in the same way on
 * every MPI. The others are in crates/engine/src/quirks/reproducers/file.
 * Usage: file_faults FAULT, in a scratch folder. Prints "sound" if the MPI does not have it. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static MPI_File file;
static MPI_Status status;
static MPI_Request request;
static char data[8192];

static int open_file(const char *name) {
  int amode = MPI_MODE_RDWR | MPI_MODE_CREATE | MPI_MODE_DELETE_ON_CLOSE;
  return MPI_File_open(MPI_COMM_WORLD, name, amode, MPI_INFO_NULL, &file);
}

static int bytes_moved(void) {
  int bytes;
  MPI_Get_count(&status, MPI_BYTE, &bytes);
  return bytes;
}

static void open_with_eight_bytes(void) {
  open_file("data");
  MPI_File_write_at(file, 0, "abcdefgh", 8, MPI_BYTE, &status);
}

static void open_with_size_limit(void) {
  struct rlimit limit = {4096, 4096};
  open_file("data");
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &limit);
}

static int short_write(void) {
  open_with_size_limit();
  return MPI_File_write_at(file, 0, data, sizeof data, MPI_BYTE, &status) != MPI_SUCCESS;
}

static int failing_nonblocking_write(void) {
  open_with_size_limit();
  return MPI_File_iwrite_at(file, 8000, data, 8, MPI_BYTE, &request) != MPI_SUCCESS ||
         MPI_Wait(&request, &status) != MPI_SUCCESS;
}

/* Needs two ranks, which interleave their data in several rounds. */
static int failing_collective_write(void) {
  int rank;
  MPI_Datatype gapped;
  MPI_Info hints;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Type_create_resized(MPI_BYTE, 0, 2, &gapped);
  MPI_Type_commit(&gapped);
  MPI_Info_create(&hints);
  MPI_Info_set(hints, "cb_buffer_size", "2048");
  open_with_size_limit();
  MPI_File_set_view(file, rank, MPI_BYTE, gapped, "native", hints);
  int failed = MPI_File_write_at_all(file, 0, data, sizeof data, MPI_BYTE, &status) != MPI_SUCCESS;
  MPI_File_close(&file);
  return failed;
}

static int short_nonblocking_read(void) {
  open_with_eight_bytes();
  MPI_File_iread_at(file, 0, data, 100, MPI_BYTE, &request);
  MPI_Wait(&request, &status);
  return bytes_moved() == 8;
}

#define FAULT(name) {#name, name}
static const struct {
  const char *name;
  int (*is_sound)(void);
} faults[] = {FAULT(short_write),
              FAULT(failing_nonblocking_write),
              FAULT(failing_collective_write),
              FAULT(short_nonblocking_read)};

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  for (size_t i = 0; argc == 2 && i < sizeof faults / sizeof *faults; i++) {
    if (strcmp(argv[1], faults[i].name) == 0) {
      puts("started");
      fflush(stdout);
      alarm(2); /* Some faults are hangs. */
      puts(faults[i].is_sound() ? "sound" : "faulty");
      fflush(stdout);
      alarm(0);
    }
  }
  return MPI_Finalize();
}
