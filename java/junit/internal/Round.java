package mpi.junit.internal;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import mpi.junit.internal.Message.Kind;
import org.opentest4j.TestAbortedException;

/** The answers of a job's ranks to one order, in the order in which they came. */
final class Round {
  /** How long the other ranks get once one has thrown, since they may be waiting for it. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Map<Connection, Message> answers = new LinkedHashMap<>();
  private final int ranks;
  private Optional<Connection> gone = Optional.empty();

  private Round(int ranks) {
    this.ranks = ranks;
  }

  /** Waits until all have answered, one is gone, or time is up. */
  static Round collect(
      BlockingQueue<Map.Entry<Connection, Message>> inbox, int ranks, Duration limit)
      throws InterruptedException {
    Round round = new Round(ranks);
    long deadline = System.nanoTime() + limit.toNanos();
    while (!round.isComplete() && round.gone.isEmpty()) {
      long wait = deadline - System.nanoTime();
      if (round.hasTrouble()) {
        wait = Math.min(wait, GRACE.toNanos());
      }
      Map.Entry<Connection, Message> answer = inbox.poll(wait, TimeUnit.NANOSECONDS);
      if (answer == null) {
        break;
      }
      if (answer.getValue().kind == Kind.GONE) {
        round.gone = Optional.of(answer.getKey());
      }
      round.answers.merge(answer.getKey(), answer.getValue(), Round::moreTelling);
    }
    return round;
  }

  /**
   * A rank's first exception is the cause of any that its clean-up throws, and of a deadlock there.
   */
  private static Message moreTelling(Message earlier, Message later) {
    if (later.kind == Kind.GONE) {
      return isFailure(earlier) || isSkip(earlier) ? earlier : later;
    }
    return later.kind == Kind.THREW && !isSkip(earlier) ? earlier : later;
  }

  static boolean isSkip(Message answer) {
    return answer.kind == Kind.SKIPPED
        || (answer.kind == Kind.THREW && answer.thrown() instanceof TestAbortedException);
  }

  static boolean isFailure(Message answer) {
    return answer.kind == Kind.FAILED || (answer.kind == Kind.THREW && !isSkip(answer));
  }

  private boolean hasTrouble() {
    return answers.values().stream().anyMatch(answer -> isFailure(answer) || isSkip(answer));
  }

  boolean isComplete() {
    return answers.size() == ranks && answers.keySet().stream().allMatch(this::hasFinished);
  }

  boolean hasFinished(Connection rank) {
    Message answer = answers.get(rank);
    return answer != null && answer.kind != Kind.THREW;
  }

  boolean isUnanimous(Kind kind) {
    return isComplete() && answers.values().stream().allMatch(answer -> answer.kind == kind);
  }

  /** The first rank whose process has ended. */
  Optional<Connection> gone() {
    return gone;
  }

  Map<Connection, Message> answers() {
    return answers;
  }
}
