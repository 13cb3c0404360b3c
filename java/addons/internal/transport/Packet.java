package mpi.internal.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import mpi.internal.SplitOutput;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Wire} carries: a stream of bytes, and arrays of primitives beside it.
 *
 * <p>The stream starts with a stamp, whose meaning is the sender's, and an error class. If that is
 * not 0, the rest is the text of a fault, which travels in place of a value so that nobody waits.
 */
public final class Packet {
  static final int HEADER = Long.BYTES + Integer.BYTES;

  /** The most that goes as one message. A nonblocking receive offers this much room. */
  static final int HEAD_BYTES = 20 << 10;

  /** To be appended to, before the packet is sent. */
  public final Chunks stream;

  public final List<Object> arrays;

  /** Whether it was made here, so that its arrays may be the program's. */
  public final boolean isOwn;

  /** Why the content has been thrown away on arrival, if it has. */
  public final @Nullable OutOfMemoryError noRoom;

  private Packet(
      Chunks stream, List<Object> arrays, boolean isOwn, @Nullable OutOfMemoryError noRoom) {
    this.stream = stream;
    this.arrays = arrays;
    this.isOwn = isOwn;
    this.noRoom = noRoom;
  }

  public static Packet empty(long stamp) {
    return new Packet(header(stamp, 0), new ArrayList<>(), true, null);
  }

  public static Packet ofFault(long stamp, int errorClass, String text) {
    Chunks stream = header(stamp, errorClass);
    byte[] bytes = text.getBytes(UTF_8);
    stream.write(bytes, 0, bytes.length);
    return received(stream, List.of());
  }

  /** The inverse of {@link #flatBytes} and {@link #flatLength}. */
  public static Packet ofFlat(byte[] bytes, int length) {
    return received(new Chunks(bytes, length), List.of());
  }

  static Packet received(Chunks stream, List<Object> arrays) {
    return new Packet(stream, arrays, false, null);
  }

  static Packet lost(long stamp, OutOfMemoryError noRoom) {
    return new Packet(header(stamp, 0), List.of(), false, noRoom);
  }

  private static Chunks header(long stamp, int errorClass) {
    Chunks stream = new Chunks();
    ByteBuffer.wrap(stream.last).putLong(stamp).putInt(errorClass);
    stream.used = HEADER;
    return stream;
  }

  private ByteBuffer start() {
    return ByteBuffer.wrap(stream.full.isEmpty() ? stream.last : stream.full.get(0));
  }

  public long stamp() {
    return start().getLong(0);
  }

  public boolean isFault() {
    return errorClass() != 0;
  }

  public int errorClass() {
    return start().getInt(Long.BYTES);
  }

  public String faultText() {
    return new String(stream.last, HEADER, stream.used - HEADER, UTF_8);
  }

  /** Reads what has been appended to the stream. */
  public InputStream content() {
    return stream.from(HEADER);
  }

  public long bytes() {
    long bytes = stream.size();
    for (Object array : arrays) {
      bytes += SplitOutput.bytesOf(array);
    }
    return bytes;
  }

  /** How much of {@link #flatBytes} is all of this packet, or -1 if that does not hold all. */
  public int flatLength() {
    return arrays.isEmpty() && stream.full.isEmpty() ? stream.used : -1;
  }

  public byte[] flatBytes() {
    return stream.last;
  }

  /** Whether it travels as one message. */
  public boolean isSmall() {
    return flatLength() >= 0 && flatLength() <= HEAD_BYTES;
  }
}
