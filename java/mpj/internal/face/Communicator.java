package mpi.internal.face;

import static mpi.internal.Constants.ERR_COMM;
import static mpi.internal.Constants.ERR_RANK;
import static mpi.internal.Constants.ERR_ROOT;

import mpi.internal.Constants;
import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.natives.CommNatives;
import org.jspecify.annotations.Nullable;

/** What stands behind a {@code Comm}. Ranks here are in this spelling's numbers. */
public final class Communicator {
  public static final int ANY_SOURCE = -2;
  public static final int PROC_NULL = -1;
  public static final int UNDEFINED = -1;

  public static final Communicator WORLD = new Communicator();
  public static final Communicator SELF = new Communicator();

  /** The communicator of each thread's last call, once any has had a fatal handler. */
  private static final ThreadLocal<@Nullable Communicator> CALLED = new ThreadLocal<>();

  private static volatile boolean hasFatalHandlers;

  private long handle = Handle.NULL;
  private int rank = UNDEFINED;
  private int size;
  private int peers;
  private boolean isFatal;
  private volatile int @Nullable [] peersInWorld;

  /** The group, if this process is not in it. */
  private int @Nullable [] others;

  /** A null communicator. */
  public Communicator() {}

  void attach(long live) {
    rank = CommNatives.rank(live);
    size = CommNatives.size(live);
    peers = CommNatives.remoteSize(live);
    handle = live;
  }

  /** One that a call on this one has made. */
  public Communicator child(long made) {
    Communicator child = new Communicator();
    child.attach(made);
    child.isFatal = isFatal;
    return child;
  }

  /** What a process outside the group gets from {@code Create}. */
  public static Communicator seenFromOutside(int[] members) {
    Communicator outside = new Communicator();
    outside.others = members;
    outside.size = members.length;
    return outside;
  }

  /** Begins a call, and returns the engine's number. */
  public long enter() {
    noteCall();
    Session.checkOpen();
    if (handle == Handle.NULL) {
      throw refusal();
    }
    return handle;
  }

  public void noteCall() {
    if (hasFatalHandlers) {
      CALLED.set(this);
    }
  }

  static boolean isCallFatal() {
    Communicator called = CALLED.get();
    return (called == null ? WORLD : called).isFatal;
  }

  private RuntimeException refusal() {
    Session.checkStarted();
    return Failures.raise(
        ERR_COMM,
        others == null
            ? "the communicator is MPI.COMM_NULL, or has been freed"
            : "this process is not in the communicator's group, so its Rank() is MPI.UNDEFINED");
  }

  public boolean isNull() {
    return handle == Handle.NULL && others == null && this != WORLD && this != SELF;
  }

  private void checkKnown() {
    if (handle == Handle.NULL && others == null) {
      throw refusal();
    }
  }

  public int rank() {
    checkKnown();
    return rank;
  }

  public int size() {
    checkKnown();
    return size;
  }

  /** The ranks in the world of the local group. */
  public int[] members() {
    int[] outside = others;
    return outside != null ? outside : Groups.takeMembers(CommNatives.group(enter()));
  }

  /** The ranks in the world of those that a message can go to. */
  public int[] peers() {
    int[] known = peersInWorld;
    if (known == null) {
      known = Groups.takeMembers(CommNatives.remoteGroup(enter()));
      peersInWorld = known;
    }
    return known;
  }

  public void free() {
    if (others == null) {
      CommNatives.free(enter());
    }
    handle = Handle.NULL;
    others = null;
  }

  public boolean isFatal() {
    return isFatal;
  }

  public void setFatal(boolean fatal) {
    isFatal = fatal;
    if (fatal) {
      hasFatalHandlers = true;
    }
  }

  /** Checked here, since the engine would take some negative ranks for its own constants. */
  public void checkPeer(String name, int peer) {
    if (peer != PROC_NULL) {
      checkRank(name, peer);
    }
  }

  public void checkRank(String name, int given) {
    if (given < 0 || given >= peers) {
      throw noRank(ERR_RANK, name, given);
    }
  }

  /** MPI's number for a source that is not {@code PROC_NULL}. */
  public int source(int source) {
    if (source == ANY_SOURCE) {
      return Constants.ANY_SOURCE;
    }
    checkPeer("source", source);
    return source;
  }

  public boolean isRoot(int root) {
    if (root < 0 || root >= size) {
      throw noRank(ERR_ROOT, "root", root);
    }
    return root == rank;
  }

  private RuntimeException noRank(int errorClass, String name, int given) {
    return Failures.raise(
        errorClass, name + " " + given + " is not a rank of this communicator of " + peers);
  }

  /** Both of MPI's ways to say "no rank" are -1 in this spelling. */
  public static int rankFromMpi(int rank) {
    return Math.max(rank, PROC_NULL);
  }

  @Override
  public String toString() {
    return size == 0 || isNull() ? "no ranks" : "rank " + rank + " of " + size;
  }
}
