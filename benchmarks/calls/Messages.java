import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import mpi.Datatype;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;

/** The point-to-point cases. */
final class Messages {
  private final int me;
  private final int other;
  private final Buffers buffers;
  private final Object in;
  private final Object out;
  private final int count;
  private final Message message = new Message();

  Messages(Buffers buffers) throws MPIException {
    this.buffers = buffers;
    me = COMM_WORLD.getRank();
    other = 1 - me;
    in = buffers.in;
    out = buffers.out;
    count = buffers.count;
  }

  /** The cases that need nothing more than the two buffers. */
  Map<String, Step> steps() {
    Map<String, Step> steps = new HashMap<>();
    steps.put("pingPong", () -> pingPong(in, count, DOUBLE));
    steps.put("sSend", this::synchronousPingPong);
    steps.put("matched", this::matchedPingPong);
    steps.put(
        "sendRecv",
        () -> COMM_WORLD.sendRecv(in, count, DOUBLE, other, 0, out, count, DOUBLE, other, 0));
    steps.put(
        "sendRecvReplace", () -> COMM_WORLD.sendRecvReplace(in, count, DOUBLE, other, 0, other, 0));
    steps.put(
        "exchange", () -> Request.waitAll(new Request[] {iRecv(out, other), iSend(in, other)}));
    steps.put("self", () -> Request.waitAll(new Request[] {iRecv(out, me), iSend(in, me)}));
    return steps;
  }

  private void pingPong(Object buffer, int items, Datatype type) throws MPIException {
    if (me == 0) {
      COMM_WORLD.send(buffer, items, type, other, 0);
    }
    COMM_WORLD.recv(buffer, items, type, other, 0);
    if (me == 1) {
      COMM_WORLD.send(buffer, items, type, other, 0);
    }
  }

  private void synchronousPingPong() throws MPIException {
    for (int sender = 0; sender < 2; sender++) {
      if (me == sender) {
        COMM_WORLD.sSend(in, count, DOUBLE, other, 0);
      } else {
        COMM_WORLD.recv(in, count, DOUBLE, other, 0);
      }
    }
  }

  private void matchedPingPong() throws MPIException {
    for (int sender = 0; sender < 2; sender++) {
      if (me == sender) {
        COMM_WORLD.send(in, count, DOUBLE, other, 0);
      } else {
        message.mProbe(other, 0, COMM_WORLD);
        message.mRecv(in, count, DOUBLE);
      }
    }
  }

  // A program that holds direct buffers reaches these calls through their other overloads.
  private Request iSend(Object buffer, int to) throws MPIException {
    return buffers.direct
        ? COMM_WORLD.iSend((Buffer) buffer, count, DOUBLE, to, 0)
        : COMM_WORLD.iSend(buffer, count, DOUBLE, to, 0);
  }

  private Request iRecv(Object buffer, int from) throws MPIException {
    return buffers.direct
        ? COMM_WORLD.iRecv((Buffer) buffer, count, DOUBLE, from, 0)
        : COMM_WORLD.iRecv(buffer, count, DOUBLE, from, 0);
  }

  /** Rank 0 streams messages to rank 1, which waits for them all at once or one by one. */
  Step stream(int window, boolean oneByOne) {
    Object[] slots = new Object[window];
    Arrays.setAll(slots, i -> buffers.make(count));
    Request[] requests = new Request[window];
    return () -> {
      for (int i = 0; i < window; i++) {
        requests[i] = me == 0 ? iSend(slots[i], 1) : iRecv(slots[i], 0);
      }
      if (oneByOne && me == 1) {
        for (int i = 0; i < window; i++) {
          Request.waitAny(requests);
        }
      } else {
        Request.waitAll(requests);
      }
      COMM_WORLD.barrier();
    };
  }

  void persistent(Step.Meter meter) throws Exception {
    try (Prequest receive = COMM_WORLD.recvInit(out, count, DOUBLE, other, 0);
        Prequest send = COMM_WORLD.sendInit(in, count, DOUBLE, other, 0)) {
      Prequest[] pair = {receive, send};
      meter.measure(
          () -> {
            Prequest.startAll(pair);
            Request.waitAll(pair);
          });
    }
  }

  /** A ping-pong of one column of a square matrix. */
  void column(Step.Meter meter) throws Exception {
    Object matrix = buffers.make(count * count);
    try (Datatype column = Datatype.createVector(count, 1, count, DOUBLE)) {
      column.commit();
      meter.measure(() -> pingPong(matrix, 1, column));
    }
  }
}
