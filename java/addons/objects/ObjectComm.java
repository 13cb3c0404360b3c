package mpi.objects;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BinaryOperator;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.natives.CommNatives;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * Sends, broadcasts, gathers and reduces Java objects.
 *
 * <p>Every result is a copy made by the {@link Codec}, also of a rank's own value, so no call
 * changes its argument or shares it with the result. Null is a value like any other.
 *
 * <p>If a value cannot be serialized or an operator throws, no rank is left waiting. The rank at
 * fault throws an {@link MPIException} with the cause, every rank that needed the result throws one
 * that names that rank, and the communicator stays usable.
 *
 * <p>Messages never meet those of the communicator that this was made from. With {@code
 * THREAD_MULTIPLE} any threads may send and receive at once; collectives must take turns.
 */
// As in mpi4py, the receiver states what type it expects; a wrong one is a ClassCastException.
@SuppressWarnings("TypeParameterUnusedInFormals")
public final class ObjectComm implements AutoCloseable {
  // A parent decodes its children in turn, so narrow trees win; see docs/performance.md.
  private static final int DEFAULT_RADIX = 2;

  // Two, so that a receive with ANY_TAG cannot take a collective's message.
  private final Ranks messages;
  private final Ranks collectives;
  private final int rank;
  private final int size;
  private final int radix;
  private final Codec codec;
  private final AtomicBoolean inCollective = new AtomicBoolean();
  private long collectivesMade;

  private ObjectComm(Ranks messages, Ranks collectives, int radix, Codec codec)
      throws MPIException {
    this.messages = messages;
    this.collectives = collectives;
    this.rank = messages.getRank();
    this.size = messages.getSize();
    this.radix = radix;
    this.codec = codec;
  }

  /** Collective. Uses Java serialization and the default radix. */
  public static ObjectComm create(Comm comm) throws MPIException {
    return create(comm, DEFAULT_RADIX);
  }

  /** Collective. Uses Java serialization and a {@link KnomialTree} of the given radix. */
  public static ObjectComm create(Comm comm, int radix) throws MPIException {
    return create(comm, radix, Codec.serialization());
  }

  /** Collective. Uses the given codec and the default radix. */
  public static ObjectComm create(Comm comm, Codec codec) throws MPIException {
    return create(comm, DEFAULT_RADIX, codec);
  }

  /**
   * Collective. If the radix or the codec is bad on one rank, all ranks throw.
   *
   * @param comm an intracommunicator, which may be freed afterwards
   * @param radix of the {@link KnomialTree}: 2 or more, and the same on all ranks
   * @param codec turns values into bytes and back
   */
  public static ObjectComm create(Comm comm, int radix, Codec codec) throws MPIException {
    if (comm == null || Ranks.of(comm).isNull()) {
      throw Errors.of(Constants.ERR_COMM, "comm is null or has been freed");
    }
    if (CommNatives.isInter(Ranks.of(comm).handle())) {
      throw Errors.of(Constants.ERR_COMM, "comm is an intercommunicator; merge it first");
    }
    Ranks collectives = Ranks.of(comm).dupThatThrows();
    try {
      checkTogether(collectives, radix, codec != null);
      return new ObjectComm(collectives.dup(), collectives, radix, codec);
    } catch (MPIException e) {
      collectives.free();
      throw e;
    }
  }

  /** Returns the caller's rank. */
  public int getRank() {
    return rank;
  }

  /** Returns the number of ranks. */
  public int getSize() {
    return size;
  }

  /** Returns the radix of the tree that reductions and broadcasts use. */
  public int getRadix() {
    return radix;
  }

  /**
   * Sends a value; like a send of numbers, it may wait for the receiver. If the value cannot be
   * serialized, this call throws and so does the matching receive.
   */
  public <T extends @Nullable Object> void send(T value, int dest, int tag) throws MPIException {
    Call call = messageCall();
    call.send(call.encode(value), dest, tag);
    call.finish(true);
  }

  /**
   * Receives a value. Takes {@code ANY_SOURCE} and {@code ANY_TAG}; {@code PROC_NULL} gives null.
   */
  public <T extends @Nullable Object> T recv(int source, int tag) throws MPIException {
    return this.<T>recvStatus(source, tag).value();
  }

  /** Receives a value together with its source and tag. */
  public <T extends @Nullable Object> Received<T> recvStatus(int source, int tag)
      throws MPIException {
    Call call = messageCall();
    Received<T> received = take(call, source, tag);
    call.finish(true);
    return received;
  }

  /** Sends one value and receives another at once, so a ring or an exchange cannot deadlock. */
  public <T extends @Nullable Object> T sendRecv(
      T value, int dest, int sendTag, int source, int recvTag) throws MPIException {
    Call call = messageCall();
    // Before anything is sent.
    Wire.check(messages, source, recvTag);
    Packet packet = call.encode(value);
    long sending = Wire.startSend(messages, packet, dest, sendTag);
    Received<T> received = take(call, source, recvTag);
    Wire.await(sending);
    call.finish(true);
    return received.value();
  }

  /** Collective. Returns the root's value on every rank; other ranks' values are ignored. */
  public <T extends @Nullable Object> T bcast(@Nullable T value, int root) throws MPIException {
    return run(Kind.BCAST, root, (call, tree) -> Collectives.bcast(call, tree, value));
  }

  /** Collective. Returns all values in rank order on the root, and an empty list elsewhere. */
  public <T extends @Nullable Object> List<T> gather(T value, int root) throws MPIException {
    return run(Kind.GATHER, root, (call, tree) -> Collectives.gather(call, tree, value));
  }

  /**
   * Collective. Returns element {@code i} of the root's list on rank {@code i}.
   *
   * @param values one for each rank; ignored off the root
   */
  public <T extends @Nullable Object> T scatter(@Nullable List<? extends T> values, int root)
      throws MPIException {
    return run(Kind.SCATTER, root, (call, tree) -> Collectives.scatter(call, tree, values));
  }

  /** Collective. Returns all values in rank order on every rank. */
  public <T extends @Nullable Object> List<T> allGather(T value) throws MPIException {
    return run(Kind.ALL_GATHER, 0, (call, tree) -> Collectives.allGather(call, tree, value));
  }

  /**
   * Collective. Combines all values in rank order; returns the result on the root and null
   * elsewhere. The grouping depends only on the size and the radix, so even a floating-point sum is
   * the same for every root.
   *
   * @param operator associative, but not necessarily commutative. It gets copies, so it may change
   *     an argument and return it.
   */
  public <T extends @Nullable Object> @Nullable T reduce(
      T value, BinaryOperator<T> operator, int root) throws MPIException {
    T result =
        run(Kind.REDUCE, root, (call, tree) -> Collectives.reduce(call, tree, value, operator));
    return rank == root ? result : null;
  }

  /** Collective. Like {@link #reduce}, with the result on every rank. */
  public <T extends @Nullable Object> T allReduce(T value, BinaryOperator<T> operator)
      throws MPIException {
    return run(
        Kind.ALL_REDUCE,
        0,
        (call, tree) ->
            Collectives.bcast(call, tree, Collectives.reduce(call, tree, value, operator)));
  }

  /** Collective. Frees the private communicators; closing again does nothing. */
  @Override
  public void close() throws MPIException {
    try {
      messages.free();
    } finally {
      collectives.free();
    }
  }

  @Override
  public String toString() {
    String state = messages.isNull() ? "closed" : "rank " + rank + " of " + size;
    return "ObjectComm[" + state + ", radix " + radix + ", " + codec + "]";
  }

  private static void checkTogether(Ranks comm, int radix, boolean hasCodec) throws MPIException {
    int[] all = comm.allGather(radix, hasCodec ? 1 : 0);
    for (int rank = 0; 2 * rank < all.length; rank++) {
      int given = all[2 * rank];
      if (given < 2 || given != all[0]) {
        String why = given < 2 ? "the least is 2" : "rank 0 gave " + all[0];
        throw Errors.of(
            Constants.ERR_ARG, "rank " + rank + " gave radix " + given + ", but " + why);
      }
      if (all[2 * rank + 1] == 0) {
        throw Errors.of(Constants.ERR_ARG, "rank " + rank + " gave a null codec");
      }
    }
  }

  private Call messageCall() throws MPIException {
    checkOpen();
    return new Call(messages, rank, codec, 0);
  }

  private <T extends @Nullable Object> Received<T> take(Call call, int source, int tag)
      throws MPIException {
    Wire.Arrival message = new Wire.Arrival(messages, source, tag);
    Object value = null;
    if (source == MPI.PROC_NULL) {
      message.receive(new byte[0]);
    } else {
      value = call.decode(call.receive(message), message.source);
    }
    return new Received<T>(ObjectComm.<T>cast(value), message.source, message.tag);
  }

  private <R extends @Nullable Object> R run(Kind kind, int root, Steps steps) throws MPIException {
    checkOpen();
    if (root < 0 || root >= size) {
      throw Errors.of(
          Constants.ERR_ROOT,
          "root " + root + " is outside 0.." + (size - 1) + "; the other ranks may be waiting");
    }
    if (!inCollective.compareAndSet(false, true)) {
      throw Errors.of(Constants.ERR_OTHER, "another collective is running on this ObjectComm");
    }
    try {
      long stamp = (++collectivesMade << 34) | ((long) kind.code << 31) | root;
      Call call = new Call(collectives, rank, codec, stamp);
      Object result = steps.take(call, KnomialTree.of(size, radix, root));
      call.finish(rank == root || (kind != Kind.GATHER && kind != Kind.REDUCE));
      return cast(result);
    } finally {
      inCollective.set(false);
    }
  }

  private void checkOpen() throws MPIException {
    if (messages.isNull()) {
      throw Errors.of(Constants.ERR_COMM, "this ObjectComm has been closed");
    }
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // The result is null only if null was sent.
  private static <T extends @Nullable Object> T cast(@Nullable Object value) {
    return (T) value;
  }

  private enum Kind {
    BCAST(1),
    GATHER(2),
    SCATTER(3),
    ALL_GATHER(4),
    REDUCE(5),
    ALL_REDUCE(6);

    /** Three bits of a packet's stamp. */
    final int code;

    Kind(int code) {
      this.code = code;
    }
  }

  private interface Steps {
    @Nullable Object take(Call call, KnomialTree tree) throws MPIException;
  }
}
