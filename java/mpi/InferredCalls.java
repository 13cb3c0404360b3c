package mpi;

import java.nio.ByteBuffer;
import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.bridge.Buffers;
import mpi.internal.bridge.Segments;
import mpi.internal.natives.CommNatives;
import org.jspecify.annotations.Nullable;

/** The overloads of {@link Comm} that take the count and the datatype from a buffer. */
abstract class InferredCalls extends PersistentCollectives {
  /** Sends all of {@code data}. */
  public void send(Object data, int dest, int tag) throws MPIException {
    send(data, count(data), type(data), dest, tag);
  }

  /** Starts {@link #send(Object, int, int) send}. */
  public Request iSend(Object data, int dest, int tag) throws MPIException {
    return iSend(data, count(data), type(data), dest, tag);
  }

  /** Receives a message that {@code data} has room for. */
  public Status recv(Object data, int source, int tag) throws MPIException {
    return recv(data, count(data), type(data), source, tag);
  }

  /** Starts {@link #recv(Object, int, int) recv}. */
  public Request iRecv(Object data, int source, int tag) throws MPIException {
    return iRecv(data, count(data), type(data), source, tag);
  }

  /**
   * Sends all of {@code sent}, and at once receives a message that {@code received} has room for.
   */
  public Status sendRecv(
      Object sent, int dest, int sendtag, Object received, int source, int recvtag)
      throws MPIException {
    return sendRecv(
        sent,
        count(sent),
        type(sent),
        dest,
        sendtag,
        received,
        count(received),
        type(received),
        source,
        recvtag);
  }

  /** Copies all of the root's {@code data} to every rank's, which is as long. */
  public void bcast(Object data, int root) throws MPIException {
    bcast(data, count(data), type(data), root);
  }

  /** Starts {@link #bcast(Object, int) bcast}. */
  public Request iBcast(Object data, int root) throws MPIException {
    return iBcast(data, count(data), type(data), root);
  }

  /** Collects every rank's {@code own} in the root's {@code all}, which may be null elsewhere. */
  public void gather(Object own, @Nullable Object all, int root) throws MPIException {
    gather(own, count(own), type(own), all, count(own), type(all), root);
  }

  /** Fills every rank's {@code own} from the root's {@code all}, which may be null elsewhere. */
  public void scatter(@Nullable Object all, Object own, int root) throws MPIException {
    scatter(all, count(own), type(all), own, count(own), type(own), root);
  }

  /** Collects every rank's {@code own} in every rank's {@code all}. */
  public void allGather(Object own, Object all) throws MPIException {
    allGather(own, count(own), type(own), all, count(own), type(all));
  }

  /** Cuts {@code sent} into an equal block for each rank, and exchanges those. */
  public void allToAll(Object sent, Object received) throws MPIException {
    int ranks = CommNatives.remoteSize(handle);
    long total = Buffers.length(sent);
    if (total % ranks != 0) {
      throw Failures.raise(
          MPI.ERR_COUNT,
          "sent has " + total + " elements, which " + ranks + " ranks cannot share equally");
    }
    long count = Buffers.element(sent) == Buffers.UNUSABLE ? 1 : total / ranks;
    allToAll(sent, count, type(sent), received, count, type(received));
  }

  /** Replaces all of the root's {@code data} with its reduction over the ranks. */
  public void reduce(Object data, Op op, int root) throws MPIException {
    reduce(data, count(data), operand(data), op, root);
  }

  /** Reduces all of {@code data} into the root's {@code result}, which may be null elsewhere. */
  public void reduce(Object data, @Nullable Object result, Op op, int root) throws MPIException {
    reduce(input(data), result, count(data), operand(data), op, root);
  }

  /** Replaces all of {@code data} with its reduction over the ranks. */
  public void allReduce(Object data, Op op) throws MPIException {
    allReduce(data, count(data), operand(data), op);
  }

  /** Starts {@link #allReduce(Object, Op) allReduce}. */
  public Request iAllReduce(Object data, Op op) throws MPIException {
    return iAllReduce(data, count(data), operand(data), op);
  }

  /** Prepares {@link #allReduce(Object, Op) allReduce}. */
  public Prequest allReduceInit(Object data, Op op) throws MPIException {
    return allReduceInit(data, count(data), operand(data), op);
  }

  /** Reduces all of {@code data} into every rank's {@code result}. */
  public void allReduce(Object data, Object result, Op op) throws MPIException {
    allReduce(input(data), result, count(data), operand(data), op);
  }

  /** What is no buffer counts as one item, so that the call says what is wrong with it. */
  static long count(@Nullable Object data) {
    long length = Buffers.length(data);
    return length == 0 && Buffers.element(data) == Buffers.UNUSABLE ? 1 : length;
  }

  static Datatype type(@Nullable Object data) {
    return Types.BY_ELEMENT[Math.max(0, Buffers.element(data))];
  }

  /** To add up the bytes of a buffer that may hold anything would give nonsense in silence. */
  static Datatype operand(@Nullable Object data) {
    if (data instanceof ByteBuffer || Segments.isOne(data)) {
      Lifecycle.checkRunning();
      throw Failures.raise(
          MPI.ERR_TYPE, "data is untyped bytes, so the reduction needs a count and a datatype");
    }
    return type(data);
  }

  /** A null input would mean a reduction in place. */
  static Object input(@Nullable Object data) {
    if (data == null) {
      Lifecycle.checkRunning();
      throw Failures.raise(MPI.ERR_BUFFER, "data is null");
    }
    return data;
  }

  /** Fetched late, since the initialiser of {@link MPI} makes communicators. */
  private static final class Types {
    static final Datatype[] BY_ELEMENT = {
      MPI.BYTE, MPI.BOOLEAN, MPI.CHAR, MPI.SHORT, MPI.INT, MPI.FLOAT, MPI.LONG, MPI.DOUBLE
    };
  }
}
