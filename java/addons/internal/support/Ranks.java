package mpi.internal.support;

import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Overload.IN_PLACE;
import static mpi.internal.bridge.Codes.Overload.TWO_BUFFERS;
import static mpi.internal.bridge.Codes.Peers.ALL;

import mpi.Comm;
import mpi.MPIException;
import mpi.internal.BaseType;
import mpi.internal.CommHandles;
import mpi.internal.bridge.Buffers;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.bridge.Codes.Handler;
import mpi.internal.bridge.Codes.Reduction;
import mpi.internal.natives.CollectiveNatives;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.ReductionNatives;
import org.jspecify.annotations.Nullable;

/**
 * A communicator as the add-ons use it: on the core, so that they serve both spellings. The
 * datatype of a call is that of its array.
 */
public final class Ranks {
  private static final long[] TYPES = new long[BaseType.values().length];

  static {
    for (int code = 0; code < TYPES.length; code++) {
      TYPES[code] = EnvironmentNatives.predefined(BaseType.of(code).name());
    }
  }

  private long handle;

  private Ranks(long handle) {
    this.handle = handle;
  }

  /** The program's own communicator, which is not to be freed through this. */
  public static Ranks of(Comm comm) {
    return new Ranks(CommHandles.get().handleOf(comm));
  }

  /** The native library's number for the datatype with this code of {@code Element}. */
  public static long datatype(int element) {
    return TYPES[element];
  }

  private static long typeOf(Object array) {
    return TYPES[Buffers.element(array)];
  }

  public long handle() {
    return handle;
  }

  public int getRank() throws MPIException {
    return CommNatives.rank(handle);
  }

  public int getSize() throws MPIException {
    return CommNatives.size(handle);
  }

  public boolean isInter() throws MPIException {
    return CommNatives.isInter(handle);
  }

  public int getRemoteSize() throws MPIException {
    return CommNatives.remoteSize(handle);
  }

  /** Both groups of an intercommunicator, one after the other. */
  public Ranks merged() throws MPIException {
    return new Ranks(CommNatives.merge(handle, false));
  }

  /** Those that give the same colour, in their order here. */
  public Ranks part(int colour) throws MPIException {
    return new Ranks(CommNatives.split(handle, colour, 0));
  }

  public Ranks dup() throws MPIException {
    return new Ranks(CommNatives.dup(handle, Handle.NULL));
  }

  /** A duplicate on which a mistake throws, so that it can reach the others before anyone stops. */
  public Ranks dupThatThrows() throws MPIException {
    Ranks duplicate = dup();
    CommNatives.setErrhandler(duplicate.handle, Handler.RETURN);
    return duplicate;
  }

  public Ranks reordered(int key) throws MPIException {
    return new Ranks(CommNatives.split(handle, 0, key));
  }

  /** Those that share memory with this rank, in their order here. */
  public Ranks onThisHost() throws MPIException {
    return new Ranks(CommNatives.splitType(handle, 0, getRank(), Handle.NULL));
  }

  public boolean isNull() {
    return handle == Handle.NULL;
  }

  /** Does nothing the second time. */
  public void free() throws MPIException {
    if (!isNull()) {
      CommNatives.free(handle);
      handle = Handle.NULL;
    }
  }

  public void bcast(Object array, int count, int root) throws MPIException {
    CollectiveNatives.bcast(handle, array, 0, count, typeOf(array), root, BLOCKING);
  }

  public int min(int own) throws MPIException {
    int[] value = {own};
    int op = ReductionNatives.opCode("MIN");
    ReductionNatives.reduce(
        handle,
        Reduction.ALL_REDUCE,
        null,
        0,
        value,
        0,
        1,
        null,
        typeOf(value),
        op,
        null,
        0,
        IN_PLACE,
        BLOCKING);
    return value[0];
  }

  public int[] allGather(int... own) throws MPIException {
    int[] all = new int[own.length * getSize()];
    long type = typeOf(own);
    CollectiveNatives.allGather(
        handle, own, 0, own.length, type, all, 0, own.length, type, ALL, TWO_BUFFERS, BLOCKING);
    return all;
  }

  public void allGatherv(byte[] own, byte[] all, int[] counts, int[] starts) throws MPIException {
    long type = typeOf(own);
    CollectiveNatives.allGatherv(
        handle,
        own,
        0,
        counts[getRank()],
        type,
        all,
        0,
        counts,
        starts,
        type,
        ALL,
        TWO_BUFFERS,
        BLOCKING);
  }

  /** Gives each rank its entry of the root's. */
  public int scatter(int[] all, int root) throws MPIException {
    int[] own = new int[1];
    long type = typeOf(own);
    CollectiveNatives.scatter(
        handle, all, 0, 1, type, own, 0, 1, type, root, TWO_BUFFERS, BLOCKING);
    return own[0];
  }

  public void scatterv(int[] all, int[] counts, int[] starts, int[] own, int root)
      throws MPIException {
    long type = typeOf(own);
    CollectiveNatives.scatterv(
        handle,
        all,
        0,
        counts,
        starts,
        type,
        own,
        0,
        own.length,
        type,
        root,
        TWO_BUFFERS,
        BLOCKING);
  }

  /** Gives each rank its entry, and returns one from each. */
  public int[] allToAll(int[] out) throws MPIException {
    int[] in = new int[out.length];
    long type = typeOf(out);
    CollectiveNatives.allToAll(handle, out, 0, 1, type, in, 0, 1, type, ALL, BLOCKING);
    return in;
  }

  public void allToAllv(
      long[] out, int[] outCounts, int[] outStarts, long[] in, int[] inCounts, int[] inStarts)
      throws MPIException {
    long type = typeOf(out);
    CollectiveNatives.allToAllv(
        handle, out, 0, outCounts, outStarts, type, in, 0, inCounts, inStarts, type, ALL, BLOCKING);
  }

  /** Each block's datatype says where in the buffer it is. */
  public void allToAllw(
      @Nullable Object out,
      int[] outCounts,
      long[] outTypes,
      @Nullable Object in,
      int[] inCounts,
      long[] inTypes)
      throws MPIException {
    int[] zeros = new int[outCounts.length];
    CollectiveNatives.allToAllw(
        handle, out, 0, outCounts, zeros, outTypes, in, 0, inCounts, zeros, inTypes, ALL, BLOCKING);
  }
}
