package mpi.internal.face.objects;

import static mpi.internal.Constants.ERR_COUNT;
import static mpi.internal.Constants.ERR_TYPE;
import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.SendMode.BUFFERED;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import mpi.internal.Failures;
import mpi.internal.face.Communicator;
import mpi.internal.face.Session;
import mpi.internal.face.Tags;
import mpi.internal.natives.CollectiveNatives;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.PointNatives;
import org.jspecify.annotations.Nullable;

/**
 * What MPI carries in place of a {@link Parcel}, on the program's communicator and under its tag. A
 * label's size is known beforehand, so objects match as numbers do.
 *
 * <p>A small parcel is inside its label. A larger one follows in chunks: buffered sends on the
 * private communicator, under a tag of their own that the label names. So the sender never waits
 * for the receiver to ask, and the two copy different chunks at the same time.
 */
public final class Label {
  /** The size in a collective. */
  public static final int BYTES = 240;

  /** The number by which the engine knows the type of labels and chunks. */
  public static final long TYPE = EnvironmentNatives.predefined("BYTE");

  private static final int CHUNK_BYTES = 128 << 10;
  private static final long MAGIC = 0xb7e1_5162_8aed_2a6bL;
  private static final int INSIDE = 0;

  // Where the fields are.
  private static final int SIZE = 8;
  private static final int COUNT = 16;
  private static final int SENDER = 20;
  private static final int TAG = 24;
  private static final int CONTENT = 32;

  private static final AtomicInteger PARCELS_SENT = new AtomicInteger();
  private static final ThreadLocal<ByteBuffer> CHUNK =
      ThreadLocal.withInitial(
          () -> ByteBuffer.allocateDirect(CHUNK_BYTES).order(ByteOrder.nativeOrder()));

  private final ByteBuffer fields;

  public Label(byte[] bytes, int start, int length) {
    fields = ByteBuffer.wrap(bytes, start, length).slice().order(ByteOrder.nativeOrder());
  }

  /**
   * The size in a message. It tells a probe the count, and is odd, so that a receive of wider
   * numbers notices its mistake. No objects are an empty message, which suits any receive.
   */
  public static int bytesFor(long objects) {
    if (objects > Integer.MAX_VALUE / 4) {
      throw Failures.raise(ERR_COUNT, objects + " objects are too many for one message");
    }
    return objects == 0 ? 0 : BYTES - 1 + 2 * (int) objects;
  }

  /** The inverse of {@link #bytesFor}, or -1. */
  public static long objectsIn(long bytes) {
    return bytes == 0 ? 0 : bytes > BYTES && bytes % 2 == 1 ? (bytes - BYTES + 1) / 2 : -1;
  }

  /** The size that has all of a parcel inside. */
  public static long bytesAround(Parcel parcel) {
    return CONTENT + parcel.bytes();
  }

  public void describe(Parcel parcel) {
    fields.putLong(0, MAGIC).putLong(SIZE, parcel.bytes()).putInt(COUNT, parcel.count);
    if (bytesAround(parcel) <= fields.capacity()) {
      fields.putInt(TAG, INSIDE);
      parcel.write(fields.position(CONTENT), full -> {});
    } else {
      fields.putInt(SENDER, Communicator.WORLD.rank());
      fields.putInt(TAG, 1 + Math.floorMod(PARCELS_SENT.getAndIncrement(), Tags.largest()));
    }
  }

  /** Sends the chunks, if the parcel that this describes has any. */
  public void sendRest(Parcel parcel, Communicator comm, int dest) {
    int tag = fields.getInt(TAG);
    if (tag != INSIDE) {
      long world = Session.privateWorld();
      int peer = comm.peers()[dest];
      writeChunks(
          parcel,
          chunk ->
              PointNatives.send(
                  world, chunk, 0, chunk.limit(), TYPE, peer, tag, BUFFERED, BLOCKING));
    }
  }

  /** As {@link #sendRest}, to ranks that call {@link #openBroadcast}. */
  public void broadcastRest(Parcel parcel, long comm, int root) {
    if (fields.getInt(TAG) != INSIDE) {
      writeChunks(parcel, broadcast(comm, root));
    }
  }

  private static void writeChunks(Parcel parcel, Consumer<ByteBuffer> send) {
    Consumer<ByteBuffer> flush =
        full -> {
          send.accept(full.flip());
          full.clear();
        };
    ByteBuffer chunk = CHUNK.get().clear();
    parcel.write(chunk, flush);
    flush.accept(chunk);
  }

  private static Consumer<ByteBuffer> broadcast(long comm, int root) {
    return chunk -> CollectiveNatives.bcast(comm, chunk, 0, chunk.limit(), TYPE, root, BLOCKING);
  }

  /** Returns the objects, for which it may have to receive chunks. */
  public @Nullable Object[] open() {
    return open(
        chunk ->
            PointNatives.recv(
                Session.privateWorld(),
                chunk,
                0,
                chunk.limit(),
                TYPE,
                fields.getInt(SENDER),
                fields.getInt(TAG),
                BLOCKING));
  }

  public @Nullable Object[] openBroadcast(long comm, int root) {
    return open(broadcast(comm, root));
  }

  private @Nullable Object[] open(Consumer<ByteBuffer> refill) {
    check();
    long size = fields.getLong(SIZE);
    ByteBuffer first =
        fields.getInt(TAG) == INSIDE
            ? fields.limit(CONTENT + (int) size).position(CONTENT)
            : CHUNK.get().limit(0);
    return new ParcelReader(size, first, refill).read(fields.getInt(COUNT));
  }

  /** The size of a label that has its parcel inside, and may have other bytes after it. */
  public int bytesUsed() {
    check();
    long size = fields.getLong(SIZE);
    if (fields.getInt(TAG) != INSIDE || size < 0 || size > fields.capacity() - CONTENT) {
      throw Failures.raise(ERR_TYPE, "the packed objects are cut short");
    }
    return CONTENT + (int) size;
  }

  private void check() {
    if (fields.capacity() < CONTENT || fields.getLong(0) != MAGIC) {
      throw Failures.raise(ERR_TYPE, "the datatype is for objects, but the data are numbers");
    }
  }
}
