package mpi.internal.face.objects;

import static mpi.internal.Constants.ERR_OTHER;
import static mpi.internal.Constants.ERR_TYPE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.StreamCorruptedException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import mpi.internal.BaseType;
import mpi.internal.CallersInput;
import mpi.internal.Failures;
import org.jspecify.annotations.Nullable;

/** Makes the objects of a {@link Parcel} from its bytes. */
final class ParcelReader {
  /** A stream of no objects, which shows the filter that the JVM gives a stream here and now. */
  private static final byte[] EMPTY_STREAM = {(byte) 0xac, (byte) 0xed, 0, 5};

  private final ByteBuffer chunk;
  private final Consumer<ByteBuffer> refill;
  private final long bytes;
  private long unfetched;
  private boolean knowsFilter;
  private @Nullable ObjectInputFilter filter;

  /** {@code chunk} has the first bytes, if any, and {@code refill} fills it up to its limit. */
  ParcelReader(long bytes, ByteBuffer chunk, Consumer<ByteBuffer> refill) {
    this.bytes = bytes;
    this.chunk = chunk;
    this.refill = refill;
    unfetched = bytes - chunk.remaining();
  }

  /** Takes all the bytes even if it throws, so that a failure stays with this message. */
  @Nullable Object[] read(int count) {
    @Nullable Object[] objects;
    String failure = null;
    try {
      try {
        objects = new Object[count];
        failure = readEntries(objects);
      } finally {
        while (unfetched > 0) {
          fetch();
        }
      }
    } catch (IOException | ClassNotFoundException | LinkageError | StackOverflowError e) {
      throw Failures.raise(ERR_TYPE, "the objects cannot be deserialized: " + e, e);
    }
    if (failure != null) {
      throw Failures.raise(ERR_OTHER, "the call has failed on another rank: " + failure);
    }
    return objects;
  }

  /** Returns the sender's failure, if it has sent that. */
  private @Nullable String readEntries(@Nullable Object[] objects)
      throws IOException, ClassNotFoundException {
    for (int index = 0; unfetched > 0 || chunk.hasRemaining(); index++) {
      fetchIfEmpty();
      int kind = chunk.getInt();
      int number = chunk.getInt();
      if (kind == Parcel.FAILURE) {
        return new String((char[]) content(kind, number));
      } else if (kind == Parcel.SERIALIZED) {
        deserialize((byte[]) content(kind, number), objects);
        break;
      } else if (kind < 0 || kind > Parcel.STRING || index >= objects.length) {
        throw new StreamCorruptedException("entry " + index + " is of kind " + kind);
      } else if (kind == Parcel.STRING) {
        objects[index] = new String((char[]) content(kind, number));
      } else if (kind == Parcel.REPEAT) {
        objects[index] = objects[number];
      } else if (kind != Parcel.NULL) {
        checkRow(Parcel.baseOf(kind), number, index);
        objects[index] = content(kind, number);
      }
    }
    return null;
  }

  private Object content(int kind, int length) throws IOException {
    BaseType base = Parcel.baseOf(kind);
    if (length < 0 || (long) length * base.width > unfetched + chunk.remaining()) {
      throw new StreamCorruptedException("an entry is longer than the message");
    }
    Object content = Array.newInstance(base.element, length);
    for (int done = 0; done < length; ) {
      fetchIfEmpty();
      int piece = Math.min(length - done, chunk.remaining() / base.width);
      base.get(chunk, content, done, piece);
      chunk.position(chunk.position() + (int) Parcel.aligned((long) piece * base.width));
      done += piece;
    }
    return content;
  }

  private void fetchIfEmpty() {
    if (!chunk.hasRemaining()) {
      fetch();
    }
  }

  private void fetch() {
    chunk.clear().limit((int) Math.min(unfetched, chunk.capacity()));
    unfetched -= chunk.limit();
    refill.accept(chunk);
  }

  private static void deserialize(byte[] stream, @Nullable Object[] objects)
      throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new CallersInput(new ByteArrayInputStream(stream))) {
      for (int i = 0; i < objects.length; i++) {
        objects[i] = in.readObject();
      }
    } catch (RuntimeException fromReadObject) {
      throw new IOException(fromReadObject);
    }
  }

  /** A row skips serialization, but not the filter, which may limit arrays. */
  private void checkRow(BaseType base, int length, int index) throws IOException {
    if (!knowsFilter) {
      filter = new ObjectInputStream(new ByteArrayInputStream(EMPTY_STREAM)).getObjectInputFilter();
      knowsFilter = true;
    }
    if (filter == null) {
      return;
    }
    Class<?> type = Array.newInstance(base.element, 0).getClass();
    ObjectInputFilter.Status status = filter.checkInput(new Row(type, length, index + 1));
    if (status == null || status == ObjectInputFilter.Status.REJECTED) {
      throw new InvalidClassException(type.getTypeName(), "filter status: " + status);
    }
  }

  private final class Row implements ObjectInputFilter.FilterInfo {
    private final Class<?> type;
    private final int length;
    private final int number;

    Row(Class<?> type, int length, int number) {
      this.type = type;
      this.length = length;
      this.number = number;
    }

    @Override
    public Class<?> serialClass() {
      return type;
    }

    @Override
    public long arrayLength() {
      return length;
    }

    @Override
    public long depth() {
      return 1;
    }

    @Override
    public long references() {
      return number;
    }

    @Override
    public long streamBytes() {
      return bytes - unfetched - chunk.remaining();
    }
  }
}
