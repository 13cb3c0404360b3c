package cartwheel.files;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cartwheel.files.Way.Place;
import cartwheel.testing.Checks;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Tag;

/** Random views, memory types, file sizes and calls, against lists of byte offsets. */
@Tag("matrix")
class FileViewPropertyTest {
  private static final int RANKS = 3;
  private static final int CASES = 280;

  @MpiTest(ranks = RANKS)
  void readsMatchTheModel() throws Exception {
    try (Scratch scratch = new Scratch();
        Checks checks = new Checks();
        File file = scratch.open(new byte[0], MPI.MODE_RDONLY)) {
      for (int seed = 0; seed < CASES; seed++) {
        Case test = new Case(seed, Way.READS.get(seed % Way.READS.size()));
        int rank = scratch.rank;
        byte[] expected = test.memory(rank);
        int present = 0;
        for (;
            present < test.bytes && test.fileOffset(rank, present) < test.file.length;
            present++) {
          expected[test.inMemory.offset(present)] = test.file[test.fileOffset(rank, present)];
        }
        scratch.fill(test.file);
        byte[] actual = test.memory(rank);
        int count = test.run(file, rank, actual).getCount(MPI.BYTE);
        int expectedCount = present;
        checks.run(
            test,
            () -> {
              assertEquals(expectedCount, count);
              assertArrayEquals(expected, actual);
            });
      }
    }
  }

  @MpiTest(ranks = RANKS)
  void writesMatchTheModel() throws Exception {
    try (Scratch scratch = new Scratch();
        Checks checks = new Checks();
        File file = scratch.open(new byte[0])) {
      for (int seed = 0; seed < CASES; seed++) {
        Case test = new Case(seed, Way.WRITES.get(seed % Way.WRITES.size()));
        byte[] model = test.file.clone();
        // MPI leaves undefined the gaps past the old end of the file.
        BitSet defined = new BitSet();
        defined.set(0, model.length);
        for (int rank = 0; rank < RANKS; rank++) {
          byte[] memory = test.memory(rank);
          for (int i = 0; i < test.bytes; i++) {
            int at = test.fileOffset(rank, i);
            model = at < model.length ? model : Arrays.copyOf(model, at + 1);
            defined.set(at);
            model[at] = memory[test.inMemory.offset(i)];
          }
        }
        scratch.fill(test.file);
        int count = test.run(file, scratch.rank, test.memory(scratch.rank)).getCount(MPI.BYTE);
        byte[] expected = model;
        byte[] actual = scratch.contents();
        checks.run(
            test,
            () -> {
              assertEquals(test.bytes, count);
              assertEquals(expected.length, actual.length);
              defined.stream().forEach(at -> assertEquals(expected[at], actual[at], "byte " + at));
            });
      }
    }
  }

  /** The same on every rank. */
  private static final class Case {
    final int seed;
    final Way way;
    final Pattern inFile;
    final Pattern inMemory;
    final int count;
    final int bytes;
    final int disp;
    final int first;
    final boolean interleaved;
    final byte[] file;

    Case(int seed, Way way) {
      Random random = new Random(31L * seed * seed + 7);
      this.seed = seed;
      this.way = way;
      // The shared pointer needs the same view on all ranks.
      interleaved = way.place != Place.SHARED && random.nextBoolean();
      inFile = new Pattern(random, interleaved ? RANKS : 1);
      inMemory = new Pattern(random, 1);
      count = random.nextInt(5);
      bytes = count * inMemory.offsets.length;
      disp = random.nextInt(9);
      first = random.nextInt(12);
      file = new byte[random.nextInt(fileOffset(RANKS - 1, bytes) + 20)];
      random.nextBytes(file);
    }

    int fileOffset(int rank, int index) {
      return disp(rank) + inFile.offset(first + index + (interleaved ? 0 : rank * bytes));
    }

    byte[] memory(int rank) {
      byte[] memory = new byte[count * inMemory.extent + 4];
      new Random(seed + 1000L * rank).nextBytes(memory);
      return memory;
    }

    Status run(File opened, int rank, byte[] memory) throws MPIException {
      try (Datatype filetype = inFile.type()) {
        opened.setView(disp(rank), MPI.BYTE, filetype, "native");
      }
      ByteBuffer direct = MPI.newByteBuffer(memory.length).put(memory);
      Object buffer = seed % 5 < 2 ? direct : memory;
      try (Datatype type = inMemory.type()) {
        Status status =
            way.inRankOrder(opened, first, interleaved ? 0 : bytes, buffer, count, type);
        if (buffer == direct) {
          direct.clear().get(memory);
        }
        return status;
      }
    }

    private int disp(int rank) {
      return disp + (interleaved ? rank * inFile.extent / RANKS : 0);
    }

    @Override
    public String toString() {
      return "seed " + seed + ", " + way + ", view " + inFile + ", " + file.length + " bytes";
    }
  }

  /** Blocks of bytes, repeated by a vector, in an extent that leaves room for other ranks. */
  private static final class Pattern {
    final int[] lengths;
    final int[] starts;
    final int times;
    final int stride;
    final int extent;
    final int[] offsets;

    Pattern(Random random, int sharers) {
      lengths = new int[1 + random.nextInt(3)];
      starts = new int[lengths.length];
      int end = 0;
      for (int i = 0; i < lengths.length; i++) {
        lengths[i] = 1 + random.nextInt(6);
        starts[i] = end + random.nextInt(3);
        end = starts[i] + lengths[i];
      }
      times = 1 + random.nextInt(3);
      stride = end + random.nextInt(2);
      extent = sharers * times * stride;
      offsets =
          IntStream.range(0, times * lengths.length)
              .flatMap(
                  block -> {
                    int i = block % lengths.length;
                    int start = block / lengths.length * stride + starts[i];
                    return IntStream.range(start, start + lengths[i]);
                  })
              .toArray();
    }

    int offset(int index) {
      return index / offsets.length * extent + offsets[index % offsets.length];
    }

    Datatype type() throws MPIException {
      try (Datatype blocks = Datatype.createHIndexed(lengths, starts, MPI.BYTE);
          Datatype repeated = Datatype.createHVector(times, 1, stride, blocks)) {
        Datatype type = Datatype.createResized(repeated, 0, extent);
        type.commit();
        return type;
      }
    }

    @Override
    public String toString() {
      return Arrays.toString(offsets) + " every " + extent;
    }
  }
}
