package mpi.objects;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One message: a value, or the fault that travels in its place so that nobody waits for it.
 *
 * <p>The bytes are the stamp of the call that sent it, an error class that is 0 for a value, and
 * then the codec's output or the fault's text. Faults bypass the codec, which may be what failed.
 */
final class Packet {
  private static final int HEADER = Long.BYTES + Integer.BYTES;

  final byte[] bytes;
  final int length;

  Packet(byte[] bytes, int length) {
    this.bytes = bytes;
    this.length = length;
  }

  static Packet ofValue(long stamp, @Nullable Object value, Codec codec) throws IOException {
    Output out = new Output(stamp, 0);
    codec.encode(value, out);
    return out.toPacket();
  }

  static Packet ofFault(long stamp, int errorClass, String text) {
    Output out = new Output(stamp, errorClass);
    out.writeBytes(text.getBytes(UTF_8));
    return out.toPacket();
  }

  long stamp() {
    return ByteBuffer.wrap(bytes).getLong(0);
  }

  boolean isFault() {
    return errorClass() != 0;
  }

  int errorClass() {
    return ByteBuffer.wrap(bytes).getInt(Long.BYTES);
  }

  String faultText() {
    return new String(bytes, HEADER, length - HEADER, UTF_8);
  }

  @Nullable Object value(Codec codec) throws IOException, ClassNotFoundException {
    return codec.decode(new ByteArrayInputStream(bytes, HEADER, length - HEADER));
  }

  /** Hands over its array without the copy that toByteArray makes. */
  private static final class Output extends ByteArrayOutputStream {
    Output(long stamp, int errorClass) {
      super(256);
      ByteBuffer.wrap(buf).putLong(stamp).putInt(errorClass);
      count = HEADER;
    }

    Packet toPacket() {
      return new Packet(buf, count);
    }
  }
}
