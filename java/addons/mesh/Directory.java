package mpi.mesh;

import java.util.Arrays;
import mpi.MPIException;
import mpi.internal.support.Agreement;
import mpi.internal.support.Ranks;

/**
 * Finds who owns ids. Owners and askers meet at a rank chosen by a hash of the id, so each rank
 * holds only its share of the ids, whatever their values.
 */
final class Directory {
  private Directory() {}

  /**
   * Collectively finds the location of each of {@code sought}, for {@link #owner} and {@link #row}.
   */
  static long[] locate(Ranks comm, long[] owned, long[] sought) throws MPIException {
    long here = (long) comm.getRank() << Integer.SIZE;
    long[] ownLocations = new long[owned.length];
    Arrays.setAll(ownLocations, row -> here | row);
    Routing claims = new Routing(comm, keepers(owned, comm.getSize()));
    long[] claimed = claims.send(owned);
    long[] locations = claims.send(ownLocations);
    Routing questions = new Routing(comm, keepers(sought, comm.getSize()));
    long[] asked = questions.send(sought);
    return questions.answer(
        Agreement.result(
            comm,
            () -> match(new SortedKeys(claimed), locations, new SortedKeys(asked), questions)));
  }

  static int owner(long location) {
    return (int) (location >>> Integer.SIZE);
  }

  /** The place of the id in its owner's list. */
  static int row(long location) {
    return (int) location;
  }

  /** The rank that keeps the entry of each id. */
  static int[] keepers(long[] ids, int ranks) {
    int[] keepers = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      // Mixed twice, so that ids with any stride spread evenly.
      long mixed = ids[i] * 0x9E3779B97F4A7C15L;
      mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
      keepers[i] = (int) (((mixed >>> 32) * ranks) >>> 32);
    }
    return keepers;
  }

  private static long[] match(
      SortedKeys claimed, long[] locations, SortedKeys asked, Routing questions)
      throws MPIException {
    for (int i = 1; i < locations.length; i++) {
      if (claimed.repeats(i)) {
        throw Arguments.bad(
            "id "
                + claimed.keys[i]
                + " has two owners: "
                + describe(locations[claimed.origins[i - 1]])
                + " and "
                + describe(locations[claimed.origins[i]]));
      }
    }
    long[] answers = new long[asked.keys.length];
    int claim = 0;
    for (int i = 0; i < answers.length; i++) {
      long id = asked.keys[i];
      while (claim < locations.length && claimed.keys[claim] < id) {
        claim++;
      }
      if (claim == locations.length || claimed.keys[claim] != id) {
        throw Arguments.bad(
            "id "
                + id
                + " has no owner, but rank "
                + questions.senderOf(asked.origins[i])
                + " wants it");
      }
      answers[asked.origins[i]] = locations[claimed.origins[claim]];
    }
    return answers;
  }

  private static String describe(long location) {
    return "owned[" + row(location) + "] of rank " + owner(location);
  }
}
