package mpi;

import static mpi.Datatype.region;
import static mpi.internal.Constants.ERR_ARG;
import static mpi.internal.Constants.ERR_GROUP;
import static mpi.internal.bridge.Codes.Reduction.ALL_REDUCE;
import static mpi.internal.bridge.Codes.Reduction.REDUCE;
import static mpi.internal.bridge.Codes.Reduction.SCAN;

import mpi.internal.Constants;
import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.face.Communicator;
import mpi.internal.face.Groups;
import mpi.internal.face.Session;
import mpi.internal.face.collectives.Blocks;
import mpi.internal.face.collectives.Collectives;
import mpi.internal.face.collectives.Reductions;
import mpi.internal.face.types.Region;
import mpi.internal.natives.CartNatives;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.GraphNatives;
import org.jspecify.annotations.Nullable;

/**
 * A communicator of one group, with its collectives. One array may be both input and output, and is
 * read first. Arguments that only the root needs may be null elsewhere. Displacements count items.
 */
public class Intracomm extends Comm {
  Intracomm(Communicator comm) {
    super(comm);
  }

  @Override
  public Object clone() throws MPIException {
    return new Intracomm(duplicate());
  }

  /**
   * Returns the communicator of the ranks with the caller's colour, in the order of their keys; or
   * null for {@link MPI#UNDEFINED}. Collective.
   */
  public @Nullable Intracomm Split(int color, int key) throws MPIException {
    long handle = comm.enter();
    if (color < MPI.UNDEFINED) {
      throw Failures.raise(ERR_ARG, "color " + color + " is negative and not MPI.UNDEFINED");
    }
    long made = CommNatives.split(handle, color < 0 ? Constants.UNDEFINED : color, key);
    return made == Handle.NULL ? null : new Intracomm(comm.child(made));
  }

  /**
   * Returns the communicator of a part of this one's group. Collective over the members. Other
   * ranks may call it too, and get one whose {@code Rank} is {@link MPI#UNDEFINED}.
   */
  public Intracomm Create(Group group) throws MPIException {
    if (Group.Difference(group, Group()).Size() > 0) {
      throw Failures.raise(ERR_GROUP, "group has members that are not in the communicator");
    }
    int[] members = Group.members(group);
    // Not on this communicator, where Open MPI's messages for it could match the program's
    // receives.
    long made =
        Groups.with(members, own -> CommNatives.createGroup(Session.privateWorld(), own, 0));
    return new Intracomm(
        made == Handle.NULL ? Communicator.seenFromOutside(members) : comm.child(made));
  }

  /** Returns a grid in which each rank keeps its number, or null to ranks left out. Collective. */
  public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    long made = CartNatives.create(comm.enter(), dims, periods, false);
    return made == Handle.NULL ? null : new Cartcomm(comm.child(made));
  }

  /** Returns a graph in which each rank keeps its number, or null to ranks left out. Collective. */
  public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
    long made = GraphNatives.create(comm.enter(), index, edges, false);
    return made == Handle.NULL ? null : new Graphcomm(comm.child(made), index, edges);
  }

  /** Waits until all ranks have called it. */
  public void Barrier() throws MPIException {
    Collectives.barrier(comm);
  }

  /** Copies the root's items to all ranks. Their counts may be larger than the root's. */
  public void Bcast(@Nullable Object buf, int offset, int count, Datatype type, int root)
      throws MPIException {
    Collectives.broadcast(comm, region("buf", buf, offset, count, type), root);
  }

  /** Collects a block from each rank on the root, in rank order. Both counts are for one block. */
  public void Gather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Region own = region("sendbuf", sendbuf, sendoffset, sendcount, sendtype);
    Collectives.gather(
        comm, own, new Blocks(region("recvbuf", recvbuf, recvoffset, recvcount, recvtype)), root);
  }

  /**
   * As {@link #Gather}, with a place for each block. A count there may be larger than the block.
   */
  public void Gatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    Blocks all = new Blocks(region("recvbuf", recvbuf, recvoffset, 0, recvtype), recvcount, displs);
    Collectives.gather(
        comm, region("sendbuf", sendbuf, sendoffset, sendcount, sendtype), all, root);
  }

  /** Deals the root's blocks to the ranks in order. Both counts are for one block. */
  public void Scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Region own = region("recvbuf", recvbuf, recvoffset, recvcount, recvtype);
    Collectives.scatter(
        comm, new Blocks(region("sendbuf", sendbuf, sendoffset, sendcount, sendtype)), own, root);
  }

  /**
   * As {@link #Scatter}, with a place for each block. {@code recvcount} may be larger than the
   * block.
   */
  public void Scatterv(
      @Nullable Object sendbuf,
      int sendoffset,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    Blocks all = new Blocks(region("sendbuf", sendbuf, sendoffset, 0, sendtype), sendcount, displs);
    Collectives.scatter(
        comm, all, region("recvbuf", recvbuf, recvoffset, recvcount, recvtype), root);
  }

  /** As {@link #Gather}, on every rank. */
  public void Allgather(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    Region own = region("sendbuf", sendbuf, sendoffset, sendcount, sendtype);
    Collectives.allGather(
        comm, own, new Blocks(region("recvbuf", recvbuf, recvoffset, recvcount, recvtype)));
  }

  /** As {@link #Allgather}, with a count and a place for each block. */
  public void Allgatherv(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype)
      throws MPIException {
    Blocks all = new Blocks(region("recvbuf", recvbuf, recvoffset, 0, recvtype), recvcount, displs);
    Collectives.allGather(comm, region("sendbuf", sendbuf, sendoffset, sendcount, sendtype), all);
  }

  /** Sends a block to each rank, and receives one from each. Both counts are for one block. */
  public void Alltoall(
      @Nullable Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    Blocks out = new Blocks(region("sendbuf", sendbuf, sendoffset, sendcount, sendtype));
    Collectives.allToAll(
        comm, out, new Blocks(region("recvbuf", recvbuf, recvoffset, recvcount, recvtype)));
  }

  /** As {@link #Alltoall}, with a count and a place for each block. */
  public void Alltoallv(
      @Nullable Object sendbuf,
      int sendoffset,
      int @Nullable [] sendcount,
      int @Nullable [] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvoffset,
      int @Nullable [] recvcount,
      int @Nullable [] rdispls,
      Datatype recvtype)
      throws MPIException {
    Blocks out =
        new Blocks(region("sendbuf", sendbuf, sendoffset, 0, sendtype), sendcount, sdispls);
    Blocks in = new Blocks(region("recvbuf", recvbuf, recvoffset, 0, recvtype), recvcount, rdispls);
    Collectives.allToAll(comm, out, in);
  }

  /** Combines the ranks' vectors on the root. */
  public void Reduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op,
      int root)
      throws MPIException {
    reduce(REDUCE, sendbuf, sendoffset, recvbuf, recvoffset, count, datatype, op, root);
  }

  /** As {@link #Reduce}, on every rank. */
  public void Allreduce(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    reduce(ALL_REDUCE, sendbuf, sendoffset, recvbuf, recvoffset, count, datatype, op, 0);
  }

  /** Gives each rank the combination of the vectors up to its own. */
  public void Scan(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op)
      throws MPIException {
    reduce(SCAN, sendbuf, sendoffset, recvbuf, recvoffset, count, datatype, op, 0);
  }

  /** Combines the vectors, and deals the result out in blocks of {@code recvcounts} items. */
  public void Reduce_scatter(
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int[] recvcounts,
      Datatype datatype,
      Op op)
      throws MPIException {
    Region in = region("sendbuf", sendbuf, sendoffset, 0, datatype);
    Region out = region("recvbuf", recvbuf, recvoffset, 0, datatype);
    Reductions.reduceAndScatter(comm, in, out, recvcounts, Op.on(op, datatype));
  }

  private void reduce(
      int kind,
      @Nullable Object sendbuf,
      int sendoffset,
      @Nullable Object recvbuf,
      int recvoffset,
      int count,
      Datatype datatype,
      Op op,
      int root) {
    Region in = region("sendbuf", sendbuf, sendoffset, count, datatype);
    Region out = region("recvbuf", recvbuf, recvoffset, count, datatype);
    Reductions.reduce(comm, kind, in, out, Op.on(op, datatype), root);
  }
}
