package cartwheel.core.buffers;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;
import static mpi.MPI.INFO_NULL;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Prequest;
import mpi.Request;
import mpi.UserFunction;
import mpi.Win;
import mpi.grid.Grid;
import mpi.grid.Halo;
import mpi.grid.Stencil;
import mpi.junit.MpiTest;
import mpi.mesh.IndexMap;
import mpi.mesh.Rows;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Buffers in the byte order that this machine does not use, which is Java's default on most. */
@Tag("matrix")
class ByteOrderTest {
  private static final ByteOrder OTHER =
      ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN)
          ? ByteOrder.LITTLE_ENDIAN
          : ByteOrder.BIG_ENDIAN;

  private static ByteBuffer bytes(double... values) {
    ByteBuffer bytes = ByteBuffer.allocateDirect(8 * values.length).order(OTHER);
    bytes.asDoubleBuffer().put(values);
    return bytes;
  }

  private static DoubleBuffer view(double... values) {
    return bytes(values).asDoubleBuffer();
  }

  private static DoubleBuffer plain(double... values) {
    return MPI.newDoubleBuffer(values.length).put(values);
  }

  private static void assertHolds(DoubleBuffer buffer, double... values) {
    assertArrayEquals(
        values, IntStream.range(0, buffer.capacity()).mapToDouble(buffer::get).toArray());
  }

  private static void copy(Object from, int count, Datatype type, Object to, int room, Datatype as)
      throws MPIException {
    COMM_SELF.sendRecv(from, count, type, 0, 0, to, room, as, 0, 0);
  }

  @MpiTest(ranks = 2)
  void aViewSendsAndReceivesItsValues() throws MPIException {
    int other = 1 - COMM_WORLD.getRank();
    for (int count : new int[] {1, 3, 20_000}) {
      double[] values = IntStream.range(0, count).mapToDouble(i -> i + 2.5).toArray();
      double[] array = new double[count];
      DoubleBuffer view = view(array);
      Request receive = COMM_WORLD.iRecv(view, count, DOUBLE, other, 0);
      COMM_WORLD.send(values, count, DOUBLE, other, 0);
      receive.waitFor();
      assertHolds(view, values);
      copy(view.asReadOnlyBuffer(), count, DOUBLE, array, count, DOUBLE);
      assertArrayEquals(values, array);
    }
    DoubleBuffer changing = view(0);
    try (Prequest send = COMM_WORLD.sendInit(changing, 1, DOUBLE, other, 0)) {
      for (double value : new double[] {1.5, 2.5}) {
        double[] received = {0};
        changing.put(0, value);
        send.start();
        COMM_WORLD.recv(received, 1, DOUBLE, other, 0);
        send.waitFor();
        assertEquals(value, received[0]);
      }
    }
  }

  @MpiTest(ranks = 1)
  void gapsAndTheRestOfAViewStay(@TempDir Path folder) throws MPIException {
    DoubleBuffer view = view(7, 7, 7, 7, 7);
    try (Datatype spaced = Datatype.createResized(DOUBLE, 0, 16);
        File file = new File(COMM_SELF, folder + "/data", MPI.MODE_CREATE | MPI.MODE_RDWR)) {
      spaced.commit();
      copy(new double[] {1, 2}, 2, DOUBLE, view, 3, spaced);
      assertHolds(view, 1, 7, 2, 7, 7);
      byte[] packed = new byte[24];
      COMM_SELF.pack(view, 3, spaced, packed, 0);
      assertHolds(ByteBuffer.wrap(packed).order(ByteOrder.nativeOrder()).asDoubleBuffer(), 1, 2, 7);
      COMM_SELF.unpack(packed, 0, view, 3, DOUBLE);
      for (String datarep : List.of("native", "external32")) {
        file.setView(0, DOUBLE, DOUBLE, datarep);
        file.writeAt(0, view, 2, DOUBLE);
        double[] array = new double[2];
        file.readAt(0, array, 2, DOUBLE);
        assertArrayEquals(new double[] {1, 2}, array);
        DoubleBuffer back = view(9, 9, 9);
        file.readAt(0, back, 3, DOUBLE);
        assertHolds(back, 1, 2, 9);
      }
    }
  }

  @MpiTest(ranks = 1)
  void theSameOrderAtBothEndsWorksAlsoIfOneSaysByte() throws MPIException {
    for (Datatype sent : List.of(DOUBLE, BYTE)) {
      for (Datatype received : List.of(DOUBLE, BYTE)) {
        int count = sent == BYTE ? 16 : 2;
        int room = received == BYTE ? 16 : 2;
        DoubleBuffer view = view(0, 0);
        copy(view(1.5, 2.5), count, sent, view, room, received);
        assertHolds(view, 1.5, 2.5);
        ByteBuffer bytes = bytes(0, 0);
        copy(bytes(1.5, 2.5), count, sent, bytes, room, received);
        assertHolds(bytes.asDoubleBuffer(), 1.5, 2.5);
      }
    }
  }

  @MpiTest(ranks = 2)
  void aByteBufferMayHoldNativeValuesWhateverItsOrder() throws MPIException {
    ByteBuffer bytes = bytes(0);
    copy(new double[] {2.5}, 1, DOUBLE, bytes, 1, DOUBLE);
    assertEquals(2.5, bytes.order(ByteOrder.nativeOrder()).getDouble(0));
    COMM_WORLD.allReduce(bytes.slice(), 1, DOUBLE, MPI.SUM);
    COMM_WORLD.allReduce(bytes.duplicate().slice(), 1, DOUBLE, MPI.SUM);
    assertEquals(10, bytes.getDouble(0));
  }

  @MpiTest(ranks = 2)
  void reductionsCombineValues() throws MPIException {
    double own = 1.5 + COMM_WORLD.getRank();
    UserFunction sum =
        new UserFunction() {
          @Override
          public void call(Object in, Object inOut, int count, Datatype datatype) {
            Arrays.setAll((double[]) inOut, i -> ((double[]) in)[i] + ((double[]) inOut)[i]);
          }
        };
    try (Op user = new Op(sum, true)) {
      for (Op op : List.of(MPI.SUM, user)) {
        for (ByteBuffer bytes : List.of(bytes(0), ByteBuffer.allocate(8).order(OTHER))) {
          COMM_WORLD.allReduce(bytes.putDouble(0, own), 1, DOUBLE, op);
          assertEquals(4, bytes.getDouble(0));
          DoubleBuffer view = view(0);
          COMM_WORLD.iAllReduce(bytes, view, 1, DOUBLE, op).waitFor();
          assertHolds(view, 8);
        }
      }
    }
    ByteBuffer pairs = bytes(own, 0, -own, 0).putInt(8, (int) own).putInt(24, (int) own);
    COMM_WORLD.allReduce(pairs.putInt(12, 77), 2, MPI.DOUBLE_INT, MPI.MAXLOC);
    assertEquals(bytes(2.5, 0, -1.5, 0).putInt(8, 2).putInt(12, 77).putInt(24, 1), pairs);
  }

  @MpiTest(ranks = 2)
  void theOriginConvertsToTheOrderOfAWindow() throws MPIException {
    int other = 1 - COMM_WORLD.getRank();
    for (DoubleBuffer memory : List.of(plain(0, 0), view(0, 0))) {
      try (Win win = new Win(memory, 2, 1, INFO_NULL, COMM_WORLD)) {
        win.fence(0);
        win.put(view(1.5), 1, DOUBLE, other, 0, 1, DOUBLE);
        win.put(plain(2.5), 1, DOUBLE, other, 1, 1, DOUBLE);
        win.fence(0);
        assertHolds(memory, 1.5, 2.5);
        DoubleBuffer view = view(0, 0);
        double[] array = new double[2];
        win.get(view, 2, DOUBLE, other, 0, 2, DOUBLE);
        win.rGet(array, 2, DOUBLE, other, 0, 2, DOUBLE);
        win.fence(0);
        assertHolds(view, 1.5, 2.5);
        assertArrayEquals(new double[] {1.5, 2.5}, array);
      }
    }
    try (Win win = new Win(16, 8, INFO_NULL, COMM_WORLD, null, Win.FLAVOR_PRIVATE)) {
      DoubleBuffer old = view(0);
      LongBuffer five = bytes(0).asLongBuffer().put(0, 5);
      LongBuffer zero = MPI.newLongBuffer(1);
      LongBuffer held = MPI.newLongBuffer(1);
      win.fence(0);
      win.accumulate(bytes(1.5), 1, DOUBLE, other, 0, 1, DOUBLE, MPI.SUM);
      win.fetchAndOp(view(1), old, DOUBLE, other, 0, MPI.SUM);
      assertError(
          MPI.ERR_BUFFER,
          "Win.compareAndSwap",
          () -> win.compareAndSwap(five, zero, held, MPI.LONG, other, 1),
          "under a lock");
      win.fence(MPI.MODE_NOSUCCEED);
      win.lockAll(0);
      win.compareAndSwap(five, zero, held, MPI.LONG, other, 1);
      win.unlockAll();
      COMM_WORLD.barrier();
      assertHolds(old, 1.5);
      assertEquals(2.5, win.getBuffer().getDouble(0));
      assertEquals(5, win.getBuffer().getLong(8));
    }
  }

  @MpiTest(ranks = 2)
  void halosTakeViews(@TempDir Path folder) throws MPIException {
    try (Grid grid = Grid.builder(4).periodic(true).build(COMM_WORLD)) {
      Halo halo = grid.halo(1, Stencil.STAR);
      DoubleBuffer field = grid.rank() == 0 ? view(0.5, 1, 2, 0.25) : plain(0.5, 1, 2, 0.25);
      halo.accumulate(field, MPI.SUM);
      assertHolds(field, 0.5, 1.25, 2.5, 0.25);
      DoubleBuffer whole = view(0, 0, 0, 0);
      halo.gather(field, whole, 1);
      if (grid.rank() == 1) {
        assertHolds(whole, 1.25, 2.5, 1.25, 2.5);
      }
    }
    try (Grid grid = Grid.builder(2).build(COMM_SELF)) {
      Halo halo = grid.halo(0, Stencil.STAR);
      halo.write(view(1.5, 2.5), folder.resolve("u.npy"));
      for (DoubleBuffer field : List.of(view(0, 0), plain(0, 0))) {
        halo.read(field, folder.resolve("u.npy"));
        assertHolds(field, 1.5, 2.5);
      }
    }
  }

  @MpiTest(ranks = 2)
  void indexMapsAndRowsTakeViews() throws MPIException {
    int rank = COMM_WORLD.getRank();
    try (IndexMap map = IndexMap.create(COMM_WORLD, new long[] {rank}, new long[] {0, 1})) {
      DoubleBuffer owned = view(1.5 + rank);
      double[] wanted = new double[2];
      map.gather(owned, wanted, 1);
      assertArrayEquals(new double[] {1.5, 2.5}, wanted);
      map.scatter(wanted, owned, 1, MPI.SUM);
      assertHolds(owned, 3 * (1.5 + rank));
    }
    DoubleBuffer table = view(1, 2);
    Rows.update(view(0.5), new int[] {1}, table, 1, MPI.SUM);
    assertHolds(table, 1, 2.5);
  }
}
