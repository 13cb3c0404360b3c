package mpi.launch.internal;

import java.io.Closeable;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins a job to this JVM's input and outputs. Ranks on this host have named pipes of their own,
 * because the MPIs' launchers cut output anywhere, and MPICH's gives up on input that is read
 * slowly.
 */
final class Pipes {
  static final String INPUT = "in";
  static final String OUTPUT = "out";
  static final String ERROR = "err";

  private static final int CHUNK_BYTES = 1 << 15;

  private final Plan plan;
  private final Lines output = new Lines(System.out);
  private final Lines error = new Lines(System.err);
  private final List<Relay> relays = new ArrayList<>();

  /** While a pipe is held open for writing, its reader neither waits to open it nor sees an end. */
  private final List<Closeable> holds = new ArrayList<>();

  Pipes(Plan plan) {
    this.plan = plan;
  }

  /** The named pipes that {@link #joinRanks} needs. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    if (plan.logFolder == null && plan.isOnThisHost()) {
      names.add(INPUT);
      for (int rank = 0; rank < plan.ranks; rank++) {
        names.add(OUTPUT + rank);
        names.add(ERROR + rank);
      }
    }
    return names;
  }

  void joinRanks(Path folder) throws IOException {
    for (int rank = 0; rank < plan.ranks; rank++) {
      String label = Relay.label(plan, String.valueOf(rank));
      start(new Relay(open(folder.resolve(OUTPUT + rank)), output, label, rank == 0));
      start(new Relay(open(folder.resolve(ERROR + rank)), error, label, rank == 0));
    }
    // Unlike System.in, a channel can be closed under its reader. A JVM that exits waits 0.3 s for
    // a thread that is blocked in a read.
    FileChannel input = new FileInputStream(FileDescriptor.in).getChannel();
    holds.add(input);
    new InputFeed(input, folder.resolve(INPUT).toFile()).start();
  }

  void joinLauncher(Process launcher, boolean isTagged) {
    start(relay(launcher.getInputStream(), output, isTagged));
    start(relay(launcher.getErrorStream(), error, isTagged));
  }

  private Relay relay(InputStream stream, Lines lines, boolean isTagged) {
    return isTagged
        ? new TaggedOutput(stream, lines, plan)
        : new Relay(stream, lines, "", /* mayPrompt= */ false);
  }

  /** Waits until all that the job has printed has been passed on. */
  void drain() throws IOException, InterruptedException {
    for (Closeable hold : holds) {
      hold.close();
    }
    for (Relay relay : relays) {
      relay.join();
    }
  }

  private InputStream open(Path pipe) throws IOException {
    holds.add(new RandomAccessFile(pipe.toFile(), "rw"));
    return new FileInputStream(pipe.toFile());
  }

  private void start(Relay relay) {
    relays.add(relay);
    relay.start();
  }

  private static final class InputFeed extends Thread {
    private final FileChannel input;
    private final File pipe;

    InputFeed(FileChannel input, File pipe) {
      super("cartwheel-input");
      setDaemon(true);
      this.input = input;
      this.pipe = pipe;
    }

    @Override
    public void run() {
      try (OutputStream rank = new FileOutputStream(pipe)) {
        ByteBuffer chunk = ByteBuffer.allocate(CHUNK_BYTES);
        while (input.read(chunk.clear()) >= 0) {
          rank.write(chunk.array(), 0, chunk.position());
        }
      } catch (IOException rankHasEnded) {
        // The rest of the input has no reader, as with any program.
      }
    }
  }
}
