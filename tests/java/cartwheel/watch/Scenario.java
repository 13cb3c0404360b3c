package cartwheel.watch;

import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import cartwheel.testing.Launch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import mpi.MPI;
import org.junit.jupiter.api.DynamicTest;

/** A named {@link Script}. */
interface Scenario {
  /** These jobs mostly wait, so several run at once. */
  int AT_ONCE = 4;

  Script script();

  /** The whole program. Words in the name choose how it starts and ends. */
  default void run() throws Exception {
    MPI.InitThread(null, toString().contains("THREAD") ? MPI.THREAD_MULTIPLE : MPI.THREAD_SINGLE);
    script().body.run(MPI.COMM_WORLD.getRank());
    if (!toString().contains("WITHOUT_FINALIZE")) {
      MPI.Finalize();
    }
  }

  /** A test for each, which checks the output and then the rest of the result. */
  static <S extends Enum<S> & Scenario> List<DynamicTest> tests(
      S[] all, Consumer<Launch.Result> rest) {
    List<Launch.Running> started = new ArrayList<>();
    return IntStream.range(0, all.length)
        .mapToObj(
            at ->
                dynamicTest(
                    all[at].name(),
                    () -> {
                      while (started.size() < Math.min(all.length, at + AT_ONCE)) {
                        S next = all[started.size()];
                        String check =
                            "-Dcartwheel.check.collectives=" + next.name().contains("CHECKED");
                        started.add(
                            Launch.java(next.getDeclaringClass(), next.name())
                                .jvmArgs(check)
                                .timeoutSeconds(45)
                                .ranks(next.script().ranks)
                                .start());
                      }
                      try (Launch.Running job = started.get(at)) {
                        Launch.Result result = job.finish();
                        all[at].script().expected.forEach(result::assertPrintedLike);
                        rest.accept(result);
                      }
                    }))
        .collect(toList());
  }
}
