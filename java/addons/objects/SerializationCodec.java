package mpi.objects;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Java serialization that also finds classes which only the calling program can see. */
final class SerializationCodec implements Codec {
  private final @Nullable ObjectInputFilter filter;

  SerializationCodec(@Nullable ObjectInputFilter filter) {
    this.filter = filter;
  }

  @Override
  public void encode(@Nullable Object value, OutputStream out) throws IOException {
    try (ObjectOutputStream objects = new ObjectOutputStream(out)) {
      objects.writeObject(value);
    }
  }

  @Override
  public @Nullable Object decode(InputStream in) throws IOException, ClassNotFoundException {
    try (ObjectInputStream objects = new CallersInput(in)) {
      if (filter != null) {
        objects.setObjectInputFilter(filter);
      }
      return objects.readObject();
    }
  }

  @Override
  public String toString() {
    return filter == null ? "Java serialization" : "Java serialization under " + filter;
  }

  /**
   * The plain stream asks only this library's class loader, which cannot see a program run by
   * {@code java Main.java}, a notebook or a plug-in.
   */
  private static final class CallersInput extends ObjectInputStream {
    CallersInput(InputStream in) throws IOException {
      super(in);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass described)
        throws IOException, ClassNotFoundException {
      try {
        return super.resolveClass(described);
      } catch (ClassNotFoundException missing) {
        for (ClassLoader loader : callersLoaders()) {
          try {
            return Class.forName(described.getName(), false, loader);
          } catch (ClassNotFoundException alsoMissing) {
            // The next loader may have it.
          }
        }
        throw missing;
      }
    }

    private static Set<ClassLoader> callersLoaders() {
      Set<ClassLoader> loaders = new LinkedHashSet<>();
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
          .forEach(frame -> loaders.add(frame.getDeclaringClass().getClassLoader()));
      loaders.add(Thread.currentThread().getContextClassLoader());
      return loaders;
    }
  }
}
