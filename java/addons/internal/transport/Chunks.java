package mpi.internal.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Bytes in memory, which may be more than an array holds. For one thread at a time. */
public final class Chunks extends OutputStream {
  /** Below half of G1's smallest region, from which on it treats an array specially. */
  private static final int CHUNK_BYTES = 256 << 10;

  private static final int FIRST_BYTES = 512;

  /** Each has {@link #CHUNK_BYTES}. */
  final List<byte[]> full = new ArrayList<>();

  byte[] last;
  int used;

  public Chunks() {
    this(new byte[FIRST_BYTES], 0);
  }

  Chunks(byte[] last, int used) {
    this.last = last;
    this.used = used;
  }

  public long size() {
    return (long) full.size() * CHUNK_BYTES + used;
  }

  @Override
  public void write(int value) {
    if (used == last.length) {
      grow();
    }
    last[used++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes, int start, int length) {
    Objects.checkFromIndexSize(start, length, bytes.length);
    for (int done = 0; done < length; ) {
      if (used == last.length) {
        grow();
      }
      int piece = Math.min(length - done, last.length - used);
      System.arraycopy(bytes, start + done, last, used, piece);
      used += piece;
      done += piece;
    }
  }

  private void grow() {
    if (last.length < CHUNK_BYTES) {
      last = Arrays.copyOf(last, Math.min(4 * last.length, CHUNK_BYTES));
    } else {
      byte[] next = new byte[CHUNK_BYTES];
      full.add(last);
      last = next;
      used = 0;
    }
  }

  /** Takes back what was written since the size was this. */
  public void truncate(long size) {
    while (!full.isEmpty() && (long) full.size() * CHUNK_BYTES >= size) {
      last = full.remove(full.size() - 1);
    }
    used = (int) (size - (long) full.size() * CHUNK_BYTES);
  }

  public void writeTo(OutputStream out) throws IOException {
    for (byte[] chunk : full) {
      out.write(chunk);
    }
    out.write(last, 0, used);
  }

  /** Reads from a position on. As from a byte array, a read gets all that it asks for. */
  public InputStream from(long start) {
    return new Reader(start);
  }

  private final class Reader extends InputStream {
    private final long end = size();
    private long position;
    private long marked;

    Reader(long start) {
      position = start;
      marked = start;
    }

    private byte[] chunk() {
      int index = (int) (position / CHUNK_BYTES);
      return index < full.size() ? full.get(index) : last;
    }

    @Override
    public int read() {
      return position == end ? -1 : Byte.toUnsignedInt(chunk()[(int) (position++ % CHUNK_BYTES)]);
    }

    @Override
    public int read(byte[] into, int start, int wanted) {
      Objects.checkFromIndexSize(start, wanted, into.length);
      int length = Math.min(wanted, available());
      for (int done = 0; done < length; ) {
        int at = (int) (position % CHUNK_BYTES);
        int piece = Math.min(length - done, CHUNK_BYTES - at);
        System.arraycopy(chunk(), at, into, start + done, piece);
        position += piece;
        done += piece;
      }
      return length == 0 && wanted > 0 ? -1 : length;
    }

    @Override
    public int available() {
      return (int) Math.min(end - position, Integer.MAX_VALUE);
    }

    @Override
    public boolean markSupported() {
      return true;
    }

    @Override
    public synchronized void mark(int limit) {
      marked = position;
    }

    @Override
    public synchronized void reset() {
      position = marked;
    }
  }
}
