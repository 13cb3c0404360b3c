package cartwheel.watch;

import java.util.List;

/** A small program, and what its job must print. */
final class Script {
  interface Body {
    void run(int rank) throws Exception;
  }

  final int ranks;
  final Body body;

  /** Parts of the output, in which {@code *} stands for anything within a line. */
  final List<String> expected;

  Script(int ranks, Body body, String... expected) {
    this.ranks = ranks;
    this.body = body;
    this.expected = List.of(expected);
  }
}
