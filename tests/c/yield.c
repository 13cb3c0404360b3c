/* Preloaded under MPICH, whose ranks spin while they wait. With more ranks than cores that makes
 * each collective take a scheduler tick; yielding when idle makes it take microseconds. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <sched.h>

unsigned ucp_worker_progress(void *worker) {
  static unsigned (*progress)(void *);
  if (!progress) {
    void *ucx = dlopen("libucp.so.0", RTLD_LAZY | RTLD_NOLOAD);
    progress = (unsigned (*)(void *))dlsym(ucx ? ucx : RTLD_NEXT, "ucp_worker_progress");
  }
  unsigned events = progress(worker);
  if (events == 0) sched_yield();
  return events;
}
