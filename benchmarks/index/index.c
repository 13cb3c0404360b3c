/* The twin of IndexSpeed.java: a gather as a careful C programmer writes it. The lists are made
 * once, the owner packs in ascending order, requests are persistent, and the compiler knows the
 * row length. */
#include "../timing/timing.h"

static inline __attribute__((always_inline)) void measure(const char *name, int count, int length) {
  long owned_count = 10L * count;
  size_t row_bytes = length * sizeof(double);
  double *owned = malloc(owned_count * row_bytes), *wanted = malloc(count * row_bytes);
  double *sent = malloc(count * row_bytes), *received = malloc(count * row_bytes);
  for (long i = 0; i < owned_count * length; i++) owned[i] = me * owned_count + i / length;

  /* Both ranks want the same rows of the other, so each can list what to send without asking. */
  int *wanted_as = calloc(owned_count, sizeof(int));
  int *rows = malloc(count * sizeof(int)), *slots = malloc(count * sizeof(int));
  for (int i = 0; i < count; i++) wanted_as[i * 2654435761L % owned_count] = i + 1;
  for (int row = 0, slot = 0; row < owned_count; row++) {
    if (wanted_as[row] == 0) continue;
    rows[slot] = row;
    slots[wanted_as[row] - 1] = slot++;
  }
  MPI_Request requests[2];
  MPI_Status statuses[2];
  MPI_Recv_init(received, count * length, MPI_DOUBLE, 1 - me, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Send_init(sent, count * length, MPI_DOUBLE, 1 - me, 0, MPI_COMM_WORLD, &requests[1]);

  TIME({
    for (long i = 0; i < count; i++) memcpy(sent + i * length, owned + (long)rows[i] * length, row_bytes);
    MPI_Startall(2, requests);
    MPI_Waitall(2, requests, statuses);
    for (long i = 0; i < count; i++) memcpy(wanted + i * length, received + (long)slots[i] * length, row_bytes);
  });
  for (long i = 0; i < (long)count * length; i++) {
    long id = (1 - me) * owned_count + i / length * 2654435761L % owned_count;
    require(wanted[i] == id, name, "a row is wrong");
  }
  MPI_Request_free(&requests[0]);
  MPI_Request_free(&requests[1]);
  void *all[] = {owned, wanted, sent, received, wanted_as, rows, slots};
  for (size_t i = 0; i < sizeof all / sizeof *all; i++) free(all[i]);
}

static void run(const char *name, int bytes) {
  int count = atoi(name), length = atoi(strchr(name, 'x') + 1);
  if (length == 1) measure(name, count, 1);
  if (length == 3) measure(name, count, 3);
  if (length == 16) measure(name, count, 16);
}
