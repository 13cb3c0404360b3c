package mpi.junit.internal;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import mpi.junit.internal.Message.Kind;
import org.opentest4j.TestAbortedException;

/** A running launcher and its ranks, which take one test after another. */
final class Job {
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(30);
  private static final Duration CRASH_REPORT_LIMIT = Duration.ofSeconds(5);
  private static final int ACCEPT_POLL_MILLIS = 100;

  private final int size;
  private final JobLogs logs;
  private final mpi.launch.internal.Job processes;
  private final List<Connection> connections = new ArrayList<>();
  private final Map<Connection, Rank> ranks = new LinkedHashMap<>();
  private final BlockingQueue<Map.Entry<Connection, Message>> inbox = new LinkedBlockingQueue<>();
  private boolean reusable;

  private Job(int size, JobLogs logs, mpi.launch.internal.Job processes) {
    this.size = size;
    this.logs = logs;
    this.processes = processes;
  }

  static Job start(JobSpec spec) throws IOException, InterruptedException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    String secret = UUID.randomUUID().toString();
    JobLogs logs = new JobLogs();
    Job job = null;
    try (ServerSocket server = new ServerSocket(0, spec.ranks, loopback)) {
      List<String> driver = List.of(loopback.getHostAddress(), "" + server.getLocalPort());
      job = new Job(spec.ranks, logs, spec.launch(driver, secret, logs.folder));
      job.accept(server, secret);
      job.initialise(spec);
      return job;
    } catch (Throwable failure) {
      if (job != null) {
        job.kill();
      }
      logs.delete();
      throw failure;
    }
  }

  private void accept(ServerSocket server, String secret) throws IOException, InterruptedException {
    server.setSoTimeout(ACCEPT_POLL_MILLIS);
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    while (connections.size() < size) {
      try {
        Connection.admit(server.accept(), secret).ifPresent(this::listenTo);
      } catch (SocketTimeoutException nobodyYet) {
        if (processes.waitFor(Duration.ZERO) || System.nanoTime() - deadline > 0) {
          throw didNotStart();
        }
      }
    }
  }

  private void listenTo(Connection connection) {
    connections.add(connection);
    Thread listener =
        new Thread(
            () -> {
              Message message;
              do {
                message = connection.receive();
                inbox.add(Map.entry(connection, message));
              } while (message.kind != Kind.GONE);
            },
            "mpi-junit listener");
    listener.setDaemon(true);
    listener.start();
  }

  private void initialise(JobSpec spec) throws IOException, InterruptedException {
    for (String name : System.getProperties().stringPropertyNames()) {
      if (!name.matches("(java|jdk|sun)\\..*")) {
        tellAll(Message.of(Kind.PROPERTY, name + "=" + System.getProperty(name)));
      }
    }
    Round round = ask(Message.of(Kind.INIT, spec.threads.name()), START_LIMIT);
    if (!round.isUnanimous(Kind.READY)) {
      throw didNotStart();
    }
    round.answers().entrySet().stream()
        .map(ready -> Map.entry(ready.getKey(), new Rank(ready.getValue().text)))
        .sorted(Comparator.comparingInt(rank -> rank.getValue().number))
        .forEachOrdered(rank -> ranks.put(rank.getKey(), rank.getValue()));
  }

  private AssertionError didNotStart() throws IOException, InterruptedException {
    processes.waitFor(CRASH_REPORT_LIMIT);
    return new AssertionError(
        "the job of " + size + " ranks did not start:\n" + logs.allOutput() + processes.failure());
  }

  /** Runs a test on every rank, and throws what JUnit should report for it. */
  void run(String uniqueId, Duration limit) throws IOException, InterruptedException {
    reusable = false;
    Round round = ask(Message.of(Kind.RUN, uniqueId), limit);
    Optional<Connection> crashed = round.gone();
    if (crashed.isPresent()) {
      processes.waitFor(CRASH_REPORT_LIMIT);
    }
    String output = relayOutput();
    throwFailures(round);
    if (crashed.isPresent()) {
      if (output.contains("] Deadlock: ")) {
        // The others have waited for a rank whose assumption failed.
        throwSkip(round);
      }
      throw new AssertionError(
          rank(crashed.get()) + " of " + size + " died:\n" + output + lastWords());
    }
    JniWarnings.assertNone(output);
    // Ranks that took different paths may have left a collective half done.
    if (round.isUnanimous(Kind.PASSED) || round.isUnanimous(Kind.SKIPPED)) {
      reusable = isClean();
    }
    throwSkip(round);
    if (!round.isComplete()) {
      throw new AssertionError(
          "the test did not end within " + limit.toSeconds() + " s\n" + positions(round));
    }
  }

  private String lastWords() throws IOException {
    return logs.launcherOutput() + processes.failure();
  }

  private void throwFailures(Round round) {
    List<AssertionError> failures = new ArrayList<>();
    round
        .answers()
        .forEach(
            (connection, answer) -> {
              if (Round.isFailure(answer)) {
                Throwable cause = answer.thrown();
                String summary = rank(connection) + " of " + size + " failed: " + cause;
                AssertionError failure = new AssertionError(summary, cause);
                // The rank's trace is the one to read; the driver's is the same for every test.
                failure.setStackTrace(new StackTraceElement[0]);
                failures.add(failure);
              }
            });
    if (!failures.isEmpty()) {
      failures.stream().skip(1).forEach(failures.get(0)::addSuppressed);
      throw failures.get(0);
    }
  }

  private static void throwSkip(Round round) {
    for (Message answer : round.answers().values()) {
      if (Round.isSkip(answer)) {
        Throwable assumption = answer.thrown();
        throw new TestAbortedException(assumption.getMessage(), assumption);
      }
    }
  }

  private String positions(Round round) throws IOException, InterruptedException {
    List<String> positions = new ArrayList<>();
    for (Map.Entry<Connection, Rank> entry : ranks.entrySet()) {
      Rank rank = entry.getValue();
      boolean finished = round.hasFinished(entry.getKey());
      positions.add(rank + (finished ? " had finished" : " stood at\n" + rank.stacks()));
    }
    return String.join("\n", positions);
  }

  /** Prints what the ranks printed, so that it lands in the report of the current test. */
  private String relayOutput() throws IOException {
    StringBuilder output = new StringBuilder();
    for (Rank rank : ranks.values()) {
      output.append(
          rank.newOutput()
              .lines()
              .map(line -> "[" + rank + "] " + line + "\n")
              .collect(Collectors.joining()));
    }
    System.out.print(output);
    return output.toString();
  }

  private boolean isClean() throws InterruptedException {
    Round round = ask(Message.of(Kind.INSPECT), ANSWER_LIMIT);
    return round.isUnanimous(Kind.CLEAN)
        && round.answers().values().stream().allMatch(clean -> Boolean.parseBoolean(clean.text));
  }

  boolean isReusable() {
    return reusable;
  }

  void askToQuit() {
    if (reusable) {
      reusable = false;
      tellAll(Message.of(Kind.QUIT));
    }
  }

  /** Lets the ranks finalise MPI, and throws unless all exit cleanly. */
  void finish() throws IOException, InterruptedException {
    try {
      askToQuit();
      boolean ended = processes.waitFor(ANSWER_LIMIT);
      String output = relayOutput();
      if (!ended) {
        Round exits = Round.collect(inbox, size, Duration.ZERO);
        throw new AssertionError("MPI.Finalize did not return\n" + positions(exits));
      }
      if (processes.status() != 0) {
        throw new AssertionError("a rank died at the end:\n" + output + lastWords());
      }
      JniWarnings.assertNone(output);
    } finally {
      kill();
    }
  }

  void kill() {
    connections.forEach(Connection::close);
    processes.close();
    logs.delete();
  }

  private Round ask(Message order, Duration limit) throws InterruptedException {
    tellAll(order);
    return Round.collect(inbox, size, limit);
  }

  private void tellAll(Message order) {
    connections.forEach(connection -> connection.send(order));
  }

  private Rank rank(Connection connection) {
    return Objects.requireNonNull(ranks.get(connection));
  }
}
