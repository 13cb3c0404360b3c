package mpi.internal.face;

import static mpi.internal.Constants.ERR_OTHER;

import java.util.Arrays;
import java.util.List;
import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.EnvironmentNatives;

/**
 * The time from an {@code Init} to a {@code Finalize}. MPI starts with the first session, and ends
 * with the process, so that another session can follow.
 */
public final class Session {
  /** Set by the launcher: the arguments that it has put before the program's, between spaces. */
  public static final String LEADING_ARGUMENTS = "cartwheel.mpj.leading";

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
      Tags.setRange(CommNatives.attribute(world, EnvironmentNatives.constant("TAG_UB"))[0]);
      privateWorld = CommNatives.dup(world, Handle.NULL);
    }
    isOpen = true;
    return Lifecycle.threadLevel();
  }

  public static void close() {
    checkStarted();
    isOpen = false;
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
    String property = System.getProperty(LEADING_ARGUMENTS);
    List<String> leading = property == null ? List.of() : List.of(property.split(" ", -1));
    int count = leading.size();
    boolean hasThem = all.length >= count && Arrays.asList(all).subList(0, count).equals(leading);
    return Arrays.copyOfRange(all, hasThem ? count : 0, all.length);
  }
}
