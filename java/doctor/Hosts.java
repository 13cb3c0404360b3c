package mpi.internal.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import mpi.Comm;
import mpi.MPI;
import mpi.MPIException;

/** Where each rank runs, and on what. */
final class Hosts {
  private static final int TEXT_BYTES = 512;

  private final List<String> names;
  private final List<String> software;

  Hosts(List<String> names, List<String> software) {
    this.names = names;
    this.software = software;
  }

  /** Collective. */
  static Hosts gather(Comm world, String software) throws MPIException {
    return new Hosts(allGather(world, MPI.getProcessorName()), allGather(world, software));
  }

  static String count(int ranks) {
    return ranks + (ranks == 1 ? " rank" : " ranks");
  }

  /** A line for each host, which names its software if that is not rank 0's. */
  List<String> lines() {
    Map<String, List<Integer>> groups = new LinkedHashMap<>();
    for (int rank = 0; rank < names.size(); rank++) {
      String own = software.get(rank);
      String key = names.get(rank) + (own.equals(software.get(0)) ? "" : " with " + own);
      groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(rank);
    }
    List<String> lines = new ArrayList<>();
    groups.forEach(
        (host, ranks) ->
            lines.add(host + (ranks.size() == 1 ? ": rank " : ": ranks ") + ranges(ranks)));
    return lines;
  }

  /** The first other rank on rank 0's host and the first on another host, where they exist. */
  List<Integer> peersOfFirstRank() {
    Map<String, Integer> peers = new LinkedHashMap<>();
    for (int rank = 1; rank < names.size(); rank++) {
      peers.putIfAbsent(relation(rank), rank);
    }
    return List.copyOf(peers.values());
  }

  String relation(int rank) {
    return names.get(rank).equals(names.get(0)) ? "on one host" : "between hosts";
  }

  private static String ranges(List<Integer> ranks) {
    StringJoiner text = new StringJoiner(", ");
    int first = 0;
    for (int last = 0; last < ranks.size(); last++) {
      if (last + 1 == ranks.size() || ranks.get(last + 1) != ranks.get(last) + 1) {
        text.add(ranks.get(first) + (first == last ? "" : "-" + ranks.get(last)));
        first = last + 1;
      }
    }
    return text.toString();
  }

  private static List<String> allGather(Comm world, String text) throws MPIException {
    byte[] mine = Arrays.copyOf(text.getBytes(UTF_8), TEXT_BYTES);
    byte[] all = new byte[TEXT_BYTES * world.getSize()];
    world.allGather(mine, TEXT_BYTES, MPI.BYTE, all, TEXT_BYTES, MPI.BYTE);
    List<String> texts = new ArrayList<>();
    for (int start = 0; start < all.length; start += TEXT_BYTES) {
      texts.add(new String(all, start, TEXT_BYTES, UTF_8).replace("\0", ""));
    }
    return texts;
  }
}
