package mpi.tasks;

import java.io.InvalidObjectException;
import java.lang.invoke.SerializedLambda;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the names in a pool's messages mean to one of its ends. */
final class Scope {
  /** Stands for shared values that found no room, so that even their names are unknown. */
  static final String NAMELESS = "";

  /** Whether some rank has a deserialization filter, which every value must then pass. */
  final boolean isFiltered;

  /** A {@link Shared} for each name, or why it could not be read. */
  final Map<String, Object> shared = new ConcurrentHashMap<>();

  private final @Nullable ClassLoader loader;
  private final Map<String, Class<?>> classes = new ConcurrentHashMap<>();
  private final Map<String, Lambdas.Maker> lambdas = new ConcurrentHashMap<>();

  /** The loader is the body's. The pool's threads have no code of the program on their stacks. */
  Scope(boolean isFiltered, @Nullable ClassLoader loader) {
    this.isFiltered = isFiltered;
    this.loader = loader;
  }

  /** The same for a worker in this process, which has its own copies of what is shared. */
  Scope forWorker() {
    return new Scope(isFiltered, loader);
  }

  Class<?> classNamed(String name) throws ClassNotFoundException {
    Class<?> type = classes.get(name);
    if (type == null) {
      try {
        type = Class.forName(name, false, loader);
      } catch (ClassNotFoundException notTheBodys) {
        type = Class.forName(name, false, Thread.currentThread().getContextClassLoader());
      }
      classes.put(name, type);
    }
    return type;
  }

  /** Makes a lambda as its {@link SerializedLambda} would. */
  Object lambda(String shape, @Nullable Object[] captured) throws ReflectiveOperationException {
    Lambdas.Maker maker = lambdas.get(shape);
    if (maker == null) {
      maker = new Lambdas.Maker(shape, this);
      lambdas.put(shape, maker);
    }
    return maker.make(captured);
  }

  Shared<?> sharedNamed(String name) throws InvalidObjectException {
    Object found = shared.getOrDefault(name, shared.get(NAMELESS));
    if (found instanceof Shared) {
      return (Shared<?>) found;
    }
    throw found == null
        ? new InvalidObjectException("a Shared has been closed")
        : new InvalidObjectException("a shared value or function could not be read: " + found);
  }
}
