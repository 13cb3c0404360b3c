package mpi;

import mpi.internal.CommHandles;
import mpi.internal.Constants;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.face.Communicator;
import mpi.internal.face.Tags;

/** Gives the add-ons this spelling's communicators, ranks and tags. */
final class AddonAccess extends CommHandles {
  @Override
  public long handleOf(Object comm) {
    return ((Comm) comm).Is_null() ? Handle.NULL : ((Comm) comm).comm.enter();
  }

  @Override
  public Object wrapGrid(long handle, Object parent) {
    return new Cartcomm(((Comm) parent).comm.child(handle));
  }

  @Override
  public void close(Object comm) {
    if (!((Comm) comm).Is_null()) {
      ((Comm) comm).Free();
    }
  }

  @Override
  public int rankToMpi(int rank) {
    return rank == MPI.ANY_SOURCE
        ? Constants.ANY_SOURCE
        : rank == MPI.PROC_NULL ? Constants.PROC_NULL : rank;
  }

  @Override
  public int rankFromMpi(int rank) {
    return Communicator.rankFromMpi(rank);
  }

  @Override
  public int tagToMpi(int tag) {
    return Tags.ofReceive(tag);
  }

  @Override
  public int tagFromMpi(int tag) {
    return Tags.fromMpi(tag);
  }
}
