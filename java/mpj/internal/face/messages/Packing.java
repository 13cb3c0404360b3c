package mpi.internal.face.messages;

import static mpi.internal.Constants.ERR_ARG;
import static mpi.internal.Constants.ERR_BUFFER;
import static mpi.internal.Constants.ERR_COUNT;
import static mpi.internal.Constants.ERR_TRUNCATE;

import mpi.internal.Failures;
import mpi.internal.face.objects.Label;
import mpi.internal.face.objects.Parcel;
import mpi.internal.face.types.Region;
import mpi.internal.natives.PointNatives;
import org.jspecify.annotations.Nullable;

/** {@code Pack} and {@code Unpack}. The objects of one call are a label with its parcel inside. */
public final class Packing {
  /** No bound is true of every object, but programs size their attached buffer by one. */
  private static final int BYTES_PER_OBJECT = 1024;

  private Packing() {}

  public static int size(Region items) {
    long bytes = items.type().holdsObjects() ? items.size() * BYTES_PER_OBJECT : items.bytes();
    if (items.count < 0 || bytes > Integer.MAX_VALUE) {
      throw Failures.raise(
          ERR_COUNT, "incount " + items.count + " of " + items.type() + " fits no byte[]");
    }
    return (int) bytes;
  }

  public static int pack(long comm, Region data, byte[] packed, int position) {
    data.checkWhole();
    if (!data.type().holdsObjects()) {
      long type = data.type().handle();
      return PointNatives.pack(comm, data.array, data.offset, data.count, type, packed, position);
    }
    int room = room("outbuf", packed, position);
    if (data.size() == 0) {
      return position;
    }
    Parcel parcel = Parcel.of(data);
    long needed = Label.bytesAround(parcel);
    if (needed > room) {
      throw Failures.raise(
          ERR_TRUNCATE, "the objects need " + needed + " bytes, but outbuf has " + room + " left");
    }
    new Label(packed, position, room).describe(parcel);
    return position + (int) needed;
  }

  public static int unpack(long comm, byte[] packed, int position, Region target) {
    target.checkWhole();
    if (!target.type().holdsObjects()) {
      long type = target.type().handle();
      return PointNatives.unpack(
          comm, packed, position, target.array, target.offset, target.count, type);
    }
    Label label = new Label(packed, position, room("inbuf", packed, position));
    if (target.size() == 0) {
      return position;
    }
    int used = label.bytesUsed();
    @Nullable Object[] objects = label.open();
    if (objects.length != target.size()) {
      throw Failures.raise(
          ERR_COUNT,
          objects.length + " objects were packed together here, but outcount is " + target.count);
    }
    target.place(objects, 0, objects.length);
    return position + used;
  }

  private static int room(String name, byte @Nullable [] packed, int position) {
    if (packed == null) {
      throw Failures.raise(ERR_BUFFER, name + " is null");
    }
    if (position < 0 || position > packed.length) {
      throw Failures.raise(
          ERR_ARG,
          "position " + position + " is outside the " + packed.length + " bytes of " + name);
    }
    return packed.length - position;
  }
}
