import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A program on two ranks, which answers with lines of "time NANOSECONDS". */
final class Job implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 60;

  /** A pipe for each rank, because one that waited for rank 0 would spin while others are timed. */
  private final List<RandomAccessFile> pipes = new ArrayList<>();

  private final Process process;
  private final BufferedReader output;

  /** A worker's command gets the start of its pipes' names as an argument. */
  Job(List<String> command, boolean isWorker) throws IOException, InterruptedException {
    List<String> words = new ArrayList<>(command);
    if (isWorker) {
      Path folder = Files.createTempDirectory(Path.of(System.getProperty("scratch")), "job");
      words.add(folder + "/rank");
      for (int rank = 0; rank < 2; rank++) {
        new ProcessBuilder("mkfifo", folder + "/rank" + rank).inheritIO().start().waitFor();
        pipes.add(new RandomAccessFile(folder + "/rank" + rank, "rw"));
      }
    }
    process = new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    process.getOutputStream().close();
    output = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
  }

  /** Has a worker time a case, and returns nanoseconds a call. */
  double time(Case c, long warmUp, long timeBox) throws IOException {
    for (RandomAccessFile pipe : pipes) {
      pipe.write(
          String.format("%s %s %s %s %s%n", c.call, c.memory, c.bytes, warmUp, timeBox)
              .getBytes(UTF_8));
    }
    return Double.parseDouble(read("time"));
  }

  /** The rest of the next line that starts with this word. */
  String read(String word) throws IOException {
    CompletableFuture<Boolean> answered = new CompletableFuture<>();
    var unused =
        answered
            .completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
            .thenAccept(
                inTime -> {
                  if (!inTime) {
                    process.toHandle().destroy();
                  }
                });
    for (String line; (line = output.readLine()) != null; ) {
      if (line.startsWith(word + " ")) {
        answered.complete(true);
        return line.substring(word.length() + 1);
      }
      System.err.println(line);
    }
    throw new IOException(answered.complete(true) ? "the job ended" : "the job hung");
  }

  @Override
  public void close() throws IOException {
    for (RandomAccessFile pipe : pipes) {
      pipe.close();
    }
    if (process.onExit().completeOnTimeout(null, 10, TimeUnit.SECONDS).join() == null) {
      process.destroy();
      process.onExit().join();
    }
  }
}
