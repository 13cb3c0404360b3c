package mpi.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Reads objects of classes that only the calling program can see. The plain stream asks only this
 * library's class loader, which cannot see a program run by {@code java Main.java}, a notebook or a
 * plug-in.
 */
public class CallersInput extends ObjectInputStream {
  public CallersInput(InputStream in) throws IOException {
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
