package mpi.tasks;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.Job;
import mpi.internal.transport.Arrival;
import mpi.internal.transport.Packet;
import mpi.internal.transport.Wire;
import org.jspecify.annotations.Nullable;

/** The workers as rank 0 reaches them. */
interface Crew {
  int[] ranks();

  /** Orders to one worker arrive in turn. A large one waits until that worker takes it. */
  void send(Packet order, int rank) throws MPIException;

  @Nullable Arrival poll() throws MPIException;

  /** Gives all workers, which must be idle, their last order. */
  void dismiss(Packet stop) throws MPIException;

  /** All ranks but the first. */
  final class OtherRanks implements Crew {
    private final Wire wire;
    private final int size;

    OtherRanks(Wire wire, int size) {
      this.wire = wire;
      this.size = size;
    }

    @Override
    public int[] ranks() {
      return IntStream.range(1, size).toArray();
    }

    @Override
    public void send(Packet order, int rank) throws MPIException {
      wire.post(order, rank);
    }

    @Override
    public @Nullable Arrival poll() throws MPIException {
      return wire.poll(MPI.ANY_SOURCE, Wire.TAG);
    }

    @Override
    public void dismiss(Packet stop) throws MPIException {
      for (int rank = 1; rank < size; rank++) {
        wire.hand(stop, rank);
      }
    }
  }

  /** A thread for a pool of one rank. It too gets copies, so a program behaves as on many. */
  final class OneThread implements Crew {
    private final Worker worker;
    private final ExecutorService thread;
    private final Queue<Arrival> replies = new ConcurrentLinkedQueue<>();

    OneThread(Worker worker) {
      this.worker = worker;
      thread = Executors.newSingleThreadExecutor(Threads.named("worker"));
    }

    @Override
    public int[] ranks() {
      return new int[] {0};
    }

    @Override
    public void send(Packet order, int rank) {
      thread.execute(() -> obey(order));
    }

    private void obey(Packet order) {
      try {
        Packet reply = worker.obey(order);
        if (reply != null) {
          replies.add(new Arrival(reply, 0, Wire.TAG));
        }
      } catch (Throwable thrown) {
        Job.abort("cannot answer a task", thrown, 1);
      }
    }

    @Override
    public @Nullable Arrival poll() {
      return replies.poll();
    }

    @Override
    public void dismiss(Packet stop) {
      Threads.end(thread);
    }
  }
}
