package mpi.objects;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import mpi.MPI;
import mpi.MPIException;
import mpi.internal.transport.Packet;
import mpi.internal.transport.Transfer;
import org.jspecify.annotations.Nullable;

/** The collectives that follow no tree. Every message moves even after a fault. */
final class Exchanges {
  private Exchanges() {}

  /**
   * Small packets all start at once. Large ones are copied as they start, so they go one in each
   * round.
   */
  static List<@Nullable Object> allToAll(Call call, Packet[] packets) throws MPIException {
    List<Transfer> sends = new ArrayList<>();
    for (int dest = 0; dest < packets.length; dest++) {
      if (packets[dest].isSmall() && !call.isSelf(dest)) {
        sends.add(call.startSendToPeer(packets[dest], dest));
      }
    }
    @Nullable Object[] values = new Object[call.peers];
    int rounds = Math.max(call.size, call.peers);
    for (int round = 0; round < rounds; round++) {
      int dest = (call.rank + round) % rounds;
      int source = Math.floorMod(call.rank - round, rounds);
      Packet packet;
      if (call.isSelf(source)) {
        packet = packets[source];
      } else {
        boolean sendsNow = dest < call.peers && !packets[dest].isSmall();
        packet =
            call.exchange(
                packets[sendsNow ? dest : 0],
                sendsNow ? dest : MPI.PROC_NULL,
                source < call.peers ? source : MPI.PROC_NULL);
      }
      if (source < call.peers) {
        values[source] = call.decode(packet, source);
      }
    }
    for (Transfer send : sends) {
      send.advance(true);
    }
    return new ArrayList<>(Arrays.asList(values));
  }

  /** In each round a rank's result comes to cover twice as many of the ranks below it. */
  static <T extends @Nullable Object> @Nullable Object scan(
      Call call, T value, BinaryOperator<T> operator, boolean isExclusive) throws MPIException {
    call.require(operator);
    Packet start = call.encode(value);
    int first = isExclusive ? 1 : 0;
    if (isExclusive) {
      start = call.exchange(start, above(call, 1), below(call, 1, 0));
      if (call.rank == 0) {
        return null;
      }
    }
    Object result = call.decode(start, call.rank - first);
    for (long distance = 1; distance < call.size - first; distance *= 2) {
      int dest = above(call, distance);
      int source = below(call, distance, first);
      Packet lower =
          call.exchange(dest == MPI.PROC_NULL ? start : call.encode(result), dest, source);
      if (source != MPI.PROC_NULL) {
        result = call.combine(operator, call.decode(lower, source), result);
      }
    }
    return result;
  }

  private static int above(Call call, long distance) {
    return call.rank + distance < call.size ? (int) (call.rank + distance) : MPI.PROC_NULL;
  }

  private static int below(Call call, long distance, int first) {
    return call.rank - distance >= first ? (int) (call.rank - distance) : MPI.PROC_NULL;
  }
}
