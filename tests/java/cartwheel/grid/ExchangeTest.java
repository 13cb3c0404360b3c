package cartwheel.grid;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.FutureTask;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;

class ExchangeTest {
  /** Exchanges one to five fields of mixed types. Each rank picks its own storage and form. */
  private static void exchangeRandomFields(Halo halo, Random shared) throws MPIException {
    Random own = new Random(shared.nextInt() + 977L * halo.grid().rank());
    for (int count : new int[] {1, 2 + shared.nextInt(4), 1}) {
      Pattern[] patterns = new Pattern[count];
      Field[] fields = new Field[count];
      for (int i = 0; i < count; i++) {
        patterns[i] = new Pattern(halo, shared.nextInt(100_000));
        fields[i] = patterns[i].fill(Field.random(own, Trials.type(shared), halo.length()));
      }
      Object[] data = Arrays.stream(fields).map(field -> field.data).toArray();
      if (own.nextBoolean()) {
        exchange(halo, data);
      } else {
        begin(halo, data);
        halo.exchangeEnd();
      }
      for (int i = 0; i < count; i++) {
        patterns[i].assertExchanged(fields[i]);
      }
    }
  }

  private static void exchange(Halo halo, Object[] data) throws MPIException {
    if (data.length == 1) {
      halo.exchange(data[0]);
    } else if (data.length == 2) {
      halo.exchange(data[0], data[1]);
    } else if (data.length == 3) {
      halo.exchange(data[0], data[1], data[2]);
    } else {
      halo.exchange(data);
    }
  }

  private static void begin(Halo halo, Object[] data) throws MPIException {
    if (data.length == 1) {
      halo.exchangeBegin(data[0]);
    } else if (data.length == 2) {
      halo.exchangeBegin(data[0], data[1]);
    } else if (data.length == 3) {
      halo.exchangeBegin(data[0], data[1], data[2]);
    } else {
      halo.exchangeBegin(data);
    }
  }

  @MpiTest(ranks = 6, timeoutSeconds = 180)
  void ghostsGetTheirOwnersValues() throws Exception {
    Trials.onEveryRankCount(25, ExchangeTest::exchangeRandomFields);
  }

  @MpiTest(ranks = 8)
  void cornersCrossThreeAxesOfTwoRanks() throws MPIException {
    Random random = new Random(8);
    for (int wraps : new int[] {0, 5, 7}) {
      Grid.Builder builder = Grid.builder(5, 6, 7).processes(2, 2, 2);
      builder.periodic(wraps % 2 == 1, wraps / 2 % 2 == 1, wraps / 4 == 1);
      try (Grid grid = builder.build(MPI.COMM_WORLD)) {
        exchangeRandomFields(grid.halo(new int[] {2, 1, 3}, Stencil.BOX), random);
      }
    }
  }

  /** Large faces across the first axis travel as whole planes, with other ghosts on their rims. */
  @MpiTest(ranks = 4)
  void largeFacesLeaveTheGhostsAroundThemAlone() throws MPIException {
    Random random = new Random(9);
    int[][] shapes = {{8, 1031}, {8, 75, 41}};
    for (int trial = 0; trial < 16; trial++) {
      int[] shape = shapes[trial % 2];
      boolean[] periodic = {trial / 2 % 2 == 0, random.nextBoolean(), random.nextBoolean()};
      int[] processes = trial < 8 ? new int[] {2, 2, 1} : new int[] {4, 1, 1};
      int[] widths = {1 + random.nextInt(2), 1, random.nextInt(2)};
      try (Grid grid =
          Grid.builder(shape)
              .periodic(Arrays.copyOf(periodic, shape.length))
              .processes(Arrays.copyOf(processes, shape.length))
              .build(MPI.COMM_WORLD)) {
        Stencil stencil = trial / 4 % 2 == 0 ? Stencil.STAR : Stencil.BOX;
        Halo halo = grid.halo(Arrays.copyOf(widths, shape.length), stencil, 1 + trial % 3 / 2);
        exchangeRandomFields(halo, random);
        if (trial % 5 == 0) {
          AccumulateTest.accumulateRandomFields(halo, random);
        }
      }
    }
  }

  @MpiTest(ranks = 4)
  void manyAxes() throws MPIException {
    boolean[] periodic = {true, false, true, true, false, true, true};
    try (Grid grid = Grid.builder(2, 3, 1, 2, 2, 1, 3).periodic(periodic).build(MPI.COMM_WORLD)) {
      exchangeRandomFields(grid.halo(1, Stencil.BOX), new Random(10));
    }
  }

  @MpiTest(ranks = 6, timeoutSeconds = 180)
  void theFieldIsFreeBetweenBeginAndEnd() throws Exception {
    Trials.onEveryRankCount(
        5,
        (halo, random) -> {
          Pattern sent = new Pattern(halo, 1);
          Pattern later = new Pattern(halo, 2);
          Field field = sent.fill(Field.random(random, Trials.type(random), halo.length()));
          halo.exchangeBegin(field.data);
          sent.assertUnchanged(field);
          later.fill(field);
          halo.exchangeEnd();
          sent.assertExchangedOver(later, field);
        });
  }

  @MpiTest(ranks = 4)
  void severalGridsAndTheProgramsOwnMessagesDoNotMix() throws MPIException {
    try (Grid plane = Grid.builder(9, 8).periodic(true, true).build(MPI.COMM_WORLD);
        Grid line = Grid.builder(30).periodic(true).build(MPI.COMM_WORLD)) {
      Halo[] halos = {
        plane.halo(1, Stencil.BOX), plane.halo(2, Stencil.STAR), line.halo(3, Stencil.STAR)
      };
      Field[] fields = new Field[halos.length];
      for (int turn = 0; turn < halos.length; turn++) {
        int i = (turn + plane.rank()) % halos.length;
        fields[i] = new Pattern(halos[i], i).doubles();
        halos[i].exchangeBegin(fields[i].data);
      }
      MPI.COMM_WORLD.barrier();
      assertNull(MPI.COMM_WORLD.iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG));
      assertNull(plane.comm().iProbe(MPI.ANY_SOURCE, MPI.ANY_TAG));
      MPI.COMM_WORLD.barrier();
      int[] token = {plane.rank()};
      plane
          .comm()
          .sendRecvReplace(token, 1, MPI.INT, plane.rank() ^ 1, 0, MPI.ANY_SOURCE, MPI.ANY_TAG);
      assertEquals(plane.rank() ^ 1, token[0]);
      for (int i = 0; i < halos.length; i++) {
        halos[i].exchangeEnd();
        new Pattern(halos[i], i).assertExchanged(fields[i]);
      }
    }
  }

  @MpiTest(ranks = 2, threads = MpiTest.Threads.MULTIPLE)
  void threadsExchangeOnHalosOfTheirOwn() throws Exception {
    try (Grid grid =
        Grid.builder(4, 600).periodic(true, true).processes(2, 1).build(MPI.COMM_WORLD)) {
      Halo first = grid.halo(1, Stencil.BOX);
      Halo second = grid.halo(2, Stencil.STAR);
      FutureTask<Boolean> other = new FutureTask<>(() -> exchangeOften(second));
      new Thread(other).start();
      exchangeOften(first);
      other.get();
    }
  }

  private static boolean exchangeOften(Halo halo) throws MPIException {
    for (int step = 0; step < 20; step++) {
      Pattern pattern = new Pattern(halo, step);
      Field field = pattern.doubles();
      halo.exchange(field.data);
      pattern.assertExchanged(field);
    }
    return true;
  }

  @MpiTest(ranks = 2)
  void aBuffersOrderPositionAndLimitDoNotMatter() throws MPIException {
    try (Grid grid = Grid.builder(4).periodic(true).build(MPI.COMM_WORLD)) {
      DoubleBuffer bigEndian = ByteBuffer.allocateDirect(32).asDoubleBuffer();
      bigEndian.put(1, grid.start(0)).put(2, grid.start(0) + 1).position(1).limit(2);
      grid.halo(1, Stencil.STAR).exchange(bigEndian);
      assertEquals("1 2", bigEndian.position() + " " + bigEndian.limit());
      assertEquals((grid.start(0) + 3) % 4, bigEndian.clear().get(0));
      assertEquals(grid.end(0) % 4, bigEndian.get(3));
    }
  }

  @MpiTest(ranks = 2)
  void entriesPastTheLastAxisAreIgnored() throws MPIException {
    int rank = MPI.COMM_WORLD.getRank();
    try (Grid grid =
        Grid.builder(4).periodic(true, rank == 0).processes(2, 9).build(MPI.COMM_WORLD)) {
      int[] field = {0, rank, rank, 0};
      grid.halo(new int[] {1, 5 + rank}, Stencil.STAR).exchange(field);
      assertEquals(1 - rank, field[0]);
    }
  }

  @MpiTest(ranks = 2)
  void exchangesAllocateNothing() throws MPIException {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    long thread = Thread.currentThread().getId();
    try (Grid grid =
        Grid.builder(4, 600).periodic(true, true).processes(2, 1).build(MPI.COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.BOX);
      double[][] arrays = new double[4][halo.length()];
      DoubleBuffer direct = MPI.newDoubleBuffer(halo.length());
      long least = Long.MAX_VALUE;
      for (int batch = 0; batch < 4; batch++) {
        long before = threads.getThreadAllocatedBytes(thread);
        long overhead = threads.getThreadAllocatedBytes(thread) - before;
        for (int step = 0; step < 20; step++) {
          halo.exchange(arrays[step % 2]);
          halo.exchange(direct);
          halo.exchange(arrays[0], direct, arrays[1]);
          halo.exchange((Object[]) arrays);
          halo.exchangeBegin(arrays[step % 2], direct);
          halo.exchangeEnd();
          halo.accumulate(arrays[step % 2], MPI.SUM);
        }
        least = Math.min(least, threads.getThreadAllocatedBytes(thread) - before - 2 * overhead);
      }
      assertEquals(0, least);
    }
  }
}
