/* A thread that waits on a communicator of one rank is not woken when another thread sends.
 * Ranks: 1
 * Shows as: a hang */
#include "../reproducer.h"
#include <pthread.h>

static void *send_later(void *value) {
  sleep(1);
  MUST(MPI_Send(value, 1, MPI_INT, 0, 0, MPI_COMM_SELF));
  return NULL;
}

int main(void) {
  int sent = 7, received = 0;
  pthread_t sender;
  start_at(1, MPI_THREAD_MULTIPLE);
  REQUIRE(pthread_create(&sender, NULL, send_later, &sent) == 0);
  MUST(MPI_Recv(&received, 1, MPI_INT, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE));
  pthread_join(sender, NULL);
  return finish(received != sent);
}
