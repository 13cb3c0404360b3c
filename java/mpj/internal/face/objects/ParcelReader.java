package mpi.internal.face.objects;

import static mpi.internal.Constants.ERR_OTHER;
import static mpi.internal.Constants.ERR_TYPE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.StreamCorruptedException;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import mpi.internal.BaseType;
import mpi.internal.Failures;
import mpi.internal.FilterFacts;
import mpi.internal.SplitInput;
import org.jspecify.annotations.Nullable;

/** Makes the objects of a {@link Parcel} from its bytes. */
final class ParcelReader {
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
      } else if (kind == Parcel.LISTED) {
        deserialize(number, objects);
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
    if (!chunk.hasRemaining() && unfetched > 0) {
      fetch();
    }
  }

  private void fetch() {
    chunk.clear().limit((int) Math.min(unfetched, chunk.capacity()));
    unfetched -= chunk.limit();
    refill.accept(chunk);
  }

  /** The content of the next entry, which must be of a kind in this range. */
  private Object entry(int firstKind, int lastKind) throws IOException {
    fetchIfEmpty();
    int kind = chunk.remaining() < Parcel.ALIGNMENT ? -1 : chunk.getInt();
    if (kind < firstKind || kind > lastKind) {
      throw new StreamCorruptedException("an entry is missing, or of the wrong kind");
    }
    return content(kind, chunk.getInt());
  }

  private void deserialize(int listed, @Nullable Object[] objects)
      throws IOException, ClassNotFoundException {
    List<Object> arrays = new ArrayList<>();
    while (arrays.size() < listed) {
      arrays.add(entry(0, Parcel.NULL - 1));
    }
    byte[] stream = (byte[]) entry(Parcel.SERIALIZED, Parcel.SERIALIZED);
    try (SplitInput in = new SplitInput(new ByteArrayInputStream(stream), arrays, false, null)) {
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
      filter = FilterFacts.jvmFilter();
      knowsFilter = true;
    }
    if (filter == null) {
      return;
    }
    Class<?> type = Array.newInstance(base.element, 0).getClass();
    long read = bytes - unfetched - chunk.remaining();
    ObjectInputFilter.Status status =
        filter.checkInput(new FilterFacts(type, length, 1, index + 1, read));
    if (status == null || status == ObjectInputFilter.Status.REJECTED) {
      throw new InvalidClassException(type.getTypeName(), "filter status: " + status);
    }
  }
}
