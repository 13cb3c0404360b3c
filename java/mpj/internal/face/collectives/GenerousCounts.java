package mpi.internal.face.collectives;

import static mpi.internal.Constants.ERR_COUNT;
import static mpi.internal.Constants.ERR_OTHER;
import static mpi.internal.Constants.ERR_TYPE;
import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Overload.TWO_BUFFERS;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import mpi.internal.BaseType;
import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.face.Communicator;
import mpi.internal.face.Deferred;
import mpi.internal.face.types.Region;
import mpi.internal.face.types.TypeMap;
import mpi.internal.natives.CollectiveNatives;
import mpi.internal.natives.EnvironmentNatives;
import org.jspecify.annotations.Nullable;

/**
 * {@code Bcast}, {@code Scatterv} and {@code Gatherv} of numbers, whose receivers may give too
 * large a count. MPI needs exact ones, so the senders first say how many elements they have. A rank
 * with a bad buffer throws only when the call is over, since the others cannot tell that they
 * should stop.
 */
final class GenerousCounts {
  /** In place of a number of elements. */
  private static final int FAILED = -1;

  /**
   * A broadcast's first round: the number of elements, their type, and the elements if they fit.
   */
  private static final int NOTICE_BYTES = 48;

  private static final int NOTICE_DATA = 8;
  private static final long BYTE = EnvironmentNatives.predefined("BYTE");
  private static final long INT = EnvironmentNatives.predefined("INT");
  private static final ThreadLocal<ByteBuffer> NOTICE =
      ThreadLocal.withInitial(
          () -> ByteBuffer.allocateDirect(NOTICE_BYTES).order(ByteOrder.nativeOrder()));

  private GenerousCounts() {}

  static void broadcast(Communicator comm, Region data, int root) {
    long handle = comm.enter();
    Deferred failures = new Deferred();
    ByteBuffer notice = NOTICE.get().position(NOTICE_DATA);
    boolean isRoot = comm.isRoot(root);
    TypeMap type = data.type();
    if (isRoot) {
      int own = elementsOf(data, failures);
      notice.putInt(0, own).putInt(4, type.base.code);
      if (own > 0 && data.bytes() <= notice.remaining()) {
        type.base.put(notice, data.elements(), 0, own);
      }
    }
    CollectiveNatives.bcast(handle, notice, 0, NOTICE_BYTES, BYTE, root, BLOCKING);
    int elements = notice.getInt(0);
    BaseType base = BaseType.of(notice.getInt(4));
    boolean isInNotice = (long) elements * base.width <= notice.remaining();
    failures.rethrow();
    checkSent(elements, root);
    if (base != type.base && elements > 0) {
      if (!isInNotice) {
        long sent = EnvironmentNatives.predefined(base.name());
        Object dropped = Array.newInstance(base.element, elements);
        CollectiveNatives.bcast(handle, dropped, 0, elements, sent, root, BLOCKING);
      }
      throw Failures.raise(ERR_TYPE, "the root has sent " + base + ", but the type is " + type);
    }
    if (!isInNotice) {
      receive(
          data,
          elements,
          (array, offset, count, datatype) ->
              CollectiveNatives.bcast(handle, array, offset, count, datatype, root, BLOCKING));
    } else if (!isRoot && elements > 0) {
      Object arrived = data.newElements(elements);
      base.get(notice, arrived, 0, elements);
      data.place(arrived, 0, elements);
    }
  }

  static void scatter(Communicator comm, Blocks all, Region own, int root) {
    long handle = comm.enter();
    Deferred failures = new Deferred();
    boolean isRoot = comm.isRoot(root);
    int[] sizes = new int[isRoot ? comm.size() : 0];
    Arrays.setAll(sizes, rank -> failures.isEmpty() ? elementsOf(all, rank, failures) : FAILED);
    if (!failures.isEmpty()) {
      Arrays.fill(sizes, FAILED);
    }
    int[] size = new int[1];
    CollectiveNatives.scatter(
        handle, sizes, 0, 1, INT, size, 0, 1, INT, root, TWO_BUFFERS, BLOCKING);
    failures.rethrow();
    checkSent(size[0], root);
    Region from = all.region;
    long type = isRoot ? from.type().handle() : Handle.NULL;
    receive(
        own,
        size[0],
        (array, offset, count, datatype) ->
            CollectiveNatives.scatterv(
                handle,
                from.array,
                from.offset,
                all.counts,
                all.displacements,
                type,
                array,
                offset,
                count,
                datatype,
                root,
                TWO_BUFFERS,
                BLOCKING));
  }

  static void gather(Communicator comm, Region own, Blocks all, int root) {
    long handle = comm.enter();
    Deferred failures = new Deferred();
    int[] size = {elementsOf(own, failures)};
    int[] sizes = new int[comm.isRoot(root) ? comm.size() : 0];
    CollectiveNatives.gather(
        handle, size, 0, 1, INT, sizes, 0, 1, INT, root, TWO_BUFFERS, BLOCKING);
    boolean asItems = sizes.length > 0;
    for (int rank = 0; rank < sizes.length; rank++) {
      int sender = rank;
      asItems &= failures.attempt(() -> checkSent(sizes[sender], sender));
      sizes[rank] = Math.max(0, sizes[rank]);
      asItems = asItems && takesAsItems(all, rank, sizes[rank]);
    }
    int[] counts = sizes.clone();
    int[] starts = new int[sizes.length];
    long total = 0;
    for (int rank = 0; rank < sizes.length; rank++) {
      counts[rank] /= asItems ? Math.max(1, all.region.type().size) : 1;
      starts[rank] = (int) total;
      total += sizes[rank];
    }
    Object staging = own.newElements(asItems ? 0 : total);
    CollectiveNatives.gatherv(
        handle,
        own.array,
        own.offset,
        size[0] == FAILED ? 0 : own.count,
        own.type().handle(),
        asItems ? all.region.array : staging,
        asItems ? all.region.offset : 0,
        counts,
        asItems ? all.displacements : starts,
        asItems ? all.region.type().handle() : own.type().elementHandle(),
        root,
        TWO_BUFFERS,
        BLOCKING);
    failures.rethrow();
    for (int rank = 0; !asItems && rank < sizes.length; rank++) {
      all.of(rank).place(staging, starts[rank], sizes[rank]);
    }
  }

  /** A call of the engine that gets the receiving side's arguments. */
  private interface Receiver {
    void receive(@Nullable Object array, int offset, long count, long datatype);
  }

  /** Receives this many elements straight into the target if it can, and else by way of a copy. */
  private static void receive(Region target, int elements, Receiver call) {
    TypeMap type = target.type();
    if (new Deferred().attempt(target::checkKind) && target.takesAsItems(elements)) {
      call.receive(target.array, target.offset, elements / Math.max(1, type.size), type.handle());
    } else {
      Object staging = target.newElements(elements);
      call.receive(staging, 0, elements, type.elementHandle());
      target.place(staging, 0, elements);
    }
  }

  /** A block that fails here fails again when its elements are placed. */
  private static boolean takesAsItems(Blocks all, int rank, int elements) {
    return new Deferred().attempt(() -> all.of(rank).checkKind())
        && all.of(rank).takesAsItems(elements);
  }

  private static int elementsOf(Blocks all, int rank, Deferred failures) {
    return failures.attempt(() -> all.of(rank)) ? elementsOf(all.of(rank), failures) : FAILED;
  }

  private static int elementsOf(Region data, Deferred failures) {
    boolean isSound =
        failures.attempt(
            () -> {
              data.checkWhole();
              if (data.size() > Integer.MAX_VALUE) {
                throw Failures.raise(ERR_COUNT, data.size() + " elements are too many");
              }
            });
    return isSound ? (int) data.size() : FAILED;
  }

  private static void checkSent(int elements, int sender) {
    if (elements == FAILED) {
      throw Failures.raise(ERR_OTHER, "rank " + sender + " has a bad buffer, and sent nothing");
    }
  }
}
