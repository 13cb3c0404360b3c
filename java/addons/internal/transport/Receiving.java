package mpi.internal.transport;

import static mpi.internal.bridge.Codes.Form.NONBLOCKING;

import java.util.concurrent.locks.ReentrantLock;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.Requests;
import mpi.internal.natives.RequestNatives;
import org.jspecify.annotations.Nullable;

/**
 * A nonblocking receive. It is MPI's own for the first message, so it matches in MPI's order. Any
 * thread may advance it.
 */
public final class Receiving extends Transfer {
  private final Wire wire;
  private final byte[] first = new byte[Packet.HEAD_BYTES];
  private final boolean isFromNobody;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile long request;
  private volatile boolean isOver;
  private Link.@Nullable Notice notice;
  private @Nullable Assembly assembly;
  private @Nullable Arrival arrival;

  Receiving(Wire wire, int source, int tag) throws MPIException {
    this.wire = wire;
    isFromNobody = source == Constants.PROC_NULL;
    request = wire.heads.receive(first, 0, first.length, source, tag, NONBLOCKING);
  }

  @Override
  long awaited() {
    return request;
  }

  @Override
  public boolean advance(boolean wait) throws MPIException {
    if (isOver) {
      return true;
    }
    if (wait) {
      // Outside the lock, so that another thread can cancel.
      Requests.awaitAny(request);
      lock.lock();
    } else if (!lock.tryLock()) {
      return false;
    }
    try {
      return isOver || step(wait);
    } finally {
      lock.unlock();
    }
  }

  /** Tells whether it has been cancelled, which it cannot be once a message has matched. */
  public boolean cancel() throws MPIException {
    lock.lock();
    try {
      if (notice == null) {
        RequestNatives.cancel(request);
        Requests.awaitAny(request);
        step(false);
      }
      return isOver && arrival == null;
    } finally {
      lock.unlock();
    }
  }

  /** What has come, once it is over; null if it has been cancelled. */
  public @Nullable Arrival arrival() {
    return arrival;
  }

  private boolean step(boolean wait) throws MPIException {
    if (notice == null) {
      if (!Link.complete(request, wait)) {
        return false;
      }
      notice = Link.ended();
    }
    if (notice.isCancelled) {
      return end(null);
    }
    if (isFromNobody || !Head.isOne(first)) {
      Packet packet = isFromNobody ? Arrival.NOTHING : Packet.ofFlat(first, notice.length);
      return end(Arrival.of(packet, notice));
    }
    if (assembly == null) {
      assembly = new Assembly(wire.slices, Head.of(first), notice.source);
    }
    boolean hasAll = assembly.advance(wait);
    request = assembly.request();
    return hasAll && end(Arrival.of(assembly.packet(), notice));
  }

  private boolean end(@Nullable Arrival outcome) {
    arrival = outcome;
    request = Link.NO_REQUEST;
    isOver = true;
    wire.forget(this);
    return true;
  }
}
