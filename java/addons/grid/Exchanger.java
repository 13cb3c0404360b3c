package mpi.grid;

import java.util.ArrayList;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.internal.Constants;
import mpi.internal.bridge.Buffers;
import mpi.internal.bridge.Codes.HaloFlow;
import mpi.internal.bridge.Codes.Limits;
import mpi.internal.bridge.Pinning;
import mpi.internal.bridge.TypedSegment;
import mpi.internal.natives.HaloNatives;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;
import org.jspecify.annotations.Nullable;

/** Checks the fields of an exchange or accumulation, and takes them through the native plan. */
final class Exchanger {
  /** What a round of messages is for. */
  private enum Flow {
    EXCHANGE(HaloFlow.EXCHANGE),
    BEGUN_EXCHANGE(HaloFlow.BEGUN_EXCHANGE),
    SUM(HaloFlow.SUM),
    MIN(HaloFlow.MIN),
    MAX(HaloFlow.MAX);

    final int code;

    Flow(int code) {
      this.code = code;
    }

    boolean accumulates() {
      return code >= SUM.code;
    }

    /** A blocking exchange on one rank may meet a begun one on its neighbour. */
    int firstTag() {
      return Math.max(code, BEGUN_EXCHANGE.code);
    }
  }

  /** The largest prime below the tag that every MPI must allow. */
  private static final int TAGS = 32_749;

  private final Ranks comm;
  private final int length;
  private final long plan;

  /** The fields and types of the call under way. The lists are reused, so as not to allocate. */
  private final List<Object> fields = new ArrayList<>();

  private final List<ElementType> types = new ArrayList<>();
  private int bytesOfAllTypes;
  private @Nullable Flow begun;

  Exchanger(Ranks comm, Layout layout, Stencil stencil) throws MPIException {
    this.comm = comm;
    length = layout.length;
    plan =
        HaloNatives.create(
            comm.handle(),
            layout.owned.sizes(),
            Shapes.append(layout.widths, 0),
            Routes.table(layout, stencil));
  }

  /** The short path for one field, on which large faces need no copy. */
  void exchangeOne(Object given) throws MPIException {
    requireIdle();
    Object field = typed(given, Flow.EXCHANGE);
    ElementType type = ElementType.check(field, "field", length, true);
    boolean mayPin = Buffers.bytes(field) > Limits.ALWAYS_COPIED && Pinning.isHarmless();
    HaloNatives.exchange(
        plan, field, mayPin, nextTag(Flow.EXCHANGE.firstTag(), type, Buffers.isSwapped(field)));
  }

  /** Starts a new list of fields, for one of the calls below. */
  Exchanger with(Object field) throws MPIException {
    clear();
    return and(field);
  }

  Exchanger withAll(Object @Nullable [] all) throws MPIException {
    clear();
    if (all == null) {
      throw Errors.of(Constants.ERR_BUFFER, "fields is null");
    }
    for (Object field : all) {
      fields.add(field);
    }
    return this;
  }

  Exchanger and(Object field) {
    fields.add(field);
    return this;
  }

  private void clear() throws MPIException {
    requireIdle();
    fields.clear();
  }

  void exchange() throws MPIException {
    begin(Flow.EXCHANGE);
    end(Flow.EXCHANGE);
  }

  void beginExchange() throws MPIException {
    begin(Flow.BEGUN_EXCHANGE);
  }

  void endExchange() throws MPIException {
    requireOpen();
    if (begun != Flow.BEGUN_EXCHANGE) {
      throw Errors.of(Constants.ERR_REQUEST, "no exchange has been begun on this halo");
    }
    end(Flow.BEGUN_EXCHANGE);
  }

  void beginAccumulate(Op op) throws MPIException {
    if (op != MPI.SUM && op != MPI.MIN && op != MPI.MAX) {
      throw Errors.of(Constants.ERR_OP, "op must be MPI.SUM, MPI.MIN or MPI.MAX, not " + op);
    }
    begin(op == MPI.SUM ? Flow.SUM : op == MPI.MIN ? Flow.MIN : Flow.MAX);
  }

  void endAccumulate() throws MPIException {
    requireOpen();
    if (begun == null || !begun.accumulates()) {
      throw Errors.of(Constants.ERR_REQUEST, "no accumulation has been begun on this halo");
    }
    end(begun);
  }

  private void begin(Flow flow) throws MPIException {
    int tag = checkFields(flow);
    for (int i = 0, before = 0; i < fields.size(); before += types.get(i++).bytes) {
      HaloNatives.pack(plan, flow.code, fields.get(i), before, bytesOfAllTypes);
    }
    HaloNatives.start(plan, flow.code, bytesOfAllTypes, tag);
    begun = flow;
  }

  private void end(Flow flow) throws MPIException {
    try {
      HaloNatives.finish(plan);
      for (int i = 0, before = 0; i < fields.size(); before += types.get(i++).bytes) {
        HaloNatives.unpack(plan, flow.code, fields.get(i), before, bytesOfAllTypes);
      }
    } finally {
      begun = null;
      fields.clear();
    }
  }

  /** Returns a tag that sums up the call, by which neighbours see that they made the same one. */
  private int checkFields(Flow flow) throws MPIException {
    types.clear();
    bytesOfAllTypes = 0;
    int tag = flow.firstTag();
    for (int i = 0; i < fields.size(); i++) {
      ElementType type = check(i, flow);
      types.add(type);
      bytesOfAllTypes += type.bytes;
      // An accumulation sends native values, and an exchange the bytes as they are.
      tag = nextTag(tag, type, !flow.accumulates() && Buffers.isSwapped(fields.get(i)));
    }
    return tag;
  }

  private @Nullable Object typed(Object field, Flow flow) {
    return ElementType.typed(
        flow.accumulates() ? field : TypedSegment.ofLength(field, length), "field");
  }

  private ElementType check(int index, Flow flow) throws MPIException {
    try {
      fields.set(index, typed(fields.get(index), flow));
      return ElementType.check(fields.get(index), "field", length, true);
    } catch (MPIException e) {
      throw fields.size() == 1
          ? e
          : Errors.of(e.getErrorClass(), "at index " + index + ", " + Errors.causeOf(e));
    }
  }

  private static int nextTag(int tag, ElementType type, boolean isSwapped) {
    return (16 * tag + type.code + (isSwapped ? 8 : 0)) % TAGS;
  }

  void requireOpen() throws MPIException {
    if (comm.isNull()) {
      throw Errors.of(Constants.ERR_COMM, "the halo is closed");
    }
  }

  private void requireIdle() throws MPIException {
    requireOpen();
    if (begun != null) {
      String end = begun.accumulates() ? "accumulateEnd" : "exchangeEnd";
      throw Errors.of(Constants.ERR_REQUEST, "the halo is still busy; call " + end + " first");
    }
  }

  void close() throws MPIException {
    if (!comm.isNull()) {
      fields.clear();
      HaloNatives.free(plan);
      comm.free();
    }
  }
}
