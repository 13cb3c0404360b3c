package mpi.objects;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BinaryOperator;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import mpi.internal.transport.Arrival;
import mpi.internal.transport.Packet;
import mpi.internal.transport.Transfer;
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
 *
 * <p>On an intercommunicator, ranks name the other group, and each group gets what the other gives.
 * As root, the root gives {@link #ROOT}, the rest of its group {@code MPI.PROC_NULL}, and the other
 * group the root's rank. Those that give {@code PROC_NULL} get null, or an empty list.
 */
// As in mpi4py, the receiver states what type it expects; a wrong one is a ClassCastException.
@SuppressWarnings("TypeParameterUnusedInFormals")
public final class ObjectComm implements AutoCloseable {
  /** What the root of a collective on an intercommunicator gives, as it may {@code MPI.ROOT}. */
  public static final int ROOT = Integer.MIN_VALUE;

  // A parent decodes its children in turn, so narrow trees win; see docs/performance.md.
  private static final int DEFAULT_RADIX = 2;

  private final Members members;
  private final int radix;
  private final Codec codec;
  private final AtomicBoolean inCollective = new AtomicBoolean();
  private long collectivesMade;

  private ObjectComm(Members members, int radix, Codec codec) {
    this.members = members;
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
   * @param comm any communicator, which may be freed afterwards
   * @param radix of the {@link KnomialTree}: 2 or more, and the same on all ranks
   * @param codec turns values into bytes and back
   */
  public static ObjectComm create(Comm comm, int radix, Codec codec) throws MPIException {
    if (comm == null || Ranks.of(comm).isNull()) {
      throw Errors.of(Constants.ERR_COMM, "comm is null or has been freed");
    }
    return new ObjectComm(Members.join(Ranks.of(comm), radix, codec != null), radix, codec);
  }

  /** Returns the caller's rank. */
  public int getRank() {
    return members.rank;
  }

  /** Returns the number of ranks in the caller's group. */
  public int getSize() {
    return members.size;
  }

  /** Returns the number of ranks in the other group, or 0 if this is no intercommunicator. */
  public int getRemoteSize() {
    return members.isInter ? members.peers : 0;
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
    members.messages.send(call.encode(value), dest, tag);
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
    Received<T> received = call.<T>open(members.messages.receive(source, tag));
    call.finish(true);
    return received;
  }

  /** Sends one value and receives another at once, so a ring or an exchange cannot deadlock. */
  public <T extends @Nullable Object> T sendRecv(
      T value, int dest, int sendTag, int source, int recvTag) throws MPIException {
    Call call = messageCall();
    // Before anything is sent.
    members.messages.probe(source, recvTag, false);
    Transfer sending = members.messages.startSend(call.encode(value), dest, sendTag);
    Arrival arrival = members.messages.receive(source, recvTag);
    sending.advance(true);
    Received<T> received = call.<T>open(arrival);
    call.finish(true);
    return received.value();
  }

  /**
   * Starts to send a copy of a value, which may be changed at once. If the value cannot be
   * serialized, this call throws and so does the matching receive.
   */
  @SuppressWarnings("NullAway") // Null is the one value of Void.
  public <T extends @Nullable Object> ObjectRequest<@Nullable Void> iSend(
      T value, int dest, int tag) throws MPIException {
    Call call = messageCall();
    Transfer sending = members.messages.startSend(call.encode(value), dest, tag);
    call.finish(true);
    return new ObjectRequest<@Nullable Void>(
        call, sending, new Received<@Nullable Void>(null, members.rank, tag));
  }

  /** Starts to receive a value of any size. Receives match in the order in which they start. */
  public <T extends @Nullable Object> ObjectRequest<T> iRecv(int source, int tag)
      throws MPIException {
    return new ObjectRequest<T>(messageCall(), members.messages.startReceive(source, tag), null);
  }

  /** Waits until a value could be received, and returns its source and tag. */
  public Envelope probe(int source, int tag) throws MPIException {
    return Objects.requireNonNull(find(source, tag, true));
  }

  /** Returns the source and the tag of a value that could be received now, or null. */
  public @Nullable Envelope iProbe(int source, int tag) throws MPIException {
    return find(source, tag, false);
  }

  /** Collective. Returns the root's value on every rank; other ranks' values are ignored. */
  public <T extends @Nullable Object> T bcast(@Nullable T value, int root) throws MPIException {
    return run(
        Kind.BCAST,
        root,
        (call, tree) -> Collectives.bcast(call, tree, value),
        (call, tree) -> InterCollectives.bcast(call, tree, value, across(root)));
  }

  /** Collective. Returns all values in rank order on the root, and an empty list elsewhere. */
  public <T extends @Nullable Object> List<T> gather(T value, int root) throws MPIException {
    return run(
        Kind.GATHER,
        root,
        (call, tree) -> Collectives.gather(call, tree, value),
        (call, tree) -> InterCollectives.gather(call, value, across(root)));
  }

  /**
   * Collective. Returns element {@code i} of the root's list on rank {@code i}.
   *
   * @param values one for each rank; ignored off the root
   */
  public <T extends @Nullable Object> T scatter(@Nullable List<? extends T> values, int root)
      throws MPIException {
    return run(
        Kind.SCATTER,
        root,
        (call, tree) -> Collectives.scatter(call, tree, values),
        (call, tree) -> InterCollectives.scatter(call, values, across(root)));
  }

  /** Collective. Returns all values in rank order on every rank. */
  public <T extends @Nullable Object> List<T> allGather(T value) throws MPIException {
    return run(
        Kind.ALL_GATHER,
        0,
        (call, tree) -> Collectives.allGather(call, tree, value),
        (call, tree) -> {
          Packet[] packets = new Packet[call.peers];
          Arrays.fill(packets, call.encode(value));
          return Exchanges.allToAll(call, packets);
        });
  }

  /**
   * Collective. Gives element {@code i} of each rank's list to rank {@code i}, and returns what
   * this rank was given, in rank order.
   */
  public <T extends @Nullable Object> List<T> allToAll(List<? extends T> values)
      throws MPIException {
    Steps steps = (call, tree) -> Exchanges.allToAll(call, call.encodeForEachPeer(values));
    return run(Kind.ALL_TO_ALL, 0, steps, steps);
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
        run(
            Kind.REDUCE,
            root,
            (call, tree) -> Collectives.reduce(call, tree, value, operator),
            (call, tree) -> InterCollectives.reduce(call, tree, value, operator, across(root)));
    return isRoot(root) ? result : null;
  }

  /** Collective. Like {@link #reduce}, with the result on every rank. */
  public <T extends @Nullable Object> T allReduce(T value, BinaryOperator<T> operator)
      throws MPIException {
    return run(
        Kind.ALL_REDUCE,
        0,
        (call, tree) ->
            Collectives.bcast(call, tree, Collectives.reduce(call, tree, value, operator)),
        (call, tree) -> InterCollectives.allReduce(call, tree, value, operator));
  }

  /**
   * Collective. Combines the values of ranks 0 to this one, in rank order. The operator is as for
   * {@link #reduce}. As in MPI, an intercommunicator has no scan.
   */
  public <T extends @Nullable Object> T scan(T value, BinaryOperator<T> operator)
      throws MPIException {
    return run(Kind.SCAN, 0, (call, tree) -> Exchanges.scan(call, value, operator, false), null);
  }

  /** Collective. Like {@link #scan}, without this rank's own value; null on rank 0. */
  public <T extends @Nullable Object> @Nullable T exScan(T value, BinaryOperator<T> operator)
      throws MPIException {
    return run(Kind.EX_SCAN, 0, (call, tree) -> Exchanges.scan(call, value, operator, true), null);
  }

  /**
   * Collective. Cancels the receives that no message has matched, and frees the private
   * communicators. Closing again does nothing.
   */
  @Override
  public void close() throws MPIException {
    members.close();
  }

  @Override
  public String toString() {
    String state = members.isClosed() ? "closed" : "rank " + members.rank + " of " + members.size;
    return "ObjectComm[" + state + ", radix " + radix + ", " + codec + "]";
  }

  private Call messageCall() throws MPIException {
    checkOpen();
    return new Call(members, codec, 0);
  }

  private @Nullable Envelope find(int source, int tag, boolean wait) throws MPIException {
    checkOpen();
    Arrival found = members.messages.probe(source, tag, wait);
    return found == null ? null : new Envelope(found.source, found.tag);
  }

  /** The root of a call on an intercommunicator, with {@code MPI.ROOT} as {@link #ROOT}. */
  private static int across(int root) {
    boolean isMpis =
        root < 0 && root != MPI.PROC_NULL && root == EnvironmentNatives.constant("ROOT");
    return isMpis ? ROOT : root;
  }

  private boolean isRoot(int root) {
    return members.isInter ? across(root) == ROOT : root == members.rank;
  }

  /** Takes the steps {@code within} one group, or those {@code between} two. */
  private <R extends @Nullable Object> R run(
      Kind kind, int root, Steps within, @Nullable Steps between) throws MPIException {
    checkOpen();
    Steps steps = members.isInter ? between : within;
    if (steps == null) {
      throw Errors.of(Constants.ERR_COMM, "an intercommunicator has no scan");
    }
    boolean isRoot = isRoot(root);
    boolean standsBy = members.isInter && root == MPI.PROC_NULL;
    if (!isRoot && !standsBy && (root < 0 || root >= members.peers)) {
      String allowed =
          "0.." + (members.peers - 1) + (members.isInter ? ", ROOT and PROC_NULL" : "");
      throw Errors.of(
          Constants.ERR_ROOT,
          "root " + root + " is outside " + allowed + "; the other ranks may be waiting");
    }
    if (!inCollective.compareAndSet(false, true)) {
      throw Errors.of(Constants.ERR_OTHER, "another collective is running on this ObjectComm");
    }
    try {
      long count = ++collectivesMade;
      if (standsBy) {
        return cast(kind == Kind.GATHER ? new ArrayList<>() : null);
      }
      long stamp = (count << 35) | ((long) kind.code << 31) | (isRoot ? members.rank : root);
      Call call = new Call(members, codec, stamp);
      KnomialTree tree = KnomialTree.of(members.size, radix, members.isInter ? 0 : root);
      Object result = steps.take(call, tree);
      call.finish(isRoot || (kind != Kind.GATHER && kind != Kind.REDUCE));
      return cast(result);
    } finally {
      inCollective.set(false);
    }
  }

  private void checkOpen() throws MPIException {
    if (members.isClosed()) {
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
    ALL_REDUCE(6),
    ALL_TO_ALL(7),
    SCAN(8),
    EX_SCAN(9);

    /** Four bits of a packet's stamp. */
    final int code;

    Kind(int code) {
      this.code = code;
    }
  }

  private interface Steps {
    @Nullable Object take(Call call, KnomialTree tree) throws MPIException;
  }
}
