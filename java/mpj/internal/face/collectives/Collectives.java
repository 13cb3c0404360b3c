package mpi.internal.face.collectives;

import static mpi.internal.Constants.ERR_TYPE;
import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Overload.TWO_BUFFERS;
import static mpi.internal.bridge.Codes.Peers.ALL;

import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.face.Communicator;
import mpi.internal.face.messages.Transfer;
import mpi.internal.face.types.Region;
import mpi.internal.face.types.TypeMap;
import mpi.internal.natives.CollectiveNatives;

/** The collectives that move data. Numbers with exact counts go straight to the engine. */
public final class Collectives {
  private Collectives() {}

  public static void barrier(Communicator comm) {
    CollectiveNatives.barrier(comm.enter(), BLOCKING);
    Transfer.deliverFreed();
  }

  public static void broadcast(Communicator comm, Region data, int root) {
    comm.enter();
    if (data.type().holdsObjects()) {
      ObjectCollectives.broadcast(comm, data, root);
    } else {
      GenerousCounts.broadcast(comm, data, root);
    }
  }

  public static void gather(Communicator comm, Region own, Blocks all, int root) {
    long handle = comm.enter();
    boolean isRoot = comm.isRoot(root);
    if (isRoot) {
      checkAlike(own, all.region);
    }
    if (own.type().holdsObjects()) {
      ObjectCollectives.gather(comm, own, all, root);
    } else if (!all.isEven) {
      GenerousCounts.gather(comm, own, all, root);
    } else {
      Region to = all.region;
      long ownType = check(own);
      long type = isRoot ? all.check(comm.size()) : Handle.NULL;
      CollectiveNatives.gather(
          handle,
          own.array,
          own.offset,
          own.count,
          ownType,
          to.array,
          to.offset,
          to.count,
          type,
          root,
          TWO_BUFFERS,
          BLOCKING);
    }
  }

  public static void scatter(Communicator comm, Blocks all, Region own, int root) {
    long handle = comm.enter();
    boolean isRoot = comm.isRoot(root);
    if (isRoot) {
      checkAlike(all.region, own);
    }
    if (own.type().holdsObjects()) {
      ObjectCollectives.scatter(comm, all, own, root);
    } else if (!all.isEven) {
      GenerousCounts.scatter(comm, all, own, root);
    } else {
      Region from = all.region;
      long type = isRoot ? all.check(comm.size()) : Handle.NULL;
      CollectiveNatives.scatter(
          handle,
          from.array,
          from.offset,
          from.count,
          type,
          own.array,
          own.offset,
          own.count,
          check(own),
          root,
          TWO_BUFFERS,
          BLOCKING);
    }
  }

  public static void allGather(Communicator comm, Region own, Blocks all) {
    long handle = comm.enter();
    Region to = all.region;
    checkAlike(own, to);
    if (own.type().holdsObjects()) {
      ObjectCollectives.allGather(comm, own, all);
      return;
    }
    long ownType = check(own);
    long type = all.check(comm.size());
    if (all.isEven) {
      CollectiveNatives.allGather(
          handle,
          own.array,
          own.offset,
          own.count,
          ownType,
          to.array,
          to.offset,
          to.count,
          type,
          ALL,
          TWO_BUFFERS,
          BLOCKING);
    } else {
      CollectiveNatives.allGatherv(
          handle,
          own.array,
          own.offset,
          own.count,
          ownType,
          to.array,
          to.offset,
          all.counts,
          all.displacements,
          type,
          ALL,
          TWO_BUFFERS,
          BLOCKING);
    }
  }

  public static void allToAll(Communicator comm, Blocks out, Blocks in) {
    long handle = comm.enter();
    Region from = out.region;
    Region to = in.region;
    checkAlike(from, to);
    if (from.type().holdsObjects()) {
      ObjectCollectives.allToAll(comm, out, in);
      return;
    }
    long outType = out.check(comm.size());
    long inType = in.check(comm.size());
    if (out.isEven) {
      CollectiveNatives.allToAll(
          handle,
          from.array,
          from.offset,
          from.count,
          outType,
          to.array,
          to.offset,
          to.count,
          inType,
          ALL,
          BLOCKING);
    } else {
      CollectiveNatives.allToAllv(
          handle,
          from.array,
          from.offset,
          out.counts,
          out.displacements,
          outType,
          to.array,
          to.offset,
          in.counts,
          in.displacements,
          inType,
          ALL,
          BLOCKING);
    }
  }

  private static long check(Region own) {
    own.checkWhole();
    return own.type().handle();
  }

  private static void checkAlike(Region sent, Region received) {
    TypeMap out = sent.type();
    TypeMap in = received.type();
    if (out.holdsObjects() != in.holdsObjects() || out.base != in.base) {
      throw Failures.raise(
          ERR_TYPE, "sendtype " + out + " and recvtype " + in + " have different element types");
    }
  }
}
