/* The C twin of HeatSpeed.java and examples/heat: the same messages, sums and checksum. */
#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCHES = 20 };

typedef struct {
  int first_row, first_column, rows, columns;
} Block;

static int size, dims[2], width, up, down, left, right;
static MPI_Comm grid;
static Block block;
static double *now, *next, *outgoing, *incoming;

static int start(int parts, int part) {
  return part * (size / parts) + (part < size % parts ? part : size % parts);
}

static Block block_of(int rank) {
  int coords[2];
  MPI_Cart_coords(grid, rank, 2, coords);
  int row = start(dims[0], coords[0]), column = start(dims[1], coords[1]);
  return (Block){row, column, start(dims[0], coords[0] + 1) - row,
                 start(dims[1], coords[1] + 1) - column};
}

static int at(int row, int column) { return (row + 1) * width + column + 1; }

static double initial(int row, int column) {
  long y = (2L * row + 1 - size) * 500 / size, x = (2L * column + 1 - size) * 500 / size;
  long squared = x * x + y * y;
  int hub = squared < 70 * 70, rim = squared > 350 * 350;
  int spoke = labs(x) < 12 || labs(y) < 12 || labs(labs(x) - labs(y)) < 17;
  return squared < 400 * 400 && (hub || rim || spoke) ? (2400 + x - 2 * y) / 4.0 : 20;
}

static void pass_row(int edge, int to, int ghosts, int from) {
  MPI_Sendrecv(now + at(edge, -1), width, MPI_DOUBLE, to, 0, now + at(ghosts, -1), width,
               MPI_DOUBLE, from, 0, grid, MPI_STATUS_IGNORE);
}

static void pass_column(int edge, int to, int ghosts, int from) {
  int count = block.rows;
  for (int i = 0; i < count; i++) outgoing[i] = now[at(i, edge)];
  MPI_Sendrecv(outgoing, count, MPI_DOUBLE, to, 0, incoming, count, MPI_DOUBLE, from, 0, grid,
               MPI_STATUS_IGNORE);
  if (from != MPI_PROC_NULL)
    for (int i = 0; i < count; i++) now[at(i, ghosts)] = incoming[i];
}

static void step(void) {
  pass_row(0, up, block.rows, down);
  pass_row(block.rows - 1, down, -1, up);
  pass_column(0, left, block.columns, right);
  pass_column(block.columns - 1, right, -1, left);
  for (int row = 0; row < block.rows; row++)
    for (int i = at(row, 0); i < at(row, block.columns); i++)
      next[i] = 0.2 * (now[i - width] + now[i - 1] + now[i] + now[i + 1] + now[i + width]);
  double *old = now;
  now = next;
  next = old;
}

/* Each cell has one owner and is 0 elsewhere, so a sum assembles the plate exactly. */
static uint64_t checksum(void) {
  double *field = calloc((size_t)size * size, sizeof(double));
  for (int row = 0; row < block.rows; row++)
    memcpy(field + (block.first_row + row) * size + block.first_column, now + at(row, 0),
           block.columns * sizeof(double));
  MPI_Allreduce(MPI_IN_PLACE, field, size * size, MPI_DOUBLE, MPI_SUM, grid);
  uint64_t hash = 0xcbf29ce484222325u, bits;
  for (int i = 0; i < size * size; i++) {
    memcpy(&bits, field + i, sizeof bits);
    for (int shift = 0; shift < 64; shift += 8)
      hash = (hash ^ (bits >> shift & 0xff)) * 0x100000001b3u;
  }
  free(field);
  return hash;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  size = argc > 1 ? atoi(argv[1]) : 512;
  int steps = argc > 2 ? atoi(argv[2]) : 100, ranks, me;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Dims_create(ranks, 2, dims);
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, (int[]){0, 0}, 0, &grid);
  MPI_Comm_rank(grid, &me);
  MPI_Cart_shift(grid, 0, 1, &up, &down);
  MPI_Cart_shift(grid, 1, 1, &left, &right);
  block = block_of(me);
  width = block.columns + 2;
  now = calloc((size_t)(block.rows + 2) * width, sizeof(double));
  next = calloc((size_t)(block.rows + 2) * width, sizeof(double));
  outgoing = calloc(size, sizeof(double));
  incoming = calloc(size, sizeof(double));
  for (int row = 0; row < block.rows; row++)
    for (int column = 0; column < block.columns; column++)
      now[at(row, column)] = initial(block.first_row + row, block.first_column + column);

  double best = 1e300;
  for (int batch = 0; batch < BATCHES; batch++) {
    MPI_Barrier(grid);
    double begun = MPI_Wtime();
    for (int i = 0; i < steps; i++) step();
    double each = (MPI_Wtime() - begun) * 1e9 / steps;
    if (each < best) best = each;
  }
  uint64_t hash = checksum();
  if (me == 0) printf("time %.1f\nchecksum %016" PRIx64 "\n", best, hash);
  fflush(stdout);
  MPI_Finalize();
}
