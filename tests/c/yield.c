/* Preloaded under MPICH, whose ranks spin while they wait. With more ranks than cores that makes
 * each collective take a scheduler tick; giving way when idle makes it take microseconds. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sched.h>
#include <time.h>

enum { POLLS_BETWEEN_SLEEPS = 4 };

unsigned ucp_worker_progress(void *worker) {
  static unsigned (*progress)(void *);
  static __thread unsigned idle_polls;
  if (!progress) {
    void *ucx = dlopen("libucp.so.0", RTLD_LAZY | RTLD_NOLOAD);
    progress = (unsigned (*)(void *))dlsym(ucx ? ucx : RTLD_NEXT, "ucp_worker_progress");
  }
  unsigned events = progress(worker);
  if (events > 0) {
    idle_polls = 0;
  } else if (++idle_polls % POLLS_BETWEEN_SLEEPS > 0) {
    sched_yield();
  } else {
    /* MPICH's launcher gives each rank a session of its own. Where Linux schedules by session,
     * a rank that only yields keeps its whole share of the processor. */
    nanosleep(&(struct timespec){.tv_nsec = 50000}, NULL);
  }
  return events;
}
