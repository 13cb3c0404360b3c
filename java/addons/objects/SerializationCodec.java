package mpi.objects;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import mpi.internal.CallersInput;
import mpi.internal.SplitInput;
import mpi.internal.SplitOutput;
import mpi.internal.transport.Packet;
import org.jspecify.annotations.Nullable;

/** Java serialization that also finds classes which only the calling program can see. */
final class SerializationCodec implements Codec {
  private final @Nullable ObjectInputFilter filter;

  SerializationCodec(@Nullable ObjectInputFilter filter) {
    this.filter = filter;
  }

  @Override
  public void encode(@Nullable Object value, OutputStream out) throws IOException {
    try (ObjectOutputStream objects = new ObjectOutputStream(out)) {
      objects.writeObject(value);
    }
  }

  @Override
  public @Nullable Object decode(InputStream in) throws IOException, ClassNotFoundException {
    try (ObjectInputStream objects = new CallersInput(in)) {
      if (filter != null) {
        objects.setObjectInputFilter(filter);
      }
      return objects.readObject();
    }
  }

  /** Leaves the value's large arrays beside the packet's stream, uncopied. */
  void pack(@Nullable Object value, Packet packet) throws IOException {
    try (ObjectOutputStream objects = new SplitOutput(packet.stream, packet.arrays, false)) {
      objects.writeObject(value);
    }
  }

  @Nullable Object unpack(Packet packet) throws IOException, ClassNotFoundException {
    try (ObjectInputStream objects =
        new SplitInput(packet.content(), packet.arrays, packet.isOwn, filter)) {
      return objects.readObject();
    }
  }

  @Override
  public String toString() {
    return filter == null ? "Java serialization" : "Java serialization under " + filter;
  }
}
