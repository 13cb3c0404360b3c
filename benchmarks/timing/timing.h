/* Times a step on two ranks, as Timing.java does. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define BATCHES 25

static int me;

/* Inside the JVM, MPI is running already, and Java has its turn after each batch; see twin.c. */
#ifdef IN_JVM
void twin_report(const char *name, double nanoseconds);
#define MPI_Init(argc, argv) (void)0
#define AFTER_BATCH(name, each) twin_report(name, each)
#define AFTER_CASE(name, best) (void)0
#else
#define AFTER_BATCH(name, each) (void)0
#define AFTER_CASE(name, best) \
  if (me == 0) printf("%s %.1f\n", name, best)
#endif

#define TIME(name, calls, ...)                           \
  do {                                                   \
    double best = 1e300;                                 \
    for (int batch = 0; batch < BATCHES; batch++) {      \
      MPI_Barrier(WORLD);                                \
      double start = MPI_Wtime();                        \
      for (int i = 0; i < (calls); i++) {                \
        __VA_ARGS__;                                     \
      }                                                  \
      double each = (MPI_Wtime() - start) * 1e9 / calls; \
      if (each < best) best = each;                      \
      AFTER_BATCH(name, each);                           \
    }                                                    \
    AFTER_CASE(name, best);                              \
  } while (0)

static inline void ping_pong(const char *name, int calls, void *buf, int count, MPI_Datatype type) {
  MPI_Status status;
  TIME(name, calls, {
    if (me == 0) MPI_Send(buf, count, type, 1, 0, WORLD);
    MPI_Recv(buf, count, type, 1 - me, 0, WORLD, &status);
    if (me == 1) MPI_Send(buf, count, type, 0, 0, WORLD);
  });
}

static inline void begin(void) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &me);
}

/* 64 MiB whose pages exist. */
static inline void *large_buffer(void) { return memset(malloc(64 << 20), 1, 64 << 20); }
