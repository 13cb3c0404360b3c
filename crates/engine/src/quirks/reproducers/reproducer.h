/* What all reproducers share. `scripts/quirks` builds and runs them, each in a scratch folder.
 *
 * The comment at the top of each says how to run it: "Ranks:", any "Environment:" that it needs,
 * and "Shows as: a crash" or "a hang" if the fault may keep the program from giving its verdict.
 * Otherwise the exit status is FAULT_SHOWN if the fault showed, and 0 if it did not. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

enum { FAULT_SHOWN = 42, SETUP_FAILED = 43, PATIENCE_SECONDS = 10 };

static int rank;

/* For the steps around the fault, whose failure says nothing about it. */
#define REQUIRE(condition)                                                \
  do {                                                                    \
    if (!(condition)) {                                                   \
      printf("setup failed: %s:%d: %s\n", __FILE__, __LINE__, #condition); \
      exit(SETUP_FAILED);                                                 \
    }                                                                     \
  } while (0)
#define MUST(call) REQUIRE((call) == MPI_SUCCESS)

static inline void start_at(int ranks, int thread_level) {
  int size, provided;
  setvbuf(stdout, NULL, _IOLBF, 0);
  MUST(MPI_Init_thread(NULL, NULL, thread_level, &provided));
  REQUIRE(provided >= thread_level);
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  REQUIRE(size == ranks);
  puts("started");
  alarm(PATIENCE_SECONDS);
}

static inline void start(int ranks) { start_at(ranks, MPI_THREAD_SINGLE); }

/* Prints what went wrong, if it did. */
static inline int fault_if(int is_wrong, const char *what) {
  if (is_wrong) printf("fault: %s\n", what);
  return is_wrong != 0;
}

/* Collective. Returns the exit status. */
static inline int finish(int has_shown) {
  MUST(MPI_Allreduce(MPI_IN_PLACE, &has_shown, 1, MPI_INT, MPI_LOR, WORLD));
  MPI_Finalize();
  return has_shown ? FAULT_SHOWN : 0;
}

static inline int class_of(int code) {
  int class;
  MUST(MPI_Error_class(code, &class));
  return class;
}

/* One `item` in every `extent` bytes. */
static inline MPI_Datatype spaced(MPI_Datatype item, int extent) {
  MPI_Datatype type;
  MUST(MPI_Type_create_resized(item, 0, extent, &type));
  MUST(MPI_Type_commit(&type));
  return type;
}
