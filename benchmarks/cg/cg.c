/* The twin of ConjugateGradient.java: the same sums in the same order, and so the same bits. */
#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = 256, WIDTH = SIDE + 2, LENGTH = WIDTH * WIDTH, SOLVES = 40 };

static int me, rows, up, down, end;
static double x[LENGTH], residual[LENGTH], direction[LENGTH], product[LENGTH];

static double dot(const double *a, const double *b) {
  double mine = 0, sum;
  for (int i = WIDTH; i < end; i++) mine += a[i] * b[i];
  MPI_Allreduce(&mine, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return sum;
}

static void pass(int row, int to, int ghosts, int from) {
  MPI_Sendrecv(direction + row * WIDTH, WIDTH, MPI_DOUBLE, to, 0, direction + ghosts * WIDTH, WIDTH,
               MPI_DOUBLE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void multiply(const double *p, double *q) {
  pass(1, up, rows + 1, down);
  pass(rows, down, 0, up);
  for (int first = WIDTH + 1; first < end; first += WIDTH)
    for (int i = first; i < first + SIDE; i++)
      q[i] = 4 * p[i] - p[i - WIDTH] - p[i - 1] - p[i + 1] - p[i + WIDTH];
}

static void combine(double *result, const double *a, double factor, const double *b) {
  for (int i = WIDTH; i < end; i++) result[i] = a[i] + factor * b[i];
}

static int solve(void) {
  memset(x, 0, (end + WIDTH) * sizeof *x);
  for (int row = 1; row <= rows; row++)
    for (int column = 1; column <= SIDE; column++)
      residual[row * WIDTH + column] = 1 + (me * rows + row) * column % 7;
  memcpy(direction, residual, (end + WIDTH) * sizeof *x);
  double squared = dot(residual, residual);
  int iterations = 0;
  for (double goal = 1e-12 * squared; squared > goal; iterations++) {
    multiply(direction, product);
    double distance = squared / dot(direction, product), previous = squared;
    combine(x, x, distance, direction);
    combine(residual, residual, -distance, product);
    squared = dot(residual, residual);
    combine(direction, residual, squared / previous, direction);
  }
  return iterations;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int ranks, iterations = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &me);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  rows = SIDE / ranks;
  end = (rows + 1) * WIDTH;
  up = me > 0 ? me - 1 : MPI_PROC_NULL;
  down = me + 1 < ranks ? me + 1 : MPI_PROC_NULL;
  double best = 1e300;
  for (int i = 0; i < SOLVES; i++) {
    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    iterations = solve();
    double took = (MPI_Wtime() - start) * 1e9;
    if (took < best) best = took;
  }
  union { double value; uint64_t bits; } norm = {dot(x, x)};
  if (me == 0)
    printf("time %.0f\nchecksum %016" PRIx64 " after %d iterations\n", best, norm.bits, iterations);
  fflush(stdout);
  MPI_Finalize();
}
