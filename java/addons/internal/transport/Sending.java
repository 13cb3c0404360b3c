package mpi.internal.transport;

import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Form.NONBLOCKING;
import static mpi.internal.transport.Link.NO_REQUEST;

import mpi.MPIException;
import mpi.internal.bridge.KeptBuffers;
import org.jspecify.annotations.Nullable;

/**
 * A send whose receive may be a nonblocking one.
 *
 * <p>MPI promises that a send ends once its receive has been posted. But a large packet needs its
 * receiver to make the arrays, and that rank may have gone into a barrier. So the head is sent
 * synchronously, which shows when it has matched, and the receiver answers when the slices can
 * come. If no answer follows the match, the send ends as a buffered one does, with copies left to
 * MPI.
 */
final class Sending extends Transfer {
  /** Longer than a busy host keeps a rank from running, since those copies may need this rank. */
  private static final long PATIENCE_NANOS = 100_000_000;

  private final Wire wire;
  private final int dest;
  private final Requests copies = new Requests();
  private long headRequest;
  private long answerRequest = NO_REQUEST;
  private long matchedAt;
  private boolean isLeft;

  /** The slices, until their content has been sent or copied. */
  private @Nullable Slices unsent;

  /** Unless it {@code copiesNow}, the caller must wait for it before the arrays change. */
  Sending(Wire wire, long headRequest, @Nullable Slices slices, int dest, boolean copiesNow)
      throws MPIException {
    this.wire = wire;
    this.headRequest = headRequest;
    this.dest = dest;
    unsent = slices;
    if (slices != null) {
      slices.sendTable(wire.slices, dest, NONBLOCKING, copies);
      answerRequest =
          wire.slices.receive(Head.ANSWER, 0, 0, dest, slices.head.answerTag(), NONBLOCKING);
      KeptBuffers.setOwner(answerRequest, this);
      if (copiesNow) {
        sendContent(NONBLOCKING);
      }
    }
  }

  @Override
  long awaited() {
    return headRequest != NO_REQUEST || answerRequest != NO_REQUEST ? headRequest : copies.first();
  }

  @Override
  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on the scheduler.
  public boolean advance(boolean wait) throws MPIException {
    if (isLeft) {
      return true;
    }
    if (headRequest != NO_REQUEST) {
      if (!Link.complete(headRequest, wait)) {
        return false;
      }
      headRequest = NO_REQUEST;
      matchedAt = System.nanoTime();
    }
    while (true) {
      // Read first, so that a pause of this rank does not count as the receiver's silence.
      boolean isSilent = System.nanoTime() - matchedAt > PATIENCE_NANOS;
      if (isAnswered(false)) {
        sendContent(BLOCKING);
        return copies.complete(wait);
      }
      if (isSilent) {
        sendContent(NONBLOCKING);
        isLeft = true;
        wire.leave(this);
        return true;
      }
      // The receiver may be in just such a send to this rank.
      wire.advanceReceives();
      if (!wait) {
        return false;
      }
      Thread.yield();
    }
  }

  /** Tells whether the copies that were left have gone. */
  boolean hasGone(boolean wait) throws MPIException {
    return isAnswered(wait) && copies.complete(wait);
  }

  private boolean isAnswered(boolean wait) throws MPIException {
    if (Link.complete(answerRequest, wait)) {
      answerRequest = NO_REQUEST;
    }
    return answerRequest == NO_REQUEST;
  }

  private void sendContent(int form) throws MPIException {
    if (unsent != null) {
      unsent.sendContent(wire.slices, dest, form, copies);
      unsent = null;
    }
  }
}
