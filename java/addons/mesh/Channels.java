package mpi.mesh;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.support.Errors;

/**
 * A map's channels, kept between exchanges. They share one staging table, as wide as the widest.
 */
final class Channels {
  private static final int MOST_KEPT = 16;

  private final Intracomm comm;
  private final IndexPlan plan;
  private final List<Channel> kept = new ArrayList<>();
  private ByteBuffer staging = ByteBuffer.allocateDirect(0);

  Channels(Intracomm comm, IndexPlan plan) {
    this.comm = comm;
    this.plan = plan;
  }

  Channel get(long rowBytes, boolean towardsOwners) throws MPIException {
    for (int i = 0; i < kept.size(); i++) {
      Channel channel = kept.get(i);
      if (channel.rowBytes == rowBytes && channel.towardsOwners == towardsOwners) {
        return channel;
      }
    }
    if (rowBytes > Integer.MAX_VALUE / Math.max(1, plan.slotCount)) {
      throw Errors.of(
          MPI.ERR_COUNT,
          plan.slotCount
              + " rows of "
              + rowBytes
              + " bytes are more than the 2 GiB that a rank"
              + " can exchange at once; use shorter rows or several maps");
    }
    int bytes = (int) rowBytes * plan.slotCount;
    if (bytes > staging.capacity()) {
      clear();
      staging = allocate(bytes);
    } else if (kept.size() == MOST_KEPT) {
      kept.remove(0).free();
    }
    Channel channel = new Channel(comm, plan, staging, (int) rowBytes, towardsOwners);
    kept.add(channel);
    return channel;
  }

  /** Frees the requests and lets go of the staging table. */
  void clear() throws MPIException {
    staging = ByteBuffer.allocateDirect(0);
    while (!kept.isEmpty()) {
      kept.remove(kept.size() - 1).free();
    }
  }

  private static ByteBuffer allocate(int bytes) throws MPIException {
    try {
      return ByteBuffer.allocateDirect(bytes);
    } catch (OutOfMemoryError e) {
      throw Errors.of(MPI.ERR_NO_MEM, "no direct memory to stage " + bytes + " bytes", e);
    }
  }
}
