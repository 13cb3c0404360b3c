package mpi.mesh;

import java.util.Arrays;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;

/**
 * Takes each of a list of items to a rank of its own, and answers back. All calls are collective.
 */
final class Routing {
  private final Ranks comm;

  /** Where each item lies once the items are grouped by destination, keeping their order. */
  private final int[] places;

  final int[] sentCounts;
  final int[] sentStarts;
  final int[] receivedCounts;
  final int[] receivedStarts;

  /** Takes over {@code destinations}. */
  Routing(Ranks comm, int[] destinations) throws MPIException {
    this.comm = comm;
    sentCounts = new int[comm.getSize()];
    for (int destination : destinations) {
      sentCounts[destination]++;
    }
    sentStarts = starts(sentCounts);
    int[] next = sentStarts.clone();
    for (int item = 0; item < destinations.length; item++) {
      destinations[item] = next[destinations[item]]++;
    }
    places = destinations;
    int[] counts = comm.allToAll(sentCounts);
    receivedCounts = counts;
    receivedStarts = Agreement.result(comm, () -> starts(counts));
  }

  /** Where each group begins, and lastly the total. */
  static int[] starts(int[] counts) throws MPIException {
    int[] starts = new int[counts.length + 1];
    for (int i = 0; i < counts.length; i++) {
      starts[i + 1] = starts[i] + counts[i];
      if (starts[i + 1] < 0) {
        throw Errors.of(
            Constants.ERR_COUNT, "one rank would have to hold over 2147483647 ids or entries");
      }
    }
    return starts;
  }

  /** Sends a value for each item. Returns those that came here, in the order of their senders. */
  long[] send(long[] values) throws MPIException {
    long[][] buffers =
        Agreement.result(
            comm,
            () ->
                new long[][] {
                  new long[places.length], new long[receivedStarts[receivedCounts.length]]
                });
    long[] grouped = buffers[0];
    long[] received = buffers[1];
    for (int item = 0; item < places.length; item++) {
      grouped[places[item]] = values[item];
    }
    comm.allToAllv(grouped, sentCounts, sentStarts, received, receivedCounts, receivedStarts);
    return received;
  }

  /** Sends an answer for each value received. Returns the answer to each of this rank's items. */
  long[] answer(long[] answers) throws MPIException {
    long[] grouped = new long[places.length];
    comm.allToAllv(answers, receivedCounts, receivedStarts, grouped, sentCounts, sentStarts);
    long[] byItem = new long[places.length];
    Arrays.setAll(byItem, item -> grouped[places[item]]);
    return byItem;
  }

  /** The rank that sent the value at a place among those received. */
  int senderOf(int received) {
    int rank = 0;
    while (receivedStarts[rank + 1] <= received) {
      rank++;
    }
    return rank;
  }
}
