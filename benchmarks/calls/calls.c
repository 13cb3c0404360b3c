/* The twin of Calls.java, Collectives.java and Messages.java. */
#include "../timing/timing.h"

#define D MPI_DOUBLE
#define IS(name) (strcmp(call, name) == 0)
#define CASE(name, ...) \
  if (IS(name)) TIME(__VA_ARGS__)

/* A collective's blocking and nonblocking forms. */
#define BOTH(name, nonblocking_name, blocking, nonblocking, ...) \
  CASE(name, blocking(__VA_ARGS__));                             \
  CASE(nonblocking_name, nonblocking(__VA_ARGS__, requests); WAIT)
#define WAIT MPI_Wait(requests, MPI_STATUS_IGNORE)

static double *in, *out;
static int count, other, root;
static MPI_Request requests[1000];
static MPI_Status status;

/* A variable, because GCC takes MPICH's constant for an array of no elements. */
static MPI_Status *volatile no_statuses = MPI_STATUSES_IGNORE;

static void reserve(long length) {
  static long reserved;
  if (length <= reserved) return;
  in = realloc(in, length * sizeof *in);
  out = realloc(out, length * sizeof *out);
  for (; reserved < length; reserved++) in[reserved] = out[reserved] = 1;
}

#define ROUND_TRIP(send, receive) \
  if (me == 0) send;              \
  receive;                        \
  if (me == 1) send

static inline void exchange(int peer) {
  MPI_Irecv(out, count, D, peer, 0, WORLD, requests);
  MPI_Isend(in, count, D, peer, 0, WORLD, requests + 1);
  MPI_Waitall(2, requests, no_statuses);
}

static inline void stream(int window, int one_by_one) {
  for (int i = 0; i < window; i++) {
    if (me == 0) MPI_Isend(in + i * count, count, D, 1, 0, WORLD, requests + i);
    else MPI_Irecv(in + i * count, count, D, 0, 0, WORLD, requests + i);
  }
  if (one_by_one && me == 1) {
    for (int i = 0, index; i < window; i++) MPI_Waitany(window, requests, &index, MPI_STATUS_IGNORE);
  } else {
    MPI_Waitall(window, requests, no_statuses);
  }
  MPI_Barrier(WORLD);
}

static void messages(const char *call) {
  MPI_Message message;
  CASE("pingPong", ROUND_TRIP(MPI_Send(in, count, D, other, 0, WORLD),
                              MPI_Recv(in, count, D, other, 0, WORLD, &status)));
  CASE("sSend", ROUND_TRIP(MPI_Ssend(in, count, D, other, 0, WORLD),
                           MPI_Recv(in, count, D, other, 0, WORLD, &status)));
  CASE("matched", ROUND_TRIP(MPI_Send(in, count, D, other, 0, WORLD),
                             MPI_Mprobe(other, 0, WORLD, &message, &status);
                             MPI_Mrecv(in, count, D, &message, &status)));
  CASE("sendRecv", MPI_Sendrecv(in, count, D, other, 0, out, count, D, other, 0, WORLD, &status));
  CASE("sendRecvReplace", MPI_Sendrecv_replace(in, count, D, other, 0, other, 0, WORLD, &status));
  CASE("exchange", exchange(other));
  CASE("self", exchange(me));
  if (IS("waitAll64")) reserve(64L * count);
  CASE("waitAll64", stream(64, 0));
  if (IS("waitAny1000")) reserve(1000L * count);
  CASE("waitAny1000", stream(1000, 1));
  if (IS("persistent")) {
    MPI_Recv_init(out, count, D, other, 0, WORLD, requests);
    MPI_Send_init(in, count, D, other, 0, WORLD, requests + 1);
    TIME(MPI_Startall(2, requests); MPI_Waitall(2, requests, no_statuses));
    MPI_Request_free(requests);
    MPI_Request_free(requests + 1);
  }
  if (IS("column")) {
    MPI_Datatype column;
    MPI_Type_vector(count, 1, count, D, &column);
    MPI_Type_commit(&column);
    reserve((long)count * count);
    TIME(ROUND_TRIP(MPI_Send(in, 1, column, other, 0, WORLD),
                    MPI_Recv(in, 1, column, other, 0, WORLD, &status)));
    MPI_Type_free(&column);
  }
}

static void collectives(const char *call, MPI_Comm ring) {
  int n = count > 1 ? count / 2 : 1, counts[] = {n, n}, at[] = {0, n}, bytes[] = {0, 8 * n};
  MPI_Aint long_bytes[] = {0, 8 * n};
  MPI_Datatype types[] = {D, D};
  BOTH("barrier", "iBarrier", MPI_Barrier, MPI_Ibarrier, WORLD);
  BOTH("bcast", "iBcast", MPI_Bcast, MPI_Ibcast, in, count, D, root ^= 1, WORLD);
  BOTH("gather", "iGather", MPI_Gather, MPI_Igather, in, n, D, out, n, D, root ^= 1, WORLD);
  BOTH("gatherv", "iGatherv", MPI_Gatherv, MPI_Igatherv,
       in, n, D, out, counts, at, D, root ^= 1, WORLD);
  BOTH("scatter", "iScatter", MPI_Scatter, MPI_Iscatter, in, n, D, out, n, D, root ^= 1, WORLD);
  BOTH("scatterv", "iScatterv", MPI_Scatterv, MPI_Iscatterv,
       in, counts, at, D, out, n, D, root ^= 1, WORLD);
  BOTH("allGather", "iAllGather", MPI_Allgather, MPI_Iallgather, in, n, D, out, n, D, WORLD);
  BOTH("allGatherv", "iAllGatherv", MPI_Allgatherv, MPI_Iallgatherv,
       in, n, D, out, counts, at, D, WORLD);
  BOTH("allToAll", "iAllToAll", MPI_Alltoall, MPI_Ialltoall, in, n, D, out, n, D, WORLD);
  BOTH("allToAllv", "iAllToAllv", MPI_Alltoallv, MPI_Ialltoallv,
       in, counts, at, D, out, counts, at, D, WORLD);
  BOTH("allToAllw", "iAllToAllw", MPI_Alltoallw, MPI_Ialltoallw,
       in, counts, bytes, types, out, counts, bytes, types, WORLD);
  BOTH("reduce", "iReduce", MPI_Reduce, MPI_Ireduce, in, out, count, D, MPI_SUM, root ^= 1, WORLD);
  BOTH("allReduce", "iAllReduce", MPI_Allreduce, MPI_Iallreduce, in, out, count, D, MPI_SUM, WORLD);
  BOTH("allReduceInPlace", "iAllReduceInPlace", MPI_Allreduce, MPI_Iallreduce,
       MPI_IN_PLACE, out, count, D, MPI_MAX, WORLD);
  BOTH("reduceScatter", "iReduceScatter", MPI_Reduce_scatter, MPI_Ireduce_scatter,
       in, out, counts, D, MPI_SUM, WORLD);
  BOTH("reduceScatterBlock", "iReduceScatterBlock", MPI_Reduce_scatter_block,
       MPI_Ireduce_scatter_block, in, out, n, D, MPI_SUM, WORLD);
  BOTH("scan", "iScan", MPI_Scan, MPI_Iscan, in, out, count, D, MPI_SUM, WORLD);
  BOTH("exScan", "iExScan", MPI_Exscan, MPI_Iexscan, in, out, count, D, MPI_SUM, WORLD);
  BOTH("neighborAllGather", "iNeighborAllGather", MPI_Neighbor_allgather, MPI_Ineighbor_allgather,
       in, n, D, out, n, D, ring);
  BOTH("neighborAllGatherv", "iNeighborAllGatherv", MPI_Neighbor_allgatherv,
       MPI_Ineighbor_allgatherv, in, n, D, out, counts, at, D, ring);
  BOTH("neighborAllToAll", "iNeighborAllToAll", MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall,
       in, n, D, out, n, D, ring);
  BOTH("neighborAllToAllv", "iNeighborAllToAllv", MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv,
       in, counts, at, D, out, counts, at, D, ring);
  BOTH("neighborAllToAllw", "iNeighborAllToAllw", MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw,
       in, counts, long_bytes, types, out, counts, long_bytes, types, ring);
}

static void queries(const char *call, MPI_Comm grid) {
  int dims[3], periods[3], coords[3], at[] = {1, 0, 0}, source, rank;
  CASE("shift", MPI_Cart_shift(grid, 0, 1, &source, &rank));
  CASE("getCoords", MPI_Cart_coords(grid, 1, 3, coords));
  CASE("getRank", MPI_Cart_rank(grid, at, &rank));
  CASE("getTopo", MPI_Cart_get(grid, 3, dims, periods, coords));
}

static void one_sided(const char *call) {
  MPI_Win window;
  double *base;
  MPI_Win_allocate(8L * (count < 8 ? 8 : count), 8, MPI_INFO_NULL, WORLD, &base, &window);
  memset(base, 0, 8L * count);
  MPI_Win_fence(0, window);
  CASE("putFence", MPI_Put(in, count, D, other, 0, count, D, window); MPI_Win_fence(0, window));
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  MPI_Win_lock_all(0, window);
#define FLUSHED(name, ...) CASE(name, __VA_ARGS__; MPI_Win_flush(other, window))
  FLUSHED("put", MPI_Put(in, count, D, other, 0, count, D, window));
  FLUSHED("get", MPI_Get(out, count, D, other, 0, count, D, window));
  FLUSHED("accumulate", MPI_Accumulate(in, count, D, other, 0, count, D, MPI_SUM, window));
  FLUSHED("fetchAndOp", MPI_Fetch_and_op(in, out, D, other, 0, MPI_SUM, window));
  /* Of an int, because Open MPI 4.1 crashes on 64 bits. */
  FLUSHED("compareAndSwap", MPI_Compare_and_swap(in, in + 1, out, MPI_INT, other, 0, window));
  CASE("rPut", MPI_Rput(in, count, D, other, 0, count, D, window, requests); WAIT);
  CASE("rGet", MPI_Rget(out, count, D, other, 0, count, D, window, requests); WAIT);
  MPI_Win_unlock_all(window);
  MPI_Win_free(&window);
}

static void files(const char *call) {
  MPI_File file;
  MPI_Offset at = 8L * count * me;
  int mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
  require(!MPI_File_open(WORLD, getenv("BENCH_FILE"), mode, MPI_INFO_NULL, &file), call, "no file");
  require(!MPI_File_write_at(file, at, in, count, D, &status), call, "cannot write");
  CASE("writeAt", MPI_File_write_at(file, at, in, count, D, &status));
  CASE("readAt", MPI_File_read_at(file, at, out, count, D, &status));
  CASE("writeAtAll", MPI_File_write_at_all(file, at, in, count, D, &status));
  CASE("readAtAll", MPI_File_read_at_all(file, at, out, count, D, &status));
  CASE("iWriteAt", MPI_File_iwrite_at(file, at, in, count, D, requests); WAIT);
  CASE("iReadAt", MPI_File_iread_at(file, at, out, count, D, requests); WAIT);
  MPI_File_close(&file);
}

static void run(const char *call, int bytes) {
  static MPI_Comm grid, ring;
  if (!in) {
    MPI_Cart_create(WORLD, 3, (int[]){2, 1, 1}, (int[]){1, 0, 1}, 0, &grid);
    MPI_Cart_create(WORLD, 1, (int[]){2}, (int[]){1}, 0, &ring);
  }
  other = 1 - me;
  count = bytes / 8;
  reserve(count + 2);
  messages(call);
  collectives(call, ring);
  queries(call, grid);
  if (best < 0) (strstr(call, "At") ? files : one_sided)(call);
}
