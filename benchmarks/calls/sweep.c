/* The twin of Sweep.java. */
#include "../timing/timing.h"

int main(int argc, char **argv) {
  void *buf = large_buffer();
  begin();
  for (int bytes = 1; bytes <= 64 << 20; bytes *= 4) {
    int calls = 1 + (8 << 20) / (bytes + 2048);
    for (int direct = 0; direct < 2; direct++) {
      char name[32];
      snprintf(name, sizeof name, "%s-%d", direct ? "direct" : "array", bytes);
      ping_pong(name, calls, buf, bytes, MPI_UINT8_T);
    }
  }
  MPI_Finalize();
}
