package mpi;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every active operation, and so its buffers, reachable. Programs drop requests without
 * waiting, so whenever the list has doubled, those that are over are taken off it.
 */
final class ActiveRequests {
  /** An operation weighs 1, and 1 more for each MiB of its buffer. */
  private static final long LEAST_LIMIT = 64;

  private static @Nullable Operation first;
  private static long weight;
  private static long limit = LEAST_LIMIT;

  private ActiveRequests() {}

  /** Returns whether a sweep is due. */
  static synchronized boolean add(Operation operation) {
    operation.next = first;
    if (first != null) {
      first.previous = operation;
    }
    first = operation;
    weight += operation.weight;
    return weight > limit;
  }

  static synchronized void remove(Operation operation) {
    if (operation.previous == null) {
      first = operation.next;
    } else {
      operation.previous.next = operation.next;
    }
    if (operation.next != null) {
      operation.next.previous = operation.previous;
    }
    operation.previous = null;
    operation.next = null;
    weight -= operation.weight;
  }

  static synchronized boolean isSweepDue() {
    return weight > limit;
  }

  /** Takes off the operations that are over. Their requests keep the outcome. */
  static void sweep() {
    try {
      for (Operation operation : snapshot()) {
        operation.sweep();
      }
    } catch (MPIException notNow) {
      // Another thread is in MPI. The operations are unharmed, and a later sweep gets them.
    }
    resetLimit();
  }

  private static synchronized List<Operation> snapshot() {
    List<Operation> operations = new ArrayList<>();
    for (Operation operation = first; operation != null; operation = operation.next) {
      operations.add(operation);
    }
    return operations;
  }

  private static synchronized void resetLimit() {
    limit = Math.max(LEAST_LIMIT, 2 * weight);
  }
}
