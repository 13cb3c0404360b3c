package mpi;

import mpi.internal.Lifecycle;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.SessionNatives;

/**
 * A way to use MPI without {@link MPI#Init}: it names sets of processes, whose groups {@link
 * Intracomm#createFromGroup} makes communicators of. Any number may be open, whether the program
 * calls {@code Init} and {@code Finalize} before, meanwhile, afterwards or never.
 *
 * <p>A process's first session or {@code Init} starts MPI, and waits for that of every other
 * process of the job. No other call on a session communicates.
 */
public final class Session implements Freeable, AutoCloseable {
  /** The process set of the whole job. */
  public static final String WORLD = "mpi://WORLD";

  /** The process set of this process alone. */
  public static final String SELF = "mpi://SELF";

  private final int threadLevel;
  private volatile long handle;

  /** Opens a session, asking for {@link MPI#THREAD_MULTIPLE}. */
  public Session() throws MPIException {
    this(MPI.THREAD_MULTIPLE);
  }

  /**
   * Opens a session, asking for a {@code THREAD_} level. Only the call that starts MPI can make
   * {@link MPI#THREAD_MULTIPLE} available; see {@link #queryThread}.
   */
  public Session(int required) throws MPIException {
    threadLevel = Lifecycle.enterSession(required);
    handle = SessionNatives.open();
  }

  /** Returns the thread level provided. */
  public int queryThread() throws MPIException {
    checkOpen();
    return threadLevel;
  }

  /** Returns the number of process sets. */
  public int getNumPsets() throws MPIException {
    return SessionNatives.setCount(handle);
  }

  /** Returns the name of a process set, counted from 0. */
  public String getNthPset(int n) throws MPIException {
    return SessionNatives.setName(handle, n);
  }

  /** Returns the members of a process set, such as {@link #WORLD}. */
  public Group getGroup(String psetName) throws MPIException {
    return new Group(SessionNatives.group(handle, psetName));
  }

  /** Returns a new info whose key {@code mpi_size} is the size of a process set. */
  public Info getPsetInfo(String psetName) throws MPIException {
    try (Group members = getGroup(psetName)) {
      return infoOf("mpi_size", String.valueOf(members.getSize()));
    }
  }

  /** Returns a new info whose key {@code thread_level} is such as {@code MPI_THREAD_MULTIPLE}. */
  public Info getInfo() throws MPIException {
    checkOpen();
    String name = "MULTIPLE";
    for (String lower : new String[] {"SINGLE", "FUNNELED", "SERIALIZED"}) {
      if (threadLevel == EnvironmentNatives.constant("THREAD_" + lower)) {
        name = lower;
      }
    }
    return infoOf("thread_level", "MPI_THREAD_" + name);
  }

  private static Info infoOf(String key, String value) throws MPIException {
    Info info = new Info();
    info.set(key, value);
    return info;
  }

  private void checkOpen() throws MPIException {
    getNumPsets();
  }

  /** Returns the error handler. */
  public Errhandler getErrhandler() throws MPIException {
    return new Errhandler(SessionNatives.errhandler(handle));
  }

  /** Sets the error handler of this session's own calls. Its communicators each have theirs. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    SessionNatives.setErrhandler(handle, Errhandler.code(errhandler));
  }

  /** Ends the job if the error handler is fatal, and otherwise just returns. */
  public void callErrhandler(int errorCode) throws MPIException {
    getErrhandler().call(errorCode);
  }

  /** Tells whether the session has been closed. */
  public boolean isNull() {
    return handle == Handles.NULL;
  }

  /** Closes the session, and frees the groups and communicators that are left of it. */
  @Override
  public void free() throws MPIException {
    SessionNatives.close(handle);
    handle = Handles.NULL;
    Lifecycle.leaveSession();
  }

  /** As {@link #free}; closing twice is harmless. */
  @Override
  public void close() throws MPIException {
    if (!isNull()) {
      free();
    }
  }

  @Override
  public String toString() {
    return Handles.describe(this, isNull(), () -> getNumPsets() + " process sets");
  }
}
