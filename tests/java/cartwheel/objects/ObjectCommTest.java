package cartwheel.objects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import mpi.objects.Codec;
import mpi.objects.ObjectComm;
import mpi.objects.Received;

class ObjectCommTest {
  @MpiTest(ranks = 6)
  void collectivesWorkForEverySizeRadixAndRoot() throws MPIException {
    for (int size = 1; size <= 6; size++) {
      try (Intracomm part = MPI.COMM_WORLD.split(MPI.COMM_WORLD.getRank() < size ? 0 : 1, 0)) {
        for (int radix : new int[] {2, 3, 4, Integer.MAX_VALUE}) {
          try (ObjectComm objects = ObjectComm.create(part, radix)) {
            assertEquals(radix, objects.getRadix());
            checkCollectives(objects);
          }
        }
      }
    }
  }

  @MpiTest(ranks = 6)
  void groupingIsTheSameForEveryRoot() throws MPIException {
    BinaryOperator<String> bracket = (a, b) -> "(" + a + b + ")";
    for (int radix = 2; radix <= 3; radix++) {
      String expected = radix == 2 ? "(((01)(23))(45))" : "(((01)2)((34)5))";
      try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD, radix)) {
        String own = String.valueOf(objects.getRank());
        assertEquals(expected, objects.allReduce(own, bracket));
        for (int root = 0; root < 6; root++) {
          String result = objects.reduce(own, bracket, root);
          assertEquals(objects.getRank() == root ? expected : null, result);
        }
      }
    }
  }

  @MpiTest(ranks = 4)
  void resultsAreCopiesAndArgumentsStayAsTheyWere() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD, 2)) {
      int rank = objects.getRank();
      List<Integer> own = new ArrayList<>(List.of(rank));
      BinaryOperator<List<Integer>> append =
          (a, b) -> {
            a.addAll(b);
            return a;
          };
      assertEquals(List.of(0, 1, 2, 3), objects.allReduce(own, append));
      assertEquals(List.of(0, 1, 2, 3).subList(0, rank + 1), objects.scan(own, append));
      assertEquals(List.of(rank), own);
      assertNotSame(own, objects.bcast(own, 1));
      assertNotSame(own, objects.allGather(own).get(rank));
    }
  }

  @MpiTest(ranks = 4)
  void nullIsAValue() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      List<String> values = Arrays.asList(null, null, "two", null);
      String own = values.get(objects.getRank());
      assertNull(objects.bcast(own, 0));
      assertEquals(values, objects.allGather(own));
      assertEquals(own, objects.scatter(values, 3));
      assertEquals("two", objects.allReduce(own, (a, b) -> a == null ? b : a));
    }
  }

  @MpiTest(ranks = 4)
  void valuesOfSeveralMebibytesArriveWhole() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD, 2)) {
      int rank = objects.getRank();
      // Some are one slice, one is two, and one is too small to leave its stream.
      List<long[]> values = List.of(noise(300_000), noise(300_001), noise(700_000), noise(1));
      long[] own = values.get(rank);
      assertArrayEquals(values.toArray(), objects.allGather(own).toArray());
      assertArrayEquals(values.get(2), objects.bcast(own, 2));
      assertArrayEquals(new Object[] {own, own, own, own}, objects.allToAll(values).toArray());
      assertArrayEquals(
          values.get(Math.min(rank, 2)), objects.scan(own, (a, b) -> a.length > b.length ? a : b));
      assertArrayEquals(own, objects.<long[]>scatter(values, 1));
      assertArrayEquals(
          rank == 3 ? values.toArray() : new Object[0], objects.gather(own, 3).toArray());
      assertArrayEquals(
          values.get(2), objects.allReduce(own, (a, b) -> a.length > b.length ? a : b));
      assertArrayEquals(
          values.get((rank + 3) % 4), objects.sendRecv(own, (rank + 1) % 4, 0, (rank + 3) % 4, 0));
    }
  }

  @MpiTest(ranks = 2)
  void messagesMatchByTagAndMeetNoOthers() throws MPIException {
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int[] plain = {7};
      if (objects.getRank() == 0) {
        MPI.COMM_WORLD.send(plain, 1, MPI.INT, 1, 0);
        assertEquals("broadcast", objects.bcast("broadcast", 0));
        objects.send(Map.of("a", 1), 1, 5);
        objects.send("second", 1, 6);
      } else {
        assertEquals("second", objects.recv(0, 6));
        Received<Map<String, Integer>> first = objects.recvStatus(MPI.ANY_SOURCE, MPI.ANY_TAG);
        assertEquals(Map.of("a", 1), first.value());
        assertEquals(List.of(0, 5), List.of(first.source(), first.tag()));
        assertEquals("Received[source=0, tag=5, value={a=1}]", first.toString());
        assertEquals("broadcast", objects.bcast(null, 0));
        plain[0] = 0;
        MPI.COMM_WORLD.recv(plain, 1, MPI.INT, 0, 0);
        assertEquals(7, plain[0]);
      }
      objects.send("nowhere", MPI.PROC_NULL, 0);
      assertNull(objects.recv(MPI.PROC_NULL, 0));
      assertNull(objects.sendRecv("nowhere", MPI.PROC_NULL, 0, MPI.PROC_NULL, 0));
    }
  }

  @MpiTest(ranks = 2, threads = MpiTest.Threads.MULTIPLE)
  void threadsThatShareATagEachGetWholeMessages() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(4);
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD)) {
      int other = 1 - objects.getRank();
      List<Callable<Integer>> exchanges = new ArrayList<>();
      for (int length = 0; length < 40; length++) {
        String text = "x".repeat(length);
        exchanges.add(() -> objects.sendRecv(text, other, 0, other, 0).length());
      }
      List<Integer> lengths = new ArrayList<>();
      for (Future<Integer> length : pool.invokeAll(exchanges)) {
        lengths.add(length.get());
      }
      Collections.sort(lengths);
      assertEquals(IntStream.range(0, 40).boxed().collect(toList()), lengths);
    } finally {
      pool.shutdown();
    }
  }

  @MpiTest(ranks = 4)
  void anotherCodecCarriesWhatSerializationCannot() throws MPIException {
    Codec text =
        new Codec() {
          @Override
          public void encode(Object value, OutputStream out) throws IOException {
            out.write(((Word) value).text.getBytes(UTF_8));
          }

          @Override
          public Object decode(InputStream in) throws IOException {
            return new Word(new String(in.readAllBytes(), UTF_8));
          }
        };
    try (ObjectComm objects = ObjectComm.create(MPI.COMM_WORLD, text)) {
      Word own = new Word(List.of("", "α", "", "β").get(objects.getRank()));
      assertEquals("αβ", objects.allReduce(own, (a, b) -> new Word(a.text + b.text)).text);
    }
  }

  private static void checkCollectives(ObjectComm objects) throws MPIException {
    int rank = objects.getRank();
    List<String> names =
        IntStream.range(0, objects.getSize()).mapToObj(i -> "r".repeat(i) + i).collect(toList());
    String own = names.get(rank);
    String joined = String.join("", names);
    assertEquals(names, objects.allGather(own));
    assertEquals(joined, objects.allReduce(own, String::concat));
    assertEquals(String.join("", names.subList(0, rank + 1)), objects.scan(own, String::concat));
    assertEquals(
        rank == 0 ? null : String.join("", names.subList(0, rank)),
        objects.exScan(own, String::concat));
    assertEquals(
        names.stream().map(from -> from + ">" + own).collect(toList()),
        objects.allToAll(names.stream().map(to -> own + ">" + to).collect(toList())));
    for (int root = 0; root < names.size(); root++) {
      assertEquals(names.get(root), objects.bcast(own, root));
      assertEquals(own, objects.scatter(rank == root ? names : null, root));
      assertEquals(rank == root ? names : List.of(), objects.gather(own, root));
      assertEquals(rank == root ? joined : null, objects.reduce(own, String::concat, root));
    }
  }

  private static long[] noise(int length) {
    return new SplittableRandom(length).longs(length).toArray();
  }

  private static final class Word {
    final String text;

    Word(String text) {
      this.text = text;
    }
  }
}
