package mpi.internal.face;

import static mpi.internal.Constants.ERR_OTHER;

import java.util.Arrays;
import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.GroupNatives;
import mpi.internal.natives.PointNatives;

/**
 * The time from an {@code Init} to a {@code Finalize}. MPI starts with the first session, and ends
 * with the process, so that another session can follow.
 */
public final class Session {
  /** A property that the launcher sets to the third of the arguments that it puts first. */
  static final String DEVICE = "cartwheel.mpj.device";

  /** The engine's names of collectives, for its reports. */
  private static final String CALLS =
      "barrier=Barrier bcast=Bcast gather=Gather gatherv=Gatherv scatter=Scatter scatterv=Scatterv"
          + " allGather=Allgather allGatherv=Allgatherv allToAll=Alltoall allToAllv=Alltoallv"
          + " reduce=Reduce allReduce=Allreduce scan=Scan reduceScatter=Reduce_scatter dup=clone"
          + " split=Split createGroup=Create createCart=Create_cart createGraph=Create_graph"
          + " sub=Sub createIntercomm=Create_intercomm merge=Merge";

  private static volatile boolean isOpen;
  private static long privateWorld = Handle.NULL;

  private Session() {}

  /** {@code threadLevel} names a constant, and counts only the first time. Returns MPI's level. */
  public static synchronized int open(String threadLevel) {
    if (privateWorld == Handle.NULL) {
      Lifecycle.start(EnvironmentNatives.constant(threadLevel));
      long world = EnvironmentNatives.predefined("COMM_WORLD");
      Communicator.WORLD.attach(world);
      Communicator.SELF.attach(EnvironmentNatives.predefined("COMM_SELF"));
      int lastTag = CommNatives.attribute(world, EnvironmentNatives.constant("TAG_UB"))[0];
      Tags.setRange(lastTag);
      EnvironmentNatives.adoptSpelling(Tags.largest() + 1, lastTag, CALLS);
      // Not a dup, which the reports would count among the program's collectives.
      long everyone = CommNatives.group(world);
      privateWorld = CommNatives.createGroup(world, everyone, 0);
      GroupNatives.free(everyone);
      EnvironmentNatives.hideUnreceived(privateWorld);
      PointNatives.pushBufferedSends();
    }
    Lifecycle.setPaused(false);
    isOpen = true;
    return Lifecycle.threadLevel();
  }

  public static void close() {
    checkStarted();
    isOpen = false;
    Lifecycle.setPaused(true);
  }

  public static boolean isOpen() {
    return isOpen;
  }

  public static void checkOpen() {
    if (!isOpen) {
      checkStarted();
      throw Failures.raise(ERR_OTHER, "MPI has been finalized; call MPI.Init to use it again");
    }
  }

  static void checkStarted() {
    Lifecycle.checkRunning();
  }

  /** A duplicate of the world, which no receive of the program's can match. */
  public static long privateWorld() {
    return privateWorld;
  }

  public static String[] ownArguments(String[] all) {
    boolean hasThree =
        all.length >= 3 && all[2] != null && all[2].equals(System.getProperty(DEVICE));
    return Arrays.copyOfRange(all, hasThree ? 3 : 0, all.length);
  }
}
