package mpi.tasks;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectStreamClass;
import java.util.List;
import mpi.internal.SplitInput;

/** Java serialization under the JVM's filter, with a pool's classes and shared values. */
class ScopedInput extends SplitInput {
  private final Scope scope;
  private final boolean isSplit;

  /** For a stream with arrays beside it. */
  ScopedInput(Scope scope, InputStream in, List<Object> arrays) throws IOException {
    this(scope, in, arrays, true);
  }

  /** For a plain stream. */
  ScopedInput(Scope scope, InputStream in) throws IOException {
    this(scope, in, List.of(), false);
  }

  private ScopedInput(Scope scope, InputStream in, List<Object> arrays, boolean isSplit)
      throws IOException {
    super(in, arrays, false, null);
    this.scope = scope;
    this.isSplit = isSplit;
  }

  @Override
  protected Class<?> resolveClass(ObjectStreamClass described)
      throws IOException, ClassNotFoundException {
    try {
      return scope.classNamed(described.getName());
    } catch (ClassNotFoundException elsewhere) {
      return super.resolveClass(described);
    }
  }

  @Override
  protected Object resolveObject(Object object) throws IOException {
    if (object instanceof Shared) {
      return scope.sharedNamed(((Shared<?>) object).name);
    }
    return isSplit ? super.resolveObject(object) : object;
  }
}
