package mpi.internal.face.messages;

import static mpi.internal.Constants.ERR_TRUNCATE;
import static mpi.internal.Constants.ERR_TYPE;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import mpi.MPIException;
import mpi.internal.Failures;
import mpi.internal.Requests;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.bridge.Codes.Quorum;
import mpi.internal.bridge.KeptBuffers;
import mpi.internal.bridge.Mailbox;
import mpi.internal.face.Communicator;
import mpi.internal.face.Tags;
import mpi.internal.face.objects.Label;
import mpi.internal.face.types.Region;
import mpi.internal.face.types.TypeMap;
import mpi.internal.natives.RequestNatives;
import org.jspecify.annotations.Nullable;

/** One send or receive: first the engine's request, then what its status says. */
public final class Transfer {
  /** Receives that the program has freed, and whose data Java still has to put in place. */
  private static final Queue<Transfer> FREED = new ConcurrentLinkedQueue<>();

  public int source = Communicator.ANY_SOURCE;
  public int tag = Tags.ANY;
  public long bytes;
  public boolean isCancelled;

  private final Communicator comm;
  private final @Nullable Region target;

  /** What the engine receives into, if not the target: a label, or elements without gaps. */
  private final @Nullable Object staging;

  private long request;
  private @Nullable RuntimeException failure;

  /** A send, which is over if there is no request. */
  Transfer(Communicator comm, long request) {
    this.comm = comm;
    this.request = request;
    target = null;
    staging = null;
  }

  /** A receive. If there is no request, the thread's last call has its status. */
  Transfer(Communicator comm, long request, @Nullable Region target, @Nullable Object staging) {
    this.comm = comm;
    this.request = request;
    this.target = target;
    this.staging = staging;
    if (request == Handle.NULL) {
      readStatus(Mailbox.current(), Mailbox.STATUS);
    } else {
      KeptBuffers.setOwner(request, this);
    }
  }

  static Transfer ofLastCall(Communicator comm, @Nullable Region target) {
    return new Transfer(comm, Handle.NULL, target, null);
  }

  static Transfer fromNobody(Communicator comm) {
    Transfer nothing = new Transfer(comm, Handle.NULL);
    nothing.source = Communicator.PROC_NULL;
    return nothing;
  }

  private void readStatus(Mailbox mailbox, int report) {
    isCancelled = mailbox.isCancelled(report);
    if (!isCancelled) {
      source = mailbox.source(report);
      tag = Tags.fromMpi(mailbox.tag(report));
      bytes = mailbox.bytes(report);
    }
  }

  /** The type of a receive. */
  public @Nullable TypeMap type() {
    return target == null ? null : target.type();
  }

  public boolean isOver() {
    return request == Handle.NULL;
  }

  /** Waits for, or tests, a quorum of those that are not over, in one call of the engine. */
  public static void advance(@Nullable Transfer[] transfers, int quorum, boolean wait) {
    Mailbox mailbox = Mailbox.current();
    mailbox.listRequests(transfers.length);
    long bits = 0;
    for (int i = 0; i < transfers.length; i++) {
      Transfer transfer = transfers[i];
      long request = transfer == null ? Handle.NULL : transfer.request;
      if (transfer != null) {
        transfer.comm.noteCall();
      }
      mailbox.setRequest(i, request);
      bits |= request;
    }
    if (bits == 0) {
      return;
    }
    RuntimeException thrown = null;
    try {
      Requests.completeListed(mailbox, bits, quorum, wait, false);
    } catch (RuntimeException e) {
      thrown = e;
    }
    boolean isBlamed = false;
    for (int at = 0, count = mailbox.reportCount(); at < count; at++) {
      int report = mailbox.report(at);
      int index = mailbox.indexIfEnded(report);
      Transfer transfer = index < 0 ? null : transfers[index];
      if (transfer != null && !transfer.isOver()) {
        if (thrown != null && mailbox.hasFailed(report)) {
          transfer.failure = thrown;
          isBlamed = true;
        } else if (transfer.target != null) {
          transfer.readStatus(mailbox, report);
        }
        transfer.request = Handle.NULL;
      }
    }
    if (thrown != null && !isBlamed) {
      throw thrown;
    }
  }

  void await() {
    if (!isOver()) {
      advance(new Transfer[] {this}, Quorum.ALL, true);
    }
    deliver();
  }

  /** Once this is over: puts the data in place, or throws what has gone wrong. */
  public void deliver() {
    if (failure != null) {
      throw target == null ? failure : inElements(failure, target);
    }
    if (target == null || bytes == 0) {
      return;
    }
    comm.noteCall();
    TypeMap type = target.type();
    if (staging != null && type.holdsObjects()) {
      @Nullable Object[] objects = new Label((byte[]) staging, 0, (int) bytes).open();
      target.place(objects, 0, objects.length);
    } else if ((bytes & (type.base.width - 1)) != 0) {
      throw Failures.raise(
          ERR_TYPE,
          "the message from rank " + source + " holds objects or other values, and no " + type);
    } else if (staging != null) {
      target.place(staging, 0, (int) (bytes / type.base.width));
    }
  }

  /** The engine speaks of bytes, and of the count that it got, which need not be the program's. */
  static RuntimeException inElements(RuntimeException failure, Region target) {
    if (failure instanceof MPIException
        && ((MPIException) failure).getErrorClass() == ERR_TRUNCATE) {
      return target.tooLong("more than " + target.room() + " elements");
    }
    return failure;
  }

  public void cancel() {
    if (!isOver() && target != null) {
      RequestNatives.cancel(request);
    }
  }

  /** Lets this go on with nobody to wait for it. */
  public void free() {
    if (staging != null) {
      FREED.add(this);
    } else if (!isOver()) {
      Requests.free(request);
    }
  }

  /** For the end of a call from which a program could conclude that a freed receive is over. */
  public static void deliverFreed() {
    for (int left = FREED.isEmpty() ? 0 : FREED.size(); left > 0; left--) {
      Transfer freed = FREED.poll();
      if (freed != null) {
        advance(new Transfer[] {freed}, Quorum.ALL, false);
        if (freed.isOver()) {
          freed.deliver();
        } else {
          FREED.add(freed);
        }
      }
    }
  }
}
