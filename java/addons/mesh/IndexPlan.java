package mpi.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.MPIException;
import mpi.internal.support.Ranks;

/**
 * Which rows go where. Every row passes through a slot of the native exchange's stage:
 *
 * <pre>
 * gather:  | ours that we want | a message to each wanter | a message from each owner  |
 * scatter: | ours that we want | a message to each owner  | a message from each wanter |
 * </pre>
 *
 * <p>Making a plan is collective.
 */
final class IndexPlan {
  /** The rows that are exchanged with one other rank. */
  static final class Message {
    final int rank;
    final int rows;

    Message(int rank, int rows) {
      this.rank = rank;
      this.rows = rows;
    }
  }

  /** Rows to combine in order: {@code sources[i]} into {@code targets[i]}, which ascend. */
  static final class Updates {
    final int[] sources;
    final int[] targets;

    Updates(int count) {
      sources = new int[count];
      targets = new int[count];
    }
  }

  final int ownedCount;
  final List<Message> withWanters;
  final List<Message> withOwners;
  final int localRows;
  final int slotCount;

  /** The owned row for each slot that a gather packs. */
  final int[] ownedRowOfSlot;

  /** The slots that a gather unpacks. */
  final int[] slotOfWantedRow;

  /** For each slot that a scatter packs, the first wanted row that has its id. */
  final int[] firstWantedRowOfSlot;

  /** The other wanted rows, into their slots. */
  final Updates repeatsIntoSlots;

  /** The slots that a scatter unpacks into the owned rows, in the order of their ranks. */
  final Updates slotsIntoOwned;

  IndexPlan(Ranks comm, long[] owned, long[] wanted) throws MPIException {
    int rank = comm.getRank();
    ownedCount = owned.length;
    SortedKeys wantedIds = new SortedKeys(wanted);
    int[] runStarts = runStarts(wantedIds);
    long[] distinct = new long[runStarts.length - 1];
    Arrays.setAll(distinct, id -> wantedIds.keys[runStarts[id]]);
    SortedKeys locations = new SortedKeys(Directory.locate(comm, owned, distinct));
    int[] owners = new int[distinct.length];
    Arrays.setAll(owners, i -> Directory.owner(locations.keys[i]));
    Routing requests = new Routing(comm, owners);
    long[] requested = requests.send(locations.keys);

    withWanters = messages(requests.receivedCounts, rank);
    withOwners = messages(requests.sentCounts, rank);
    localRows = requests.sentCounts[rank];
    slotCount = Math.addExact(requested.length, distinct.length - localRows);

    ownedRowOfSlot = new int[requested.length];
    slotsIntoOwned = new Updates(requested.length);
    planOwnerSide(requested, packedSlots(requests.receivedCounts, rank));

    slotOfWantedRow = new int[wanted.length];
    firstWantedRowOfSlot = new int[distinct.length];
    repeatsIntoSlots = new Updates(wanted.length - distinct.length);
    int[] idOfSlot = new int[distinct.length];
    int[] locatedSlots = packedSlots(requests.sentCounts, rank);
    for (int i = 0; i < distinct.length; i++) {
      idOfSlot[locatedSlots[i]] = locations.origins[i];
    }
    planWanterSide(idOfSlot, runStarts, wantedIds.origins);
  }

  /** Where each run of equal keys begins, and lastly the number of keys. */
  private static int[] runStarts(SortedKeys sorted) {
    int[] starts = new int[sorted.keys.length + 1];
    int runs = 0;
    for (int i = 0; i < sorted.keys.length; i++) {
      if (!sorted.repeats(i)) {
        starts[runs++] = i;
      }
    }
    starts[runs] = sorted.keys.length;
    return Arrays.copyOf(starts, runs + 1);
  }

  private static List<Message> messages(int[] counts, int self) {
    List<Message> messages = new ArrayList<>();
    for (int rank = 0; rank < counts.length; rank++) {
      if (rank != self && counts[rank] > 0) {
        messages.add(new Message(rank, counts[rank]));
      }
    }
    return messages;
  }

  /** For rows that are grouped by rank, the slot of each when its side sends. */
  private static int[] packedSlots(int[] counts, int self) {
    int[] slots = new int[Arrays.stream(counts).sum()];
    int row = 0;
    int nextRemote = counts[self];
    for (int rank = 0; rank < counts.length; rank++) {
      for (int i = 0; i < counts[rank]; i++) {
        slots[row++] = rank == self ? i : nextRemote++;
      }
    }
    return slots;
  }

  /** Where a side of {@code sideSlots} receives the row that it would send from {@code slot}. */
  private int receivedSlot(int slot, int sideSlots) {
    return slot < localRows ? slot : slot + (slotCount - sideSlots);
  }

  private void planOwnerSide(long[] requested, int[] slots) {
    SortedKeys byRow = new SortedKeys(requested);
    for (int i = 0; i < slots.length; i++) {
      int slot = slots[byRow.origins[i]];
      ownedRowOfSlot[slot] = Directory.row(byRow.keys[i]);
      slotsIntoOwned.sources[i] = receivedSlot(slot, slots.length);
      slotsIntoOwned.targets[i] = ownedRowOfSlot[slot];
    }
  }

  private void planWanterSide(int[] idOfSlot, int[] runStarts, int[] wantedRowsById) {
    int repeat = 0;
    for (int slot = 0; slot < idOfSlot.length; slot++) {
      int id = idOfSlot[slot];
      int received = receivedSlot(slot, idOfSlot.length);
      firstWantedRowOfSlot[slot] = wantedRowsById[runStarts[id]];
      slotOfWantedRow[firstWantedRowOfSlot[slot]] = received;
      for (int i = runStarts[id] + 1; i < runStarts[id + 1]; i++) {
        slotOfWantedRow[wantedRowsById[i]] = received;
        repeatsIntoSlots.sources[repeat] = wantedRowsById[i];
        repeatsIntoSlots.targets[repeat++] = slot;
      }
    }
  }
}
