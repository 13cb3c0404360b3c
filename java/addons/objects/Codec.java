package mpi.objects;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns values into bytes and back. All ranks of an {@link ObjectComm} need codecs that agree, and
 * a codec must be thread-safe if several threads send or receive. Whatever a codec throws fails the
 * call without leaving another rank waiting.
 */
public interface Codec {
  /** Writes one value to a stream of its own, which the codec may close. */
  void encode(@Nullable Object value, OutputStream out) throws IOException;

  /** Reads one value from a stream that holds exactly what {@link #encode} wrote. */
  @Nullable Object decode(InputStream in) throws IOException, ClassNotFoundException;

  /** Returns Java serialization under the JVM's filter, {@code jdk.serialFilter}: the default. */
  static Codec serialization() {
    return new SerializationCodec(null);
  }

  /**
   * Returns Java serialization under the given filter, as set by {@link
   * java.io.ObjectInputStream#setObjectInputFilter}: it takes the place of the JVM's filter unless
   * the JVM has a filter factory that combines them.
   */
  static Codec serialization(ObjectInputFilter filter) {
    return new SerializationCodec(Objects.requireNonNull(filter, "filter is null"));
  }
}
