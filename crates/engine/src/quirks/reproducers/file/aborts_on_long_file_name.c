/* Opening a file by a valid path of 304 bytes overflows a buffer of 256.
 * Ranks: 1
 * Shows as: a crash */
#include "scratch_file.h"

int main(void) {
  start(1);
  char name[512] = "";
  for (int i = 0; i < 150; i++) strcat(name, "./");
  MUST(open_file(strcat(name, "data")));
  return close_and_finish(0);
}
