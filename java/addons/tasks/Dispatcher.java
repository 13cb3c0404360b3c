package mpi.tasks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import mpi.internal.Job;
import mpi.internal.transport.Arrival;
import mpi.internal.transport.Packet;
import org.jspecify.annotations.Nullable;

/**
 * Gives each idle worker the next work of the queue, and takes in the replies. A worker has one
 * order at a time, so nothing waits behind a long task and all else can be cancelled.
 *
 * <p>A thread that submits or begins to wait does this itself, since waking another takes longer
 * than a small task. The pool's own thread does it the rest of the time. One lock makes them take
 * turns in MPI, which they call only while there is work.
 */
final class Dispatcher {
  /** How often the pool's thread looks while the program's threads do its job. */
  private static final long STAND_BY_NANOS = 1_000_000;

  final Scope scope;
  final @Nullable Journal journal;
  final int workers;

  private final Crew crew;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition settled = lock.newCondition();
  private final Deque<Work> queue = new ArrayDeque<>();

  /** The last to finish is the first to be used: it is still awake. */
  private final Deque<Integer> idle = new ArrayDeque<>();

  private final @Nullable Work[] running;
  private int busy;
  private volatile boolean isShutDown;

  /** Work that is queued, running, or calling back. */
  private volatile int unsettled;

  private final Backoff pace = new Backoff();
  private volatile boolean isHelped;
  private volatile boolean isAsleep;
  private volatile boolean hasEnded;
  private volatile @Nullable Thread thread;
  private final ExecutorService background =
      Executors.newSingleThreadExecutor(Threads.named("dispatcher"));

  /** One thread, and another for each callback that waits for a future. */
  private final ExecutorService callbacks =
      new ForkJoinPool(1, pool -> new ForkJoinWorkerThread(pool) {}, null, true);

  Dispatcher(Scope scope, Crew crew, @Nullable Journal journal) {
    this.scope = scope;
    this.crew = crew;
    this.journal = journal;
    int[] ranks = crew.ranks();
    workers = ranks.length;
    running = new Work[workers + 1];
    for (int rank : ranks) {
      idle.add(rank);
    }
    background.execute(this::keepGoing);
  }

  /** Tells whether it has been taken, which it is not after a shutdown. */
  boolean offer(Work work) {
    lock.lock();
    try {
      if (isShutDown) {
        return false;
      }
      queue.add(work);
      count(1);
    } finally {
      lock.unlock();
    }
    step(false);
    if (isAsleep) {
      LockSupport.unpark(thread);
    }
    return true;
  }

  /** Has the workers drop a shared value, after the work that is queued now. */
  void retire(Definition definition) {
    offer(
        () -> {
          ValueWriter order = new ValueWriter(scope, Order.FORGET);
          order.writeText(definition.name);
          definition.holders.stream().forEach(rank -> send(order.packet, rank));
          definition.holders.clear();
          definition.packet = null;
          return null;
        });
  }

  /** Works for a moment until something is done, and otherwise leaves that to the pool's thread. */
  void help(BooleanSupplier isDone) {
    if (isDone.getAsBoolean()) {
      return;
    }
    Backoff backoff = new Backoff();
    long start = System.nanoTime();
    // Other tasks' replies prolong it, but the caller may have a time limit.
    while (backoff.waited() < Backoff.SPIN_NANOS && System.nanoTime() - start < STAND_BY_NANOS) {
      boolean hasReply = step(false);
      if (isDone.getAsBoolean()) {
        return;
      } else if (hasReply) {
        backoff.reset();
      } else {
        backoff.spin();
      }
    }
    isHelped = false;
    pace.reset();
    LockSupport.unpark(thread);
  }

  private void keepGoing() {
    thread = Thread.currentThread();
    while (!hasEnded) {
      if (isHelped) {
        isHelped = false;
        LockSupport.parkNanos(STAND_BY_NANOS);
        pace.reset();
      } else if (unsettled == 0) {
        isAsleep = true;
        if (unsettled == 0 && !hasEnded) {
          LockSupport.park();
        }
        isAsleep = false;
        pace.reset();
      } else if (step(true)) {
        pace.reset();
      } else {
        pace.pause();
      }
    }
  }

  /** Hands out work, and takes in one reply if there is any. Tells whether there was. */
  private boolean step(boolean byPool) {
    if (!byPool && !isHelped) {
      isHelped = true;
    }
    if (!lock.tryLock()) {
      return false;
    }
    Arrival arrival;
    Work work;
    try {
      assign();
      arrival = busy == 0 ? null : crew.poll();
      if (arrival == null) {
        return false;
      }
      work = requireNonNull(running[arrival.source]);
      if (journal == null) {
        release(arrival.source);
      }
    } catch (Throwable thrown) {
      throw giveUp(thrown);
    } finally {
      lock.unlock();
    }
    Reply reply = Reply.read(scope, arrival);
    if (journal != null) {
      // Before that worker goes on, so that a kill costs no worker more than the order it has.
      journal.record(work.keys(), reply);
      locked(() -> release(arrival.source));
    }
    if (work.mayCallBack(byPool)) {
      callbacks.execute(() -> finish(work, reply));
    } else {
      finish(work, reply);
    }
    return true;
  }

  private void release(int rank) {
    running[rank] = null;
    busy--;
    idle.addFirst(rank);
    assign();
  }

  private void assign() {
    while (!idle.isEmpty() && !queue.isEmpty()) {
      Work work = queue.remove();
      ValueWriter order = work.claim();
      if (order == null) {
        count(-1);
      } else {
        int rank = idle.remove();
        define(order.needs, rank);
        send(order.packet, rank);
        running[rank] = work;
        busy++;
      }
    }
  }

  private void define(Collection<Definition> needs, int rank) {
    for (Definition definition : needs) {
      if (definition.packet != null && !definition.holders.get(rank)) {
        define(definition.needs, rank);
        send(definition.packet, rank);
        definition.holders.set(rank);
      }
    }
  }

  private void send(Packet order, int rank) {
    try {
      crew.send(order, rank);
    } catch (Throwable thrown) {
      throw giveUp(thrown);
    }
  }

  /** With a message half moved, nobody could tell the workers to stop. */
  private static AssertionError giveUp(Throwable thrown) {
    Job.abort("cannot reach the workers of its TaskPool", thrown, 1);
    return new AssertionError(thrown);
  }

  private void finish(Work work, Reply reply) {
    try {
      work.finish(reply);
    } finally {
      locked(() -> count(-1));
    }
  }

  @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock.
  private void count(int moreUnsettled) {
    unsettled += moreUnsettled;
    if (unsettled == 0) {
      settled.signalAll();
    }
  }

  private void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      lock.unlock();
    }
  }

  boolean hasWork() {
    return unsettled > 0;
  }

  boolean isShutDown() {
    return isShutDown;
  }

  void shutDown() {
    locked(
        () -> {
          isShutDown = true;
          settled.signalAll();
        });
  }

  /** Shuts down, and empties the queue. Returns the single tasks that were in it. */
  List<Runnable> dropQueued() {
    shutDown();
    List<Work> dropped = new ArrayList<>();
    locked(
        () -> {
          dropped.addAll(queue);
          queue.clear();
        });
    List<Runnable> tasks = new ArrayList<>();
    for (Work work : dropped) {
      Runnable task = work.drop();
      if (task != null) {
        tasks.add(task);
      }
    }
    locked(() -> count(-dropped.size()));
    return tasks;
  }

  /**
   * Waits until it is shut down and has no work, and tells whether that came in time. With {@code
   * shutsDown} it does so itself once there is no work, which lets callbacks add some until then.
   */
  boolean awaitEnd(long nanos, boolean shutsDown) throws InterruptedException {
    lock.lockInterruptibly();
    try {
      for (long left = nanos; unsettled > 0 || !(isShutDown || shutsDown); ) {
        if (left <= 0) {
          return false;
        }
        left = settled.awaitNanos(left);
      }
      shutDown();
      return true;
    } finally {
      lock.unlock();
    }
  }

  /** After {@link #awaitEnd}. */
  void endThreads() {
    hasEnded = true;
    LockSupport.unpark(thread);
    Threads.end(background);
    Threads.end(callbacks);
  }
}
