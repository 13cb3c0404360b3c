/* The twin of ProductSpeed.java: MatMult on the same matrices, in PETSc's default format. It has a
 * folder to itself because the other twins are compiled without PETSc. */
#include <petscmat.h>
#include <stdint.h>

#include "../../timing/timing.h"

#define CHECK(call) require((call) == 0, #call, "PETSc has failed")

static int is_star, is_ragged, side, unknowns, layers, size;
static PetscInt columns[81];

static int scramble(uint64_t number, int bound) {
  uint64_t mixed = (number + 1) * 0x9E3779B97F4A7C15;
  return ((mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93 >> 33) % bound;
}

/* Lists a row's columns, and returns how many there are. */
static int list(int row) {
  int count = 0;
  if (is_ragged) {
    for (int length = 3 + scramble(32L * row + 31, 28); count < length; count++)
      columns[count] = (row + scramble(32L * row + count, 4001) - 2000 + size) % size;
    return count;
  }
  int point = row / unknowns;
  for (int near = 0; near < 27; near++) {
    int z = point / side / side + near / 9 - 1, y = point / side % side + near / 3 % 3 - 1, x = point % side + near % 3 - 1;
    if (is_star && near % 3 != 1 && near / 3 % 3 != 1) continue;
    if (x < 0 || y < 0 || z < 0 || x >= side || y >= side || z >= layers) continue;
    for (int unknown = 0; unknown < unknowns; unknown++) columns[count++] = ((z * side + y) * side + x) * unknowns + unknown;
  }
  return count;
}

static int value(int row, int column) { return 1 + (row + 2 * column) % 7; }

static Mat assemble(int first) {
  PetscInt *own = calloc(size / 2, sizeof *own), *other = calloc(size / 2, sizeof *other);
  for (int row = first; row < first + size / 2; row++)
    for (int i = 0, count = list(row); i < count; i++) (columns[i] / (size / 2) == me ? own : other)[row - first]++;
  Mat matrix;
  CHECK(MatCreateAIJ(WORLD, size / 2, size / 2, size, size, 0, own, 0, other, &matrix));
  for (PetscInt row = first; row < first + size / 2; row++) {
    PetscScalar values[81];
    int count = list(row);
    for (int i = 0; i < count; i++) values[i] = value(row, columns[i]);
    CHECK(MatSetValues(matrix, 1, &row, count, columns, values, ADD_VALUES));
  }
  CHECK(MatAssemblyBegin(matrix, MAT_FINAL_ASSEMBLY));
  CHECK(MatAssemblyEnd(matrix, MAT_FINAL_ASSEMBLY));
  free(own);
  free(other);
  return matrix;
}

static void run(const char *name, int bytes) {
  if (!PetscInitializeCalled) CHECK(PetscInitializeNoArguments());
  is_star = strncmp(name, "star", 4) == 0;
  is_ragged = strncmp(name, "ragged", 6) == 0;
  unknowns = strncmp(name, "elastic", 7) == 0 ? 3 : strncmp(name, "plane", 5) == 0 ? 2 : 1;
  side = atoi(strchr(name, '-') + 1);
  layers = unknowns == 3 || strncmp(name, "box", 3) == 0 ? side : 1;
  size = side * side * layers * unknowns;
  int first = me * size / 2;
  Mat matrix = assemble(first);
  Vec x, y;
  PetscScalar *elements;
  CHECK(MatCreateVecs(matrix, &x, &y));
  CHECK(VecGetArray(x, &elements));
  for (int i = 0; i < size / 2; i++) elements[i] = (first + i) % 11;
  CHECK(VecRestoreArray(x, &elements));

  TIME(MatMult(matrix, x, y));

  CHECK(VecGetArray(y, &elements));
  for (int row = first; row < first + size / 2; row++) {
    long expected = 0;
    for (int i = 0, count = list(row); i < count; i++) expected += value(row, columns[i]) * (columns[i] % 11);
    require(elements[row - first] == expected, name, "a row is wrong");
  }
  CHECK(VecRestoreArray(y, &elements));
  CHECK(VecDestroy(&x));
  CHECK(VecDestroy(&y));
  CHECK(MatDestroy(&matrix));
}
