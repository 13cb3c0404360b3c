/* Runs a C twin inside the JVM, a batch at a time; see Twin.java. Its main is a coroutine. */
#undef main
#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

int twin_main(int argc, char **argv);

static ucontext_t java, twin;
static char stack[1 << 20];
static const char *batch_name;
static double batch_nanoseconds;

static void run(void) {
  char *argv[] = {"twin", getenv("TWIN_ARGUMENT"), NULL};
  twin_main(argv[1] && *argv[1] ? 2 : 1, argv);
  batch_name = "nothing";
}

void twin_report(const char *name, double nanoseconds) {
  batch_name = name;
  batch_nanoseconds = nanoseconds;
  swapcontext(&twin, &java);
}

JNIEXPORT jdouble JNICALL Java_Twin_batch(JNIEnv *env, jclass class, jstring name) {
  (void)class;
  if (!twin.uc_link) {
    getcontext(&twin);
    twin.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    twin.uc_link = &java;
    makecontext(&twin, run, 0);
  }
  swapcontext(&java, &twin);
  const char *expected = (*env)->GetStringUTFChars(env, name, NULL);
  if (strcmp(expected, batch_name) != 0) {
    fprintf(stderr, "Java is at %s, but its twin at %s\n", expected, batch_name);
    exit(1);
  }
  (*env)->ReleaseStringUTFChars(env, name, expected);
  return batch_nanoseconds;
}
