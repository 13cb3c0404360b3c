package mpi.tasks;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A value that tasks capture in place of the value itself, so that it is sent to a worker only
 * once. {@link TaskPool#share} makes one. Tasks should treat the value as read-only.
 *
 * @param <T> the type of the value
 */
public final class Shared<T extends @Nullable Object> implements Serializable, AutoCloseable {
  // The serialized form is a part of the keys in journals.
  private static final long serialVersionUID = 1L;

  final String name;
  private final transient T value;

  /** Only rank 0 has one. */
  final transient @Nullable Definition definition;

  Shared(String name, T value, @Nullable Definition definition) {
    this.name = name;
    this.value = value;
    this.definition = definition;
  }

  /** Returns the worker's copy in a task, and the original in the body. */
  public T get() {
    return value;
  }

  /**
   * Lets the workers drop their copies once the tasks submitted so far have run. The end of the
   * pool does so too. In a task, and the second time, it does nothing.
   */
  @Override
  public void close() {
    if (definition != null) {
      definition.close();
    }
  }

  @Override
  public String toString() {
    return "Shared[" + (value == null ? "null" : value.getClass().getTypeName()) + "]";
  }
}
