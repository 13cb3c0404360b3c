package mpi.internal;

import java.io.Externalizable;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.List;
import mpi.internal.bridge.Buffers;

/**
 * Java serialization that leaves large arrays of primitives out of the stream and lists them, so
 * that they can travel as numbers do. {@link SplitInput} puts them back.
 *
 * <p>A string stands in for each: a mark and its index. A class of ours would not pass a filter
 * that lists the program's classes.
 */
public class SplitOutput extends ObjectOutputStream {
  /** A noncharacter. A string of the program's that starts with it gets a second one. */
  static final String MARK = "\ufdd0";

  /** A smaller array costs less in the stream than on its own. */
  private static final int LEAST_BYTES = 2 << 10;

  /** Arrays stay in the stream up to this sum, so that a small value stays one message. */
  private static final int KEPT_BYTES = 16 << 10;

  private static final ClassValue<Boolean> WRITES_ITSELF =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return writesItself(type);
        }
      };

  private final List<Object> arrays;
  private final IdentityHashMap<Object, Object> originals = new IdentityHashMap<>(2);
  private boolean copies;
  private long arrayBytes;

  /** Adds the program's own arrays to the list, unless {@code copies}. */
  public SplitOutput(OutputStream out, List<Object> arrays, boolean copies) throws IOException {
    super(out);
    this.arrays = arrays;
    this.copies = copies;
    enableReplaceObject(true);
  }

  @Override
  protected Object replaceObject(Object object) throws IOException {
    if (object instanceof String) {
      if (!((String) object).startsWith(MARK)) {
        return object;
      }
      // The stream offers a stand-in again when its original is written unshared.
      Object original = originals.getOrDefault(object, object);
      return original instanceof String ? standIn(original, MARK + original) : list(original, true);
    }
    Class<?> type = object.getClass();
    if (!type.isArray()) {
      // Its code may write an array and then wipe or refill it.
      copies = copies || WRITES_ITSELF.get(type);
    } else if (type.getComponentType().isPrimitive()) {
      long bytes = bytesOf(object);
      arrayBytes += bytes;
      if (bytes >= LEAST_BYTES && arrayBytes > KEPT_BYTES) {
        return list(object, copies);
      }
    }
    return object;
  }

  private String list(Object array, boolean asCopy) {
    arrays.add(asCopy ? copyOf(array) : array);
    return standIn(array, MARK + (arrays.size() - 1));
  }

  private String standIn(Object original, String text) {
    originals.put(text, original);
    return text;
  }

  /** The size of an array of primitives. */
  public static long bytesOf(Object array) {
    return (long) Array.getLength(array) * BaseType.of(Buffers.element(array)).width;
  }

  /** Unlike an array made by reflection, a clone is not first filled with zeros. */
  static Object copyOf(Object array) {
    if (array instanceof double[]) return ((double[]) array).clone();
    if (array instanceof float[]) return ((float[]) array).clone();
    if (array instanceof long[]) return ((long[]) array).clone();
    if (array instanceof int[]) return ((int[]) array).clone();
    if (array instanceof short[]) return ((short[]) array).clone();
    if (array instanceof char[]) return ((char[]) array).clone();
    return array instanceof byte[] ? ((byte[]) array).clone() : ((boolean[]) array).clone();
  }

  /** The JDK's own classes leave alone what they have written. */
  private static boolean writesItself(Class<?> type) {
    for (Class<?> at = type; at != null && at.getClassLoader() != null; at = at.getSuperclass()) {
      try {
        return at.getDeclaredMethod("writeObject", ObjectOutputStream.class) != null;
      } catch (NoSuchMethodException none) {
        if (Externalizable.class.isAssignableFrom(at)) {
          return true;
        }
      }
    }
    return false;
  }
}
