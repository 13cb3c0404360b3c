package mpi.internal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** What a deserialization filter is told where data have travelled outside its stream. */
public final class FilterFacts implements ObjectInputFilter.FilterInfo {
  private static final byte[] EMPTY_STREAM = {(byte) 0xac, (byte) 0xed, 0, 5};

  private final @Nullable Class<?> type;
  private final long length;
  private final long depth;
  private final long references;
  private final long bytes;

  public FilterFacts(
      @Nullable Class<?> type, long length, long depth, long references, long bytes) {
    this.type = type;
    this.length = length;
    this.depth = depth;
    this.references = references;
    this.bytes = bytes;
  }

  /** The filter that the JVM gives a stream here and now, which a filter factory may decide. */
  public static @Nullable ObjectInputFilter jvmFilter() {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(EMPTY_STREAM))) {
      return in.getObjectInputFilter();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable Class<?> serialClass() {
    return type;
  }

  @Override
  public long arrayLength() {
    return length;
  }

  @Override
  public long depth() {
    return depth;
  }

  @Override
  public long references() {
    return references;
  }

  @Override
  public long streamBytes() {
    return bytes;
  }
}
