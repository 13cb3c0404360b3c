/* What METIS calls in place of the parts of GKlib and libc that would disturb the process around
 * it. build.rs sends each NAME here with the linker's --wrap. This is C because a failure leaves
 * by longjmp, and because some of the functions are variadic. */
#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>

extern __thread int gk_cur_jbufs;
void gk_sigthrow(int signal);

/* METIS reports a failure by raising SIGABRT (memory) or SIGTERM (all else) at a handler that
 * jumps back to its entry point. These keep the jump and leave the JVM's handlers alone. */

static __thread int out_of_memory;

int __wrap_gk_sigtrap(void) {
  gk_cur_jbufs++;
  return 1;
}

int __wrap_gk_siguntrap(void) {
  gk_cur_jbufs--;
  return 1;
}

void __wrap_gk_errexit(int signal, const char *format, ...) {
  (void)format;
  out_of_memory |= signal == SIGABRT;
  gk_sigthrow(signal);
}

void __wrap_errexit(const char *format, ...) { __wrap_gk_errexit(SIGTERM, format); }

/* Whether an allocation has failed on this thread since the last call. METIS calls itself for the
 * first partition, and its return code forgets why that inner call failed. */
int cartwheel_metis_ran_out_of_memory(void) {
  int result = out_of_memory;
  out_of_memory = 0;
  return result;
}

/* The sequence of rand(), but a thread's own: partitions run side by side, and neither disturb
 * nor are disturbed by other users of rand(). METIS seeds it at the start of each call. */

static __thread struct {
  struct random_data generator;
  int32_t table[32];
} sequence;

void __wrap_srand(unsigned seed) {
  if (seed == 0) seed = 0x9E3779B9; /* libc would take it for 1 */
  sequence.generator.state = NULL;
  initstate_r(seed, (char *)sequence.table, sizeof sequence.table, &sequence.generator);
}

int __wrap_rand(void) {
  int32_t value;
  random_r(&sequence.generator, &value);
  return value;
}

/* METIS prints its complaints whatever its options say. Compilers turn printf into any of these. */

#define SILENT(name) \
  int __wrap_##name(void) { return 0; }

SILENT(printf)
SILENT(fprintf)
SILENT(puts)
SILENT(putchar)
SILENT(__printf_chk)
SILENT(__fprintf_chk)
