package mpi;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import mpi.internal.Buffers;
import mpi.internal.Errors;
import mpi.internal.RequestNatives;
import org.jspecify.annotations.Nullable;

/**
 * The state behind a {@link Request}. It owns a native operation, keeps its buffers reachable, and
 * holds its outcome from the moment that MPI has finished until the program asks.
 */
final class Operation {
  /** Where an operation stands. */
  enum State {
    NULL,
    /** Persistent, and not started. */
    IDLE,
    ACTIVE,
    /** Over, and not yet reported. */
    DONE,
    /** Freed while active. It goes on, and nobody will ask. */
    ABANDONED
  }

  private static final AtomicIntegerFieldUpdater<Operation> CLAIMED =
      AtomicIntegerFieldUpdater.newUpdater(Operation.class, "claimed");

  /** 1 while a thread uses the fields below. */
  @SuppressWarnings("UnusedVariable") // Used through CLAIMED.
  private volatile int claimed;

  private long address;
  private State state;
  private final boolean persistent;

  private @Nullable Object source;

  private @Nullable Object target;
  private @Nullable UserReduction reduction;

  private long packedStatus;
  private @Nullable Status spilledStatus;
  private @Nullable Throwable failure;

  /** Whether {@code failure} is the library's own, and names the call that came across it. */
  private boolean failureNamesCall;

  /** Whether ActiveRequests lists this. Changed only under the claim, once it is shared. */
  private boolean listed;

  /** {@code target} is the buffer that is written, or a persistent send's. */
  Operation(
      long address,
      boolean persistent,
      @Nullable Object source,
      @Nullable Object target,
      @Nullable UserReduction reduction) {
    this.address = address;
    this.persistent = persistent;
    this.source = source;
    this.target = target;
    this.reduction = reduction;
    state = address == Handles.NULL ? State.NULL : persistent ? State.IDLE : State.ACTIVE;
    listed = state == State.ACTIVE;
  }

  private boolean tryClaim() {
    return CLAIMED.compareAndSet(this, 0, 1);
  }

  private void claim() throws MPIException {
    Lifecycle.checkRunning();
    if (!tryClaim()) {
      awaitClaim();
    }
  }

  private void awaitClaim() throws MPIException {
    for (int tries = 0; !tryClaim(); tries++) {
      RequestNatives.checkAdmitted();
      pause(tries);
    }
  }

  private void release() {
    CLAIMED.lazySet(this, 0);
  }

  State state() {
    VarHandle.acquireFence();
    return state;
  }

  /** What keeping this alive costs: 1, and 1 more for each 2^17 elements of its buffer. */
  int weight() {
    return 1 + (Buffers.capacity(source == null ? target : source) >> 17);
  }

  /** Whether there is an outcome to wait for or to report. */
  boolean isStarted() {
    State now = state();
    return now == State.ACTIVE || now == State.DONE;
  }

  /** Tells whether the operation is over, without reporting it. */
  boolean poll() throws MPIException {
    return advance(false);
  }

  void await() throws MPIException {
    // With other threads in MPI, hold the claim only briefly, so that they can cancel.
    for (int tries = 0; !advance(!Lifecycle.callsMayOverlap()); tries++) {
      pause(tries);
    }
  }

  /** Waits, and ends the operation, throwing if it failed. */
  void complete() throws MPIException {
    if (Lifecycle.callsMayOverlap()) {
      await();
    }
    claim();
    try {
      if (state == State.ACTIVE) {
        advanceClaimed(true);
      }
      finishClaimed();
    } finally {
      release();
    }
  }

  /** Lets other threads and ranks run during a wait that polls. */
  @SuppressWarnings("ThreadPriorityCheck") // Nothing but speed depends on the scheduler.
  static void pause(int tries) {
    if ((tries & 15) == 15) {
      Thread.yield();
    }
  }

  private boolean advance(boolean wait) throws MPIException {
    claim();
    try {
      return state != State.ACTIVE || advanceClaimed(wait);
    } finally {
      release();
    }
  }

  /** Polls on behalf of a program that may have dropped the request. Tells whether it goes on. */
  boolean sweep(boolean unlist) {
    if (!persistent && address == Handles.NULL) {
      return false;
    }
    if (!tryClaim()) {
      return true;
    }
    try {
      boolean active = isInMpi() && !advanceClaimed(false);
      listed &= active || !unlist;
      return active;
    } catch (MPIException anotherThreadIsInMpi) {
      return true;
    } finally {
      release();
    }
  }

  private boolean isInMpi() {
    return state == State.ACTIVE || state == State.ABANDONED;
  }

  boolean holdsUpFinalize() throws MPIException {
    claim();
    try {
      return isInMpi() && RequestNatives.holdsUpFinalize(address);
    } finally {
      release();
    }
  }

  private boolean advanceClaimed(boolean wait) throws MPIException {
    long outcome = RequestNatives.advance(address, Buffers.base(target), wait);
    if (outcome == Status.NONE) {
      return false;
    }
    boolean abandoned = state == State.ABANDONED;
    state = abandoned ? State.NULL : State.DONE;
    if (!persistent) {
      forget();
    }
    packedStatus = outcome;
    if (outcome < 0 || reduction != null) {
      recordUnusual(outcome);
    }
    if (abandoned) {
      dispose();
    }
    return true;
  }

  private void recordUnusual(long outcome) {
    spilledStatus = outcome == Status.SPILLED ? Status.of(outcome) : null;
    if (outcome == Status.FAILED) {
      try {
        RequestNatives.throwFailure();
      } catch (MPIException e) {
        failure = e;
        failureNamesCall = true;
      }
    }
    if (reduction != null) {
      Throwable thrown = reduction.end();
      failure = thrown == null ? failure : thrown;
      failureNamesCall &= thrown == null;
      reduction = null;
    }
  }

  /** The failure as one of the current call, since a sweep in another may have met it first. */
  private @Nullable Throwable failure() {
    return failure != null && failureNamesCall ? Errors.again((MPIException) failure) : failure;
  }

  private void forget() {
    address = Handles.NULL;
    source = null;
    target = null;
  }

  private void dispose() throws MPIException {
    if (address != Handles.NULL) {
      RequestNatives.release(address);
    }
    forget();
  }

  private void finishClaimed() throws MPIException {
    if (state == State.DONE) {
      state = persistent ? State.IDLE : State.NULL;
      Throwable thrown = failure();
      if (thrown != null) {
        failure = null;
        UserReduction.rethrow(thrown);
      }
    }
  }

  /** The status of an operation that is over. Unless {@code peek}, this also ends it. */
  Status status(boolean peek) throws MPIException {
    claim();
    try {
      if (state != State.DONE) {
        return Status.empty();
      }
      UserReduction.rethrow(peek ? failure() : null);
      if (!peek) {
        finishClaimed();
      }
      return packedStatus == Status.SPILLED && spilledStatus != null
          ? spilledStatus.copy()
          : Status.of(packedStatus);
    } finally {
      release();
    }
  }

  void checkStartable(String name) throws MPIException {
    if (state() != State.IDLE) {
      String why = isStarted() ? " is already active; wait for it first" : " has been freed";
      throw Errors.of(MPI.ERR_REQUEST, name + why);
    }
  }

  void start() throws MPIException {
    claim();
    try {
      checkStartable("the request");
      RequestNatives.start(address, Buffers.base(target));
      state = State.ACTIVE;
      if (!listed) {
        listed = true;
        ActiveRequests.add(this);
      }
    } finally {
      release();
    }
  }

  void cancel() throws MPIException {
    claim();
    try {
      if (state == State.ACTIVE) {
        RequestNatives.cancel(address);
      } else if (state != State.DONE) {
        throw Errors.of(MPI.ERR_REQUEST, "the request is null or not active");
      }
    } finally {
      release();
    }
  }

  void free() throws MPIException {
    claim();
    try {
      if (state == State.ACTIVE) {
        state = State.ABANDONED;
      } else if (state != State.ABANDONED) {
        dispose();
        state = State.NULL;
      }
    } finally {
      release();
    }
  }
}
