package mpi.mesh;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.internal.support.Errors;

/**
 * The persistent requests that move a plan's rows of one width in one direction.
 *
 * <p>A message begins with the sender's {@link #signature}. Otherwise ranks that disagreed on the
 * call would take each other's bytes for rows, with no error.
 */
final class Channel {
  final int rowBytes;
  final boolean towardsOwners;
  final ByteBuffer staging;

  /** The staging table from {@link IndexPlan#wanterSideStart}. */
  final ByteBuffer wanterSide;

  private final List<IndexPlan.Message> incoming;
  private final List<IndexPlan.Message> outgoing;
  private final int headerBytes;
  private final Prequest[] requests;

  Channel(Intracomm comm, IndexPlan plan, ByteBuffer staging, int rowBytes, boolean towardsOwners)
      throws MPIException {
    this.rowBytes = rowBytes;
    this.towardsOwners = towardsOwners;
    this.staging = staging;
    wanterSide = stagingFrom(plan.wanterSideStart * rowBytes);
    incoming = towardsOwners ? plan.withWanters : plan.withOwners;
    outgoing = towardsOwners ? plan.withOwners : plan.withWanters;
    headerBytes = Math.min(rowBytes, Long.BYTES);
    List<Prequest> all = new ArrayList<>();
    for (IndexPlan.Message from : incoming) {
      all.add(comm.recvInit(stagingFrom(start(from)), bytes(from), MPI.BYTE, from.rank, 0));
    }
    for (IndexPlan.Message to : outgoing) {
      all.add(comm.sendInit(stagingFrom(start(to)), bytes(to), MPI.BYTE, to.rank, 0));
    }
    requests = all.toArray(new Prequest[0]);
  }

  /**
   * Sums up a call. Only as many of its low bytes are sent as a row has, so the first byte alone
   * tells apart the calls with the shortest rows.
   */
  static long signature(int element, int operation, boolean towardsOwners, int rowLength) {
    int first =
        element | operation << 3 | (towardsOwners ? 1 : 0) << 5 | Math.min(rowLength, 3) << 6;
    return (long) rowLength << Byte.SIZE | first;
  }

  void begin(long signature) throws MPIException {
    // Indexed loops: an iterator could be an allocation.
    for (int message = 0; message < outgoing.size(); message++) {
      int start = start(outgoing.get(message));
      for (int i = 0; i < headerBytes; i++) {
        staging.put(start + i, (byte) (signature >> (Byte.SIZE * i)));
      }
    }
    Prequest.startAll(requests);
  }

  void end(long signature) throws MPIException {
    try {
      Request.waitAll(requests);
    } catch (MPIException e) {
      boolean tooLong =
          e.getErrorClass() == MPI.ERR_TRUNCATE || e.getErrorClass() == MPI.ERR_IN_STATUS;
      throw tooLong ? Errors.of(MPI.ERR_NOT_SAME, disagreement("another rank"), e) : e;
    }
    for (int message = 0; message < incoming.size(); message++) {
      IndexPlan.Message from = incoming.get(message);
      for (int i = 0; i < headerBytes; i++) {
        if (staging.get(start(from) + i) != (byte) (signature >> (Byte.SIZE * i))) {
          throw Errors.of(MPI.ERR_NOT_SAME, disagreement("rank " + from.rank));
        }
      }
    }
  }

  void free() throws MPIException {
    for (Prequest request : requests) {
      request.free();
    }
  }

  private static String disagreement(String who) {
    return who + " is in a different call, or gave a different element type, rowLength or op";
  }

  private int start(IndexPlan.Message message) {
    return message.firstSlot * rowBytes - headerBytes;
  }

  private int bytes(IndexPlan.Message message) {
    return headerBytes + message.rows * rowBytes;
  }

  private ByteBuffer stagingFrom(int start) {
    return staging.duplicate().position(start).slice();
  }
}
