/* The C twin of HaloSpeed.java: the exchange that a careful C programmer writes by hand.
 *
 * It goes axis by axis, and each step carries the ghosts of the axes before it, so corners need no
 * messages of their own. Faces across the first axis are contiguous and travel in place. Others
 * are packed by plain loops, both ends in one pass. An axis of one rank wraps by direct copies.
 */
#include "../timing/timing.h"

typedef struct {
  MPI_Comm cart;
  int me, axes;
  int size[3], padded[3], below[3], above[3];
  double *cells, *out, *in;
} Field;

/* The field as [outer][padded[axis]][inner]: a face is `outer` runs of `inner` cells. */
static void exchange_axis(Field *f, int axis) {
  long outer = 1, inner = 1, n = f->size[axis];
  for (int a = 0; a < axis; a++) outer *= f->padded[a];
  for (int a = axis + 1; a < f->axes; a++) inner *= f->padded[a];
  long step = (n + 2) * inner, face = outer * inner, bytes = inner * sizeof(double);
  int below = f->below[axis], above = f->above[axis];
  double *u = f->cells, *out = f->out, *in = f->in;
  if (below == MPI_PROC_NULL && above == MPI_PROC_NULL) return;

  if (below == f->me) {
    for (double *row = u; row < u + outer * step; row += step) {
      if (inner == 1) {
        row[0] = row[n];
        row[n + 1] = row[1];
      } else {
        memcpy(row, row + n * inner, bytes);
        memcpy(row + (n + 1) * inner, row + inner, bytes);
      }
    }
    return;
  }

  int packed = outer > 1, low = below != MPI_PROC_NULL, high = above != MPI_PROC_NULL;
  MPI_Request requests[4];
  MPI_Status statuses[4];
  MPI_Irecv(packed ? in : u, face, MPI_DOUBLE, below, 0, f->cart, requests);
  MPI_Irecv(packed ? in + face : u + (n + 1) * inner, face, MPI_DOUBLE, above, 1, f->cart, requests + 1);
  for (long r = 0; packed && r < outer; r++) {
    double *row = u + r * step;
    if (inner == 1) {
      if (low) out[r] = row[1];
      if (high) out[face + r] = row[n];
    } else {
      if (low) memcpy(out + r * inner, row + inner, bytes);
      if (high) memcpy(out + face + r * inner, row + n * inner, bytes);
    }
  }
  MPI_Isend(packed ? out + face : u + n * inner, face, MPI_DOUBLE, above, 0, f->cart, requests + 2);
  MPI_Isend(packed ? out : u + inner, face, MPI_DOUBLE, below, 1, f->cart, requests + 3);
  MPI_Waitall(4, requests, statuses);
  for (long r = 0; packed && r < outer; r++) {
    double *row = u + r * step;
    if (inner == 1) {
      if (low) row[0] = in[r];
      if (high) row[n + 1] = in[face + r];
    } else {
      if (low) memcpy(row, in + r * inner, bytes);
      if (high) memcpy(row + (n + 1) * inner, in + face + r * inner, bytes);
    }
  }
}

/* A name such as 256x256x256-open; see HaloSpeed.java. */
static void run(const char *name, int bytes) {
  int axes = strchr(name, 'x') == strrchr(name, 'x') ? 2 : 3, side = atoi(name);
  int periodic = !strstr(name, "open"), cut = strstr(name, "strided") ? axes - 1 : 0;
  Field f = {.axes = axes};
  int ranks, dims[] = {1, 1, 1}, periods[] = {periodic, periodic, periodic};
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  dims[cut] = ranks;
  MPI_Cart_create(MPI_COMM_WORLD, axes, dims, periods, 0, &f.cart);
  MPI_Comm_rank(f.cart, &f.me);
  long length = 1;
  for (int axis = 0; axis < axes; axis++) {
    f.size[axis] = side / dims[axis];
    length *= f.padded[axis] = f.size[axis] + 2;
    MPI_Cart_shift(f.cart, axis, 1, f.below + axis, f.above + axis);
  }
  f.cells = malloc(length * sizeof(double));
  f.out = malloc(2 * length / f.padded[cut] * sizeof(double));
  f.in = malloc(2 * length / f.padded[cut] * sizeof(double));
  for (long i = 0; i < length; i++) f.cells[i] = f.me + 1;

  TIME(for (int axis = 0; axis < axes; axis++) exchange_axis(&f, axis));
  require(f.me != 0 || f.cells[length - 1] == 2, name, "the last ghost is wrong");
  free(f.cells);
  free(f.out);
  free(f.in);
  MPI_Comm_free(&f.cart);
}
