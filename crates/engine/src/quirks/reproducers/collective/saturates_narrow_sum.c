/* Sums of 8-bit and 16-bit integers that overflow wrap around in a vector of one, and saturate in
 * a long one. Only a processor with vector instructions such as AVX shows it.
 * Ranks: 1 */
#include "../reproducer.h"

enum { BYTES = 1024 };

static int depends_on_length(MPI_Datatype type, const char *name) {
  _Alignas(64) char input[BYTES], all[BYTES], one[8];
  int width;
  MUST(MPI_Type_size(type, &width));
  /* Doubled, these bits overflow with a sign and without. */
  memset(input, 0x90, BYTES);
  memcpy(all, input, BYTES);
  memcpy(one, input, width);
  MUST(MPI_Reduce_local(input, all, BYTES / width, type, MPI_SUM));
  MUST(MPI_Reduce_local(input, one, 1, type, MPI_SUM));
  return fault_if(memcmp(all, one, width), name);
}

int main(void) {
  start(1);
  return finish(depends_on_length(MPI_INT8_T, "int8") + depends_on_length(MPI_UINT8_T, "uint8") +
                depends_on_length(MPI_INT16_T, "int16") +
                depends_on_length(MPI_UINT16_T, "uint16"));
}
