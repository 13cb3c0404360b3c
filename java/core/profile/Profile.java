package mpi.internal.profile;

import static mpi.internal.bridge.Codes.Form.BLOCKING;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import mpi.internal.Constants;
import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.bridge.Codes.SendMode;
import mpi.internal.bridge.Mailbox;
import mpi.internal.loader.Settings;
import mpi.internal.natives.CollectiveNatives;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.PointNatives;
import mpi.internal.natives.ProfileNatives;
import org.jspecify.annotations.Nullable;

/** Records every call while the setting {@code profile} is given, and reports on all ranks. */
public final class Profile {
  private static volatile @Nullable Profile running;

  private final long comm;
  private final int ranks;
  private final Recording recording;

  /** Only rank 0 has one. */
  private final @Nullable Timeline timeline;

  private Profile(long world, String file) {
    comm = CommNatives.dup(world, Handle.NULL);
    ranks = CommNatives.size(comm);
    timeline = CommNatives.rank(comm) == 0 ? open(file) : null;
    // The ranks leave it together, which gives their clocks one origin.
    CollectiveNatives.barrier(comm, BLOCKING);
    recording = new Recording(ranks);
  }

  private static Timeline open(String file) {
    try {
      return new Timeline(Path.of(file));
    } catch (IOException | InvalidPathException e) {
      String cause = "the setting " + Settings.spell("profile") + " names no file to write: " + e;
      throw Failures.raise(Constants.ERR_BAD_FILE, cause, e);
    }
  }

  /** Collective. */
  public static void startIfAsked(long world) {
    String file = Settings.text("profile");
    if (file != null) {
      Profile profile = new Profile(world, file);
      if (profile.timeline != null) {
        Runtime.getRuntime().addShutdownHook(new Thread(Profile::noteIfUnfinished));
      }
      running = profile;
      ProfileNatives.start(Profile.class);
    }
  }

  private static void noteIfUnfinished() {
    if (running != null) {
      System.err.println("Cartwheel: there is no profile, since MPI.Finalize was not called");
    }
  }

  /** Called by the native library at the end of a call. It must call no native. */
  static void record(long nanos, long bytes) {
    Profile profile = running;
    if (profile != null) {
      profile.recording.add(nanos, bytes);
    }
  }

  /** Collective. */
  public static void finish() {
    Profile profile = running;
    if (profile != null) {
      running = null;
      ProfileNatives.stop();
      profile.report();
    }
  }

  /** Rank 0 holds one rank's records at a time. */
  private void report() {
    byte[] own = recording.encode();
    long type = EnvironmentNatives.predefined("BYTE");
    if (timeline == null) {
      PointNatives.send(comm, own, 0, own.length, type, 0, 0, SendMode.SYNCHRONOUS, BLOCKING);
    } else {
      Summary summary = new Summary(ranks);
      for (int rank = 0; rank < ranks; rank++) {
        Records records = Records.decode(rank == 0 ? own : receive(rank, type));
        summary.add(rank, records);
        timeline.add(rank, records);
      }
      System.err.print(summary.text() + timeline.close() + "\n");
    }
    CommNatives.free(comm);
  }

  private byte[] receive(int rank, long type) {
    PointNatives.probe(comm, rank, 0, true);
    byte[] bytes = new byte[(int) Mailbox.current().bytes(Mailbox.STATUS)];
    PointNatives.recv(comm, bytes, 0, bytes.length, type, rank, 0, BLOCKING);
    return bytes;
  }
}
