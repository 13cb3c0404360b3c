package mpi.objects;

import java.util.ArrayList;
import java.util.List;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;
import mpi.internal.transport.Arrival;
import mpi.internal.transport.Receiving;
import mpi.internal.transport.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * A nonblocking send or receive of an {@link ObjectComm}. It keeps its outcome, so it can be waited
 * for again. One thread at a time may wait for it or test it, and any may cancel it.
 *
 * @param <T> the type of the value; {@code Void} for a send
 */
public final class ObjectRequest<T extends @Nullable Object> {
  private final Call call;
  private final Transfer transfer;
  private @Nullable Received<T> received;
  private boolean isWaitedFor;

  /** A send has its outcome from the start. */
  ObjectRequest(Call call, Transfer transfer, @Nullable Received<T> outcome) {
    this.call = call;
    this.transfer = transfer;
    received = outcome;
  }

  /** Waits until it is over, and returns the value received, or null for a send. */
  public T waitFor() throws MPIException {
    return waitStatus().value();
  }

  /** As {@link #waitFor}, with the source and the tag. A send's source is the caller. */
  public Received<T> waitStatus() throws MPIException {
    transfer.advance(true);
    isWaitedFor = true;
    if (received == null) {
      Arrival arrival = ((Receiving) transfer).arrival();
      if (arrival == null) {
        throw Errors.of(Constants.ERR_REQUEST, "the receive has been cancelled");
      }
      received = call.<T>open(arrival);
    }
    call.finish(true);
    return received;
  }

  /** Tells whether it is over. {@link #waitFor} then returns, or throws, at once. */
  public boolean test() throws MPIException {
    return transfer.advance(false);
  }

  /**
   * Cancels a receive that no message has matched, and tells whether it is cancelled. If not, the
   * request goes on, as a send always does.
   */
  public boolean cancel() throws MPIException {
    return transfer instanceof Receiving && ((Receiving) transfer).cancel();
  }

  /**
   * Waits for all requests, and returns their values in the same order. If some fail it still waits
   * for the others, whose {@link #waitFor} gives their values, and throws the first failure.
   */
  public static <T extends @Nullable Object> List<T> waitAll(
      List<? extends ObjectRequest<? extends T>> requests) throws MPIException {
    check(requests);
    // Receives first: a rank that waits in one lets large arrays go straight to their place.
    for (ObjectRequest<?> request : requests) {
      if (request.transfer instanceof Receiving) {
        request.transfer.advance(true);
      }
    }
    List<T> values = new ArrayList<>();
    MPIException first = null;
    for (ObjectRequest<? extends T> request : requests) {
      try {
        values.add(request.waitFor());
      } catch (MPIException e) {
        first = Errors.first(first, e);
      }
    }
    if (first != null) {
      throw first;
    }
    return values;
  }

  /**
   * Waits until one of the requests is over, and returns its index. It skips those that it has
   * returned before or that have been waited for, and returns -1 if none is left.
   */
  public static int waitAny(List<? extends ObjectRequest<?>> requests) throws MPIException {
    check(requests);
    while (true) {
      List<Transfer> pending = new ArrayList<>();
      int index = 0;
      for (ObjectRequest<?> request : requests) {
        if (!request.isWaitedFor) {
          if (request.test()) {
            request.isWaitedFor = true;
            return index;
          }
          pending.add(request.transfer);
        }
        index++;
      }
      if (pending.isEmpty()) {
        return -1;
      }
      Transfer.awaitAny(pending);
    }
  }

  private static void check(List<? extends ObjectRequest<?>> requests) throws MPIException {
    if (requests == null || requests.stream().anyMatch(request -> request == null)) {
      throw Errors.of(Constants.ERR_REQUEST, "requests is null, or holds a null");
    }
  }
}
