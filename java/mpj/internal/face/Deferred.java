package mpi.internal.face;

import org.jspecify.annotations.Nullable;

/** Holds back the failures of a call until it has done its part for other ranks and requests. */
public final class Deferred {
  private @Nullable RuntimeException first;

  /** Tells whether the step has succeeded. */
  public boolean attempt(Runnable step) {
    try {
      step.run();
      return true;
    } catch (RuntimeException e) {
      add(e);
      return false;
    }
  }

  @SuppressWarnings("ReferenceEquality") // An exception cannot suppress itself.
  public void add(@Nullable RuntimeException failure) {
    if (first == null) {
      first = failure;
    } else if (failure != null && failure != first) {
      first.addSuppressed(failure);
    }
  }

  public boolean isEmpty() {
    return first == null;
  }

  public void rethrow() {
    if (first != null) {
      throw first;
    }
  }
}
