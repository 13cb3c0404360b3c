package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.internal.SlowClose;

/**
 * Keeps every active operation, and so its buffers, reachable. Operations are not taken off when
 * they end. Instead, whenever a list has doubled, a sweep polls those that are left, which also
 * finishes the ones whose requests the program has dropped.
 */
final class ActiveRequests {
  private static final int LEAST_WEIGHT_BETWEEN_SWEEPS = 64;

  /** Changed by the thread that called Init alone, which therefore needs no lock. */
  private static final ActiveRequests OF_MAIN = new ActiveRequests();

  private static final ActiveRequests OF_OTHERS = new ActiveRequests();

  private Operation[] operations = new Operation[LEAST_WEIGHT_BETWEEN_SWEEPS];
  private int count;
  private long weightUntilSweep = LEAST_WEIGHT_BETWEEN_SWEEPS;

  private ActiveRequests() {}

  static void add(Operation operation) {
    if (Lifecycle.isMain(Thread.currentThread())) {
      OF_MAIN.append(operation);
    } else {
      synchronized (OF_OTHERS) {
        OF_OTHERS.append(operation);
      }
    }
  }

  /**
   * Polls every operation once, and returns those that go on. The others keep their outcome for
   * their requests.
   */
  static List<Operation> pollAll() {
    List<Operation> active = new ArrayList<>();
    for (ActiveRequests list : new ActiveRequests[] {OF_MAIN, OF_OTHERS}) {
      Operation[] snapshot;
      synchronized (list) {
        snapshot = list.operations.clone();
      }
      for (Operation operation : snapshot) {
        if (operation != null && operation.sweep(false)) {
          active.add(operation);
        }
      }
    }
    return active;
  }

  /** Sees to it that messages whose requests were dropped still arrive after Finalize. */
  static void finishSends() throws MPIException {
    for (Operation operation : pollAll()) {
      if (operation.holdsUpFinalize()) {
        SlowClose.run(
            "a message that it sent has not been received",
            () -> {
              for (int tries = 0; operation.sweep(false); tries++) {
                Operation.pause(tries);
              }
            });
      }
    }
  }

  private void append(Operation operation) {
    if (count == operations.length) {
      operations = Arrays.copyOf(operations, 2 * count);
    }
    operations[count++] = operation;
    weightUntilSweep -= operation.weight();
    if (weightUntilSweep <= 0) {
      sweep();
    }
  }

  private void sweep() {
    int kept = 0;
    long weight = 0;
    for (int i = 0; i < count; i++) {
      // The newest has only just started.
      if (i == count - 1 || operations[i].sweep(true)) {
        weight += operations[i].weight();
        operations[kept++] = operations[i];
      }
    }
    Arrays.fill(operations, kept, count, null);
    count = kept;
    weightUntilSweep = Math.max(LEAST_WEIGHT_BETWEEN_SWEEPS, weight);
  }
}
