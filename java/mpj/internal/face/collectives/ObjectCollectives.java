package mpi.internal.face.collectives;

import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Overload.TWO_BUFFERS;
import static mpi.internal.bridge.Codes.Peers.ALL;
import static mpi.internal.face.objects.Label.BYTES;
import static mpi.internal.face.objects.Label.TYPE;

import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import mpi.internal.face.Communicator;
import mpi.internal.face.Deferred;
import mpi.internal.face.objects.Label;
import mpi.internal.face.objects.Parcel;
import mpi.internal.face.types.Region;
import mpi.internal.natives.CollectiveNatives;
import org.jspecify.annotations.Nullable;

/**
 * The collectives on objects. The engine's collective of the same kind moves the labels. A rank
 * that cannot send its objects sends its failure, so that no other waits for it.
 */
final class ObjectCollectives {
  private ObjectCollectives() {}

  static void broadcast(Communicator comm, Region data, int root) {
    @Nullable Object[] objects = broadcast(comm, () -> Parcel.of(data), root);
    if (!comm.isRoot(root)) {
      data.place(objects, 0, objects.length);
    }
  }

  /** Returns the objects, or none on the root, which alone calls {@code make}. */
  static @Nullable Object[] broadcast(Communicator comm, Supplier<Parcel> make, int root) {
    long handle = comm.enter();
    byte[] bytes = new byte[BYTES];
    Label label = new Label(bytes, 0, BYTES);
    Parcel parcel = comm.isRoot(root) ? Parcel.orFailure(make) : null;
    if (parcel != null) {
      label.describe(parcel);
    }
    CollectiveNatives.bcast(handle, bytes, 0, BYTES, TYPE, root, BLOCKING);
    if (parcel == null) {
      return label.openBroadcast(handle, root);
    }
    label.broadcastRest(parcel, handle, root);
    RuntimeException failure = parcel.failure();
    if (failure != null) {
      throw failure;
    }
    return new Object[0];
  }

  static void gather(Communicator comm, Region own, Blocks all, int root) {
    gather(comm, own, into(all::of), root);
  }

  static void gather(Communicator comm, Region own, ObjIntConsumer<Object[]> take, int root) {
    long handle = comm.enter();
    exchange(
        comm,
        new Parcel[] {Parcel.orFailure(() -> Parcel.of(own))},
        root,
        comm.isRoot(root) ? comm.size() : 0,
        (out, in) ->
            CollectiveNatives.gather(
                handle, out, 0, BYTES, TYPE, in, 0, BYTES, TYPE, root, TWO_BUFFERS, BLOCKING),
        take);
  }

  static void scatter(Communicator comm, Blocks all, Region own, int root) {
    long handle = comm.enter();
    exchange(
        comm,
        parcels(comm.isRoot(root) ? comm.size() : 0, rank -> Parcel.of(all.of(rank))),
        0,
        1,
        (out, in) ->
            CollectiveNatives.scatter(
                handle, out, 0, BYTES, TYPE, in, 0, BYTES, TYPE, root, TWO_BUFFERS, BLOCKING),
        into(rank -> own));
  }

  static void allGather(Communicator comm, Region own, Blocks all) {
    Parcel parcel = Parcel.orFailure(() -> Parcel.of(own));
    allToAll(comm, rank -> parcel, into(all::of));
  }

  static void allToAll(Communicator comm, Blocks out, Blocks in) {
    allToAll(comm, rank -> Parcel.of(out.of(rank)), into(in::of));
  }

  static void allToAll(Communicator comm, IntFunction<Parcel> make, ObjIntConsumer<Object[]> take) {
    long handle = comm.enter();
    exchange(
        comm,
        parcels(comm.size(), make),
        0,
        comm.size(),
        (out, in) ->
            CollectiveNatives.allToAll(
                handle, out, 0, BYTES, TYPE, in, 0, BYTES, TYPE, ALL, BLOCKING),
        take);
  }

  private static Parcel[] parcels(int count, IntFunction<Parcel> make) {
    Parcel[] parcels = new Parcel[count];
    for (int i = 0; i < count; i++) {
      int rank = i;
      parcels[i] = Parcel.orFailure(() -> make.apply(rank));
    }
    return parcels;
  }

  private static ObjIntConsumer<Object[]> into(IntFunction<Region> targets) {
    return (objects, index) -> targets.apply(index).place(objects, 0, objects.length);
  }

  /** Sends parcels to the ranks from {@code firstDest} on, and takes what arrives in rank order. */
  private static void exchange(
      Communicator comm,
      Parcel[] parcels,
      int firstDest,
      int arrivals,
      BiConsumer<byte[], byte[]> moveLabels,
      ObjIntConsumer<Object[]> take) {
    Deferred failures = new Deferred();
    byte[] out = new byte[parcels.length * BYTES];
    byte[] in = new byte[arrivals * BYTES];
    for (int i = 0; i < parcels.length; i++) {
      failures.add(parcels[i].failure());
      new Label(out, i * BYTES, BYTES).describe(parcels[i]);
    }
    moveLabels.accept(out, in);
    for (int i = 0; i < parcels.length; i++) {
      new Label(out, i * BYTES, BYTES).sendRest(parcels[i], comm, firstDest + i);
    }
    for (int i = 0; i < arrivals; i++) {
      int index = i;
      failures.attempt(() -> take.accept(new Label(in, index * BYTES, BYTES).open(), index));
    }
    failures.rethrow();
  }
}
