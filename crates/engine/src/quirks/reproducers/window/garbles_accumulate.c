/* An accumulate takes padded pairs to be as far apart as they are large, and MPI_Get_accumulate
 * fetches garbage if one of its datatypes is derived.
 * Ranks: 2
 * Shows as: a crash or a hang */
#include "accumulate.h"

enum { COUNT = 8 };

static int garbles_pairs(void) {
  _Alignas(16) struct {
    double value;
    int index;
  } held[COUNT] = {0}, input[COUNT] = {0};
  for (int i = 0; i < COUNT; i++) input[i].value = input[i].index = i + 1;
  accumulate(held, sizeof held, input, COUNT, MPI_DOUBLE_INT, MPI_MAXLOC);
  int wrong = 0;
  for (int i = 0; i < COUNT; i++) wrong |= held[i].value != i + 1 || held[i].index != i + 1;
  return fault_if(wrong, "padded pairs");
}

/* A step of 1 is MPI_INT, and a step of 2 a derived type. */
static int garbles_fetch(int target_step, int result_step) {
  _Alignas(16) int held[2 * COUNT], input[COUNT] = {0}, result[2 * COUNT] = {0};
  for (int i = 0; i < 2 * COUNT; i++) held[i] = i + 1;
  MPI_Datatype types[] = {MPI_INT, spaced(MPI_INT, 2 * sizeof(int))};
  MPI_Win window = expose(held, sizeof held);
  MUST(MPI_Win_fence(0, window));
  MUST(MPI_Get_accumulate(input, COUNT, MPI_INT, result, COUNT, types[result_step - 1], 1 - rank, 0,
                          COUNT, types[target_step - 1], MPI_SUM, window));
  MUST(MPI_Win_fence(0, window));
  MUST(MPI_Win_free(&window));
  int wrong = 0;
  for (int i = 0; i < COUNT; i++) wrong |= result[i * result_step] != i * target_step + 1;
  return fault_if(wrong, "fetch with a derived type");
}

int main(void) {
  start(2);
  int has_shown = garbles_fetch(2, 1);
  has_shown |= garbles_fetch(1, 2);
  has_shown |= garbles_fetch(2, 2);
  has_shown |= garbles_pairs();
  return finish(has_shown);
}
