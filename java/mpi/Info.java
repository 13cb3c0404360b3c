package mpi;

import java.util.StringJoiner;
import mpi.internal.natives.InfoNatives;
import org.jspecify.annotations.Nullable;

/** Hints to MPI, as pairs of strings. To give none, pass {@link MPI#INFO_NULL}. */
public final class Info implements Freeable, AutoCloseable, Cloneable {
  long handle;

  Info(long handle) {
    this.handle = handle;
  }

  /** An info with no keys. */
  public Info() throws MPIException {
    this(InfoNatives.create());
  }

  /** Sets a key of under {@link MPI#MAX_INFO_KEY} bytes to a value that is not empty. */
  public void set(String key, String value) throws MPIException {
    InfoNatives.set(handle, key, value);
  }

  /** Returns a key's value, or null if it is not set. */
  public @Nullable String get(String key) throws MPIException {
    return InfoNatives.get(handle, key);
  }

  /** Removes a key that is set. */
  public void delete(String key) throws MPIException {
    InfoNatives.delete(handle, key);
  }

  /** Returns the number of keys. */
  public int size() throws MPIException {
    return InfoNatives.size(handle);
  }

  /** Returns the key at this index, counted from 0 in the order of insertion. */
  public String getKey(int i) throws MPIException {
    return InfoNatives.key(handle, i);
  }

  /** Returns a copy. */
  public Info dup() throws MPIException {
    return new Info(InfoNatives.dup(handle));
  }

  /** As {@link #dup}, with a failure as a {@link RuntimeException}. */
  @Override
  public Info clone() {
    return Handles.cloned(this::dup);
  }

  /** Tells whether this is {@link MPI#INFO_NULL} or has been freed. */
  public boolean isNull() {
    return handle == Handles.NULL;
  }

  /** Frees the info. */
  @Override
  public void free() throws MPIException {
    InfoNatives.free(handle);
    handle = Handles.NULL;
  }

  /** As {@link #free}; closing twice is harmless. */
  @Override
  public void close() throws MPIException {
    if (!isNull()) {
      free();
    }
  }

  @Override
  public String toString() {
    return Handles.describe(this, isNull(), this::pairs);
  }

  private String pairs() throws MPIException {
    StringJoiner pairs = new StringJoiner(", ");
    for (int i = 0; i < size(); i++) {
      pairs.add(getKey(i) + "=" + get(getKey(i)));
    }
    return pairs.toString();
  }
}
