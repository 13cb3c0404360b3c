/* The twin of ParticleSpeed.java: the exchanges as a careful C programmer writes them. They go axis
 * by axis, both ways at once, and a rank that is its own neighbour only copies. The arrays never
 * grow, no particle goes further than the next block, and nothing is checked. */
#include <stdint.h>

#include "../timing/timing.h"

#define DENSITY 0.84
#define CUTOFF 2.8
#define LONGEST_MOVE 0.1

typedef struct { double at[3]; } Vector;
typedef struct { int64_t id; Vector position, velocity, force; } Mover;
typedef struct { int64_t id; Vector position; } Ghost;
/* The ghosts that go one way along an axis, and those that come from the other side. */
typedef struct { int *rows, sent, first, received; double shift; } Swap;

static int count, ghosts, capacity;
static int64_t *id;
static Vector *position, *velocity, *force;
static double lower[3], upper[3], length[3];
static void *out[2], *in[2];
static Swap swaps[3][2];

static double random_at(uint64_t index) {
  uint64_t mixed = (index + 1) * 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93;
  return ((mixed ^ (mixed >> 32)) >> 11) * 0x1p-53;
}

/* Sends both ways along the first axis. Takes the room to receive into, and sets what has come. */
static void trade(void *sent[2], const int sent_count[2], void *received[2], int received_count[2], int size) {
  MPI_Request requests[4];
  MPI_Status statuses[4];
  for (int way = 0; way < 2; way++)
    MPI_Irecv(received[way], received_count[way] * size, MPI_BYTE, 1 - me, way, WORLD, &requests[way]);
  for (int way = 0; way < 2; way++)
    MPI_Isend(sent[way], sent_count[way] * size, MPI_BYTE, 1 - me, way, WORLD, &requests[2 + way]);
  MPI_Waitall(4, requests, statuses);
  for (int way = 0; way < 2; way++) {
    MPI_Get_count(&statuses[way], MPI_BYTE, &received_count[way]);
    received_count[way] /= size;
  }
}

static void drift(void) {
  for (int i = 0; i < count; i++)
    for (int axis = 0; axis < 3; axis++) position[i].at[axis] += velocity[i].at[axis];
}

static void migrate(void) {
  int sent[2] = {0, 0}, received[2] = {capacity, capacity};
  for (int i = 0; i < count;) {
    double *at = position[i].at;
    int way = at[0] < lower[0] ? 0 : at[0] >= upper[0] ? 1 : -1;
    for (int axis = way < 0; axis < 3; axis++) {
      if (at[axis] < 0) at[axis] += length[axis];
      else if (at[axis] >= length[axis]) at[axis] -= length[axis];
    }
    if (way < 0) {
      i++;
      continue;
    }
    ((Mover *)out[way])[sent[way]++] = (Mover){id[i], position[i], velocity[i], force[i]};
    count--;
    id[i] = id[count], position[i] = position[count], velocity[i] = velocity[count], force[i] = force[count];
  }
  trade(out, sent, in, received, sizeof(Mover));
  for (int way = 0; way < 2; way++) {
    for (Mover *it = in[way], *end = it + received[way]; it < end; it++, count++)
      id[count] = it->id, position[count] = it->position, velocity[count] = it->velocity, force[count] = it->force;
  }
}

static inline void copy_shifted(Vector *to, int row, int axis, double shift) {
  for (int a = 0; a < 3; a++) to->at[a] = position[row].at[a] + (a == axis ? shift : 0);
}

static void make_ghosts(void) {
  int total = count;
  for (int axis = 0; axis < 3; axis++) {
    Swap *swap = swaps[axis];
    int *down = swap[0].rows, *up = swap[1].rows, sent[2] = {0, 0};
    double near_lower = lower[axis] + CUTOFF, near_upper = upper[axis] - CUTOFF;
    /* Without a branch, which would be mispredicted. */
    for (int i = 0; i < total; i++) {
      double at = position[i].at[axis];
      down[sent[0]] = up[sent[1]] = i;
      sent[0] += at < near_lower;
      sent[1] += at >= near_upper;
    }
    int received[2] = {capacity, capacity};
    if (axis == 0) {
      for (int way = 0; way < 2; way++) {
        Ghost *it = out[way];
        for (int i = 0; i < sent[way]; i++) {
          it[i].id = id[swap[way].rows[i]];
          copy_shifted(&it[i].position, swap[way].rows[i], 0, swap[way].shift);
        }
      }
      trade(out, sent, in, received, sizeof(Ghost));
    }
    for (int way = 0; way < 2; way++) {
      swap[way].sent = sent[way];
      swap[way].first = total;
      swap[way].received = axis == 0 ? received[way] : sent[way];
      if (axis == 0) {
        Ghost *it = in[way];
        for (int i = 0; i < received[way]; i++, total++) id[total] = it[i].id, position[total] = it[i].position;
      } else {
        for (int i = 0; i < sent[way]; i++, total++) {
          id[total] = id[swap[way].rows[i]];
          copy_shifted(&position[total], swap[way].rows[i], axis, swap[way].shift);
        }
      }
    }
  }
  ghosts = total - count;
  memset(force + count, 0, ghosts * sizeof *force);
}

static void update_ghosts(void) {
  for (int axis = 0; axis < 3; axis++) {
    Swap *swap = swaps[axis];
    void *places[2] = {position + swap[0].first, position + swap[1].first};
    for (int way = 0; way < 2; way++) {
      Vector *to = axis == 0 ? out[way] : places[way];
      for (int i = 0; i < swap[way].sent; i++) copy_shifted(&to[i], swap[way].rows[i], axis, swap[way].shift);
    }
    if (axis == 0)
      trade(out, (int[]){swap[0].sent, swap[1].sent}, places, (int[]){swap[0].received, swap[1].received}, sizeof(Vector));
  }
  memset(force + count, 0, ghosts * sizeof *force);
}

static void accumulate(void) {
  for (int axis = 2; axis >= 0; axis--) {
    Swap *swap = swaps[axis];
    void *places[2] = {force + swap[0].first, force + swap[1].first};
    if (axis == 0)
      trade(places, (int[]){swap[0].received, swap[1].received}, in, (int[]){swap[0].sent, swap[1].sent}, sizeof(Vector));
    for (int way = 0; way < 2; way++) {
      const Vector *from = axis == 0 ? in[way] : places[way];
      for (int i = 0; i < swap[way].sent; i++)
        for (int a = 0; a < 3; a++) force[swap[way].rows[i]].at[a] += from[i].at[a];
    }
  }
}

/* No particle is lost, and a force of 1 on each ghost arrives. */
static void check(const char *name, int total) {
  for (int i = count; i < count + ghosts; i++) force[i] = (Vector){{1, 1, 1}};
  accumulate();
  double sums[2] = {count, ghosts};
  for (int i = 0; i < count; i++) sums[1] -= force[i].at[2];
  MPI_Allreduce(MPI_IN_PLACE, sums, 2, MPI_DOUBLE, MPI_SUM, WORLD);
  require(sums[0] == total && ghosts > 0 && sums[1] == 0, name, "particles or forces were lost");
}

static void run(const char *name, int bytes) {
  int side = atoi(strchr(name, '-') + 1), each = DENSITY * side * side * side;
  capacity = 2 * (side + 6) * (side + 6) * (side + 6);
  id = calloc(capacity, sizeof *id);
  position = calloc(capacity, sizeof(Vector));
  velocity = calloc(capacity, sizeof(Vector));
  force = calloc(capacity, sizeof(Vector));
  for (int way = 0; way < 2; way++) {
    out[way] = malloc(capacity * sizeof(Mover));
    in[way] = malloc(capacity * sizeof(Mover));
  }
  for (int axis = 0; axis < 3; axis++) {
    length[axis] = axis == 0 ? 2 * side : side;
    lower[axis] = axis == 0 ? me * side : 0;
    upper[axis] = lower[axis] + side;
    swaps[axis][0] = (Swap){malloc(capacity * sizeof(int)), .shift = lower[axis] == 0 ? length[axis] : 0};
    swaps[axis][1] = (Swap){malloc(capacity * sizeof(int)), .shift = upper[axis] == length[axis] ? -length[axis] : 0};
  }
  for (count = 0; count < each; count++) {
    int64_t own = id[count] = (int64_t)me * each + count;
    for (int axis = 0; axis < 3; axis++) {
      position[count].at[axis] = side * ((axis == 0 ? me : 0) + random_at(6 * own + axis));
      velocity[count].at[axis] = LONGEST_MOVE * (2 * random_at(6 * own + 3 + axis) - 1);
    }
  }
  make_ghosts();
  if (strncmp(name, "reuse", 5) == 0) {
    TIME(update_ghosts(); accumulate());
  } else {
    TIME(drift(); migrate(); make_ghosts(); accumulate());
  }
  check(name, 2 * each);
  void *all[] = {id, position, velocity, force, out[0], out[1], in[0], in[1]};
  for (size_t i = 0; i < sizeof all / sizeof *all; i++) free(all[i]);
  for (int i = 0; i < 6; i++) free(swaps[i / 2][i % 2].rows);
}
