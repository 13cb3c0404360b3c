package mpi.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The attributes of one communicator, datatype or window. They never leave this process. */
public final class Attributes {
  /** Above Open MPI's predefined keys, and far below MPICH's. */
  private static final AtomicInteger NEXT_KEY = new AtomicInteger(1000);

  private static final Map<Integer, Class<?>> KEYS = new ConcurrentHashMap<>();

  private final Class<?> owner;
  private final Map<Integer, Snapshot> values = new HashMap<>();

  /** {@code owner} is the class whose {@code createKeyval} makes the keys. */
  public Attributes(Class<?> owner) {
    this.owner = owner;
  }

  public static int createKey(Class<?> owner) {
    Lifecycle.checkRunning();
    int key = NEXT_KEY.getAndIncrement();
    KEYS.put(key, owner);
    return key;
  }

  public static void freeKey(Class<?> owner, int key) {
    checkKey(owner, key);
    KEYS.remove(key);
  }

  private static void checkKey(Class<?> owner, int key) {
    Lifecycle.checkRunning();
    if (KEYS.get(key) != owner) {
      String source = owner.getSimpleName() + ".createKeyval";
      throw Failures.raise(
          "ERR_KEYVAL", "keyval " + key + " is not from " + source + ", or has been freed", null);
    }
  }

  public void set(int key, @Nullable Object value) {
    checkKey(owner, key);
    Snapshot snapshot = new Snapshot(value);
    synchronized (this) {
      values.put(key, snapshot);
    }
  }

  public @Nullable Object get(int key) {
    checkKey(owner, key);
    Snapshot snapshot;
    synchronized (this) {
      snapshot = values.get(key);
    }
    return snapshot == null ? null : snapshot.copy();
  }

  public synchronized void delete(int key) {
    checkKey(owner, key);
    values.remove(key);
  }

  /** For a duplicate that no other thread has yet. */
  public synchronized void copyTo(Attributes duplicate) {
    duplicate.values.putAll(values);
  }
}
