package mpi.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An attribute's value, serialized at the moment it was set. */
final class Snapshot {
  /** Kept because the program's class loader need not be visible from the library's. */
  private final Map<String, Class<?>> classes = new HashMap<>();

  private final byte[] bytes;

  Snapshot(@Nullable Object value) {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(sink) {
          @Override
          protected void annotateClass(Class<?> type) {
            classes.put(type.getName(), type);
          }
        }) {
      out.writeObject(value);
    } catch (IOException e) {
      throw Failures.raise("ERR_ARG", "value cannot be serialized: " + e, e);
    }
    bytes = sink.toByteArray();
  }

  @Nullable Object copy() {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes)) {
          @Override
          protected Class<?> resolveClass(ObjectStreamClass description)
              throws IOException, ClassNotFoundException {
            Class<?> known = classes.get(description.getName());
            return known == null ? super.resolveClass(description) : known;
          }
        }) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw Failures.raise("ERR_OTHER", "the value cannot be deserialized: " + e, e);
    }
  }
}
