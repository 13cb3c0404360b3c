package mpi.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.Intracomm;
import mpi.MPIException;

/**
 * Which rows go where. Every row passes through a slot of one staging table:
 *
 * <pre>
 * | a message for each rank that wants ours | ours that we want | a message for each owner |
 * |&lt;------------------------ the owner's side ----------------&gt;|
 *                                           |&lt;------------- the wanter's side -----------&gt;|
 * </pre>
 *
 * <p>The two sides share the rows that stay on this rank. Each message begins with a spare slot,
 * for a header. Making a plan is collective.
 */
final class IndexPlan {
  /** The slots of the rows that are exchanged with one other rank. */
  static final class Message {
    final int rank;
    final int firstSlot;
    final int rows;

    Message(int rank, int firstSlot, int rows) {
      this.rank = rank;
      this.firstSlot = firstSlot;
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
  final List<Message> withWanters = new ArrayList<>();
  final List<Message> withOwners = new ArrayList<>();
  final int wanterSideStart;
  final int slotCount;

  /** The owned row for each slot of the owner's side. */
  final int[] ownedRowOfSlot;

  final int[] slotOfWantedRow;

  /** For each slot of the wanter's side, the first wanted row that has its id. */
  final int[] firstWantedRowOfSlot;

  /** The other wanted rows, into their slots. */
  final Updates repeatsIntoSlots;

  /** The slots of the owner's side into the owned rows, in the order of their ranks. */
  final Updates slotsIntoOwned;

  IndexPlan(Intracomm comm, long[] owned, long[] wanted) throws MPIException {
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

    int[] firstSlotOfWanter = new int[comm.getSize()];
    int[] firstSlotOfOwner = new int[comm.getSize()];
    wanterSideStart = layOut(requests.receivedCounts, rank, 0, firstSlotOfWanter, withWanters);
    firstSlotOfWanter[rank] = wanterSideStart;
    firstSlotOfOwner[rank] = wanterSideStart;
    int ownerSideEnd = wanterSideStart + requests.sentCounts[rank];
    slotCount = layOut(requests.sentCounts, rank, ownerSideEnd, firstSlotOfOwner, withOwners);

    ownedRowOfSlot = new int[ownerSideEnd];
    int[] requestedSlots = slots(requests.receivedCounts, firstSlotOfWanter, requested.length);
    slotsIntoOwned = planOwnerSide(requested, requestedSlots, ownedRowOfSlot);

    slotOfWantedRow = new int[wanted.length];
    firstWantedRowOfSlot = new int[slotCount - wanterSideStart];
    repeatsIntoSlots = new Updates(wanted.length - distinct.length);
    int[] idOfSlot = new int[firstWantedRowOfSlot.length];
    Arrays.fill(idOfSlot, -1);
    int[] locatedSlots = slots(requests.sentCounts, firstSlotOfOwner, distinct.length);
    for (int i = 0; i < distinct.length; i++) {
      idOfSlot[locatedSlots[i] - wanterSideStart] = locations.origins[i];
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

  /** Places a message for each other rank with a count, from {@code start}. Returns the end. */
  private static int layOut(
      int[] counts, int self, int start, int[] firstSlots, List<Message> messages) {
    int next = start;
    for (int rank = 0; rank < counts.length; rank++) {
      if (rank != self && counts[rank] > 0) {
        firstSlots[rank] = next + 1;
        messages.add(new Message(rank, firstSlots[rank], counts[rank]));
        next = Math.addExact(firstSlots[rank], counts[rank]);
      }
    }
    return next;
  }

  /** The slot of each of {@code total} rows that are grouped by rank. */
  private static int[] slots(int[] counts, int[] firstSlots, int total) {
    int[] slots = new int[total];
    int next = 0;
    for (int rank = 0; rank < counts.length; rank++) {
      for (int i = 0; i < counts[rank]; i++) {
        slots[next++] = firstSlots[rank] + i;
      }
    }
    return slots;
  }

  private static Updates planOwnerSide(long[] requested, int[] slots, int[] ownedRowOfSlot) {
    SortedKeys byRow = new SortedKeys(requested);
    Updates updates = new Updates(slots.length);
    for (int i = 0; i < slots.length; i++) {
      updates.sources[i] = slots[byRow.origins[i]];
      updates.targets[i] = Directory.row(byRow.keys[i]);
      ownedRowOfSlot[updates.sources[i]] = updates.targets[i];
    }
    return updates;
  }

  private void planWanterSide(int[] idOfSlot, int[] runStarts, int[] wantedRowsById) {
    int repeat = 0;
    for (int offset = 0; offset < idOfSlot.length; offset++) {
      int id = idOfSlot[offset];
      if (id < 0) {
        continue;
      }
      int slot = wanterSideStart + offset;
      firstWantedRowOfSlot[offset] = wantedRowsById[runStarts[id]];
      slotOfWantedRow[firstWantedRowOfSlot[offset]] = slot;
      for (int i = runStarts[id] + 1; i < runStarts[id + 1]; i++) {
        slotOfWantedRow[wantedRowsById[i]] = slot;
        repeatsIntoSlots.sources[repeat] = wantedRowsById[i];
        repeatsIntoSlots.targets[repeat++] = slot;
      }
    }
  }
}
