package cartwheel.structs;

import static cartwheel.testing.MpiAssertions.assertError;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.Int2;
import mpi.MPI;
import mpi.MPIException;
import mpi.Struct;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.Test;

class StructTest {
  @Test
  void primitiveFieldsArePackedAndNeedNoMpi() {
    Everything all = new Everything();
    assertEquals(
        List.of(0, 1, 3, 5, 9, 17, 21), List.of(all.b, all.c, all.s, all.i, all.l, all.f, all.d));
    assertEquals(
        List.of(29, 31, 35, 39, 47, 63, 71),
        List.of(all.bs, all.cs, all.ss, all.is, all.ls, all.fs, all.ds));
    assertSame(all, all.setOffset(100));
    assertThrows(IllegalArgumentException.class, () -> all.setOffset(99));
    assertThrows(IllegalArgumentException.class, () -> all.addInt(-1));
    assertThrows(IllegalArgumentException.class, () -> all.addLong(1 << 29));
    assertEquals(100, all.addByte());
  }

  @MpiTest(ranks = 1)
  void theExtentHasTrailingPaddingAndFixesTheLayout() throws MPIException {
    Open layout = new Open();
    assertEquals(
        List.of(0, 1, 9, 17),
        List.of(layout.addByte(), layout.addDouble(), layout.addInt(2), layout.addShort()));
    assertEquals(24, layout.getExtent());
    assertEquals(19, layout.getType().getSize());
    assertSame(layout.getType(), layout.getType());
    assertTrue(layout.toString().endsWith("Open[fields=4, extent=24 bytes]"), layout::toString);
    assertThrows(AssertionError.class, layout::addInt);
    assertThrows(AssertionError.class, () -> layout.setOffset(40));
    assertThrows(AssertionError.class, () -> layout.addData(MPI.INT));

    Open nested = new Open();
    nested.addInt();
    assertEquals(0, new Open().addStruct(nested));
    assertThrows(AssertionError.class, nested::addInt);
    assertEquals(0, new Open().getExtent());
  }

  @MpiTest(ranks = 2)
  void everyKindOfFieldCrossesRanks() throws MPIException {
    Everything all = new Everything();
    int bytes = 3 * all.getExtent();
    if (MPI.COMM_WORLD.getRank() == 0) {
      byte[] array = new byte[bytes];
      for (int i = 0; i < 3; i++) {
        all.<Everything.Values>getData(array, i).fill(i);
      }
      assertEquals(Everything.expected(0), all.<Everything.Values>getData(array).read());
      MPI.COMM_WORLD.send(array, 3, all.getType(), 1, 0);
    } else {
      ByteBuffer buffer = MPI.newByteBuffer(bytes).position(7);
      MPI.COMM_WORLD.recv(buffer, 3, all.getType(), 0, 0);
      assertEquals(Everything.expected(0), all.<Everything.Values>getData(buffer).read());
      for (int i = 0; i < 3; i++) {
        assertEquals(Everything.expected(i), all.<Everything.Values>getData(buffer, i).read());
      }
      assertEquals(7, buffer.position());
    }
  }

  @MpiTest(ranks = 2)
  void nestedRecordsAndDatatypesCrossRanksAndGapsDoNot() throws MPIException {
    Nest nest = new Nest();
    assertEquals(List.of(0, 8, 32, 48), List.of(nest.pair, nest.pairs, nest.number, nest.numbers));
    assertEquals(80, nest.getExtent());
    byte[] array = new byte[160];
    Nest.Parts second = nest.getData(array, 1);
    boolean sends = MPI.COMM_WORLD.getRank() == 0;
    if (sends) {
      second.pair().putValue(1);
      second.pair(1).putIndex(2);
      second.number().putReal(3);
      second.number(1).putImag(4);
    } else {
      Arrays.fill(array, (byte) -1);
    }
    MPI.COMM_WORLD.bcast(second.getBuffer(), 1, nest.getType(), 0);
    ByteBuffer raw = ByteBuffer.wrap(array).order(ByteOrder.nativeOrder());
    assertEquals(List.of(1, 2), List.of(raw.getInt(80), raw.getInt(100)));
    assertEquals(List.of(3.0, 4.0), List.of(raw.getDouble(112), raw.getDouble(152)));
    assertEquals(sends ? 0 : -1, raw.getLong(104), "the gap");
    assertEquals(sends ? 0 : -1, raw.getLong(72), "the first record");
  }

  @MpiTest(ranks = 1)
  void recordsUseTheirBuffersOrderAndShareItsStorage() throws MPIException {
    ByteBuffer buffer = ByteBuffer.allocate(16).order(ByteOrder.BIG_ENDIAN);
    Int2.Data second = MPI.int2.getData(buffer, 1);
    second.putValue(0x01020304);
    assertEquals(1, buffer.get(8));
    assertEquals(4, second.getBuffer().get(3));
    assertEquals(8, second.getBuffer().capacity());
    assertSame(buffer, MPI.int2.getData(buffer).getBuffer());
  }

  @MpiTest(ranks = 1)
  void mistakesAreRefused() throws MPIException {
    Open layout = new Open();
    Datatype freed = Datatype.createContiguous(2, MPI.INT);
    freed.free();
    assertError(MPI.ERR_TYPE, "Struct.addData", () -> layout.addData(freed));
    assertError(MPI.ERR_TYPE, "Struct.addData", () -> layout.addData(null));
    assertError(MPI.ERR_TYPE, "Struct.addData", () -> layout.addData(MPI.DATATYPE_NULL));
    assertError(MPI.ERR_TYPE, "Struct.addStruct", () -> layout.addStruct(null));
    assertError(MPI.ERR_COUNT, "Struct.addData", () -> layout.addData(MPI.INT, -1), "-1");
    assertError(MPI.ERR_COUNT, "Struct.addStruct", () -> layout.addStruct(MPI.int2, 1 << 29));
    assertEquals(0, layout.addInt(2));

    assertError(MPI.ERR_BUFFER, "Struct.getData", () -> layout.getData((byte[]) null));
    assertError(MPI.ERR_BUFFER, "Struct.getData", () -> layout.getData((ByteBuffer) null));
    for (int index : new int[] {-1, 3, 1 << 29}) {
      assertError(
          MPI.ERR_BUFFER,
          "Struct.getData",
          () -> layout.getData(new byte[16], index),
          "record " + index);
    }
    Open.Ints cutShort = layout.getData(new byte[12], 1);
    assertThrows(IndexOutOfBoundsException.class, () -> cutShort.intAt(0, 1));
    assertThrows(IllegalStateException.class, () -> layout.new Ints().getBuffer());
  }

  @MpiTest(ranks = 1, jvmArgs = "-ea")
  void assertionsCheckFieldsAndIndices() throws MPIException {
    Open layout = new Open();
    int ints = layout.addInt(2);
    int floats = layout.addFloat(2);
    Open.Ints record = layout.getData(new byte[32], 1);
    assertEquals(0, record.intAt(ints, 1));
    assertThrows(AssertionError.class, () -> record.intAt(ints, 2));
    assertThrows(AssertionError.class, () -> record.intAt(ints, -1));
    assertThrows(AssertionError.class, () -> record.intAt(floats, 0));
    assertThrows(AssertionError.class, () -> record.intAt(ints + 1, 0));
  }

  @MpiTest(ranks = 1, jvmArgs = "-da")
  void withoutAssertionsOnlyTheBufferLimitsAnAccess() throws MPIException {
    Open layout = new Open();
    int ints = layout.addInt();
    Open.Ints record = layout.getData(MPI.newByteBuffer(8).putInt(4, 9));
    assertEquals(9, record.intAt(ints, 1));
    assertThrows(IndexOutOfBoundsException.class, () -> record.intAt(ints, 1 << 30));
  }

  private static final class Open extends Struct {
    @Override
    protected Ints newData() {
      return new Ints();
    }

    final class Ints extends Struct.Data {
      int intAt(int field, int index) {
        return getInt(field, index);
      }
    }
  }

  private static final class Nest extends Struct {
    final int pair = addStruct(MPI.int2);
    final int pairs = addStruct(MPI.int2, 2);
    final int number = setOffset(32).addData(MPI.DOUBLE_COMPLEX);
    final int numbers = addData(MPI.DOUBLE_COMPLEX, 2);

    Nest() throws MPIException {}

    @Override
    protected Parts newData() {
      return new Parts();
    }

    final class Parts extends Struct.Data {
      Int2.Data pair() {
        return getData(MPI.int2, pair);
      }

      Int2.Data pair(int index) {
        return getData(MPI.int2, pairs, index);
      }

      DoubleComplex number() {
        return DoubleComplex.get(getBuffer(MPI.DOUBLE_COMPLEX, number));
      }

      DoubleComplex number(int index) throws MPIException {
        return DoubleComplex.get(getBuffer(MPI.DOUBLE_COMPLEX, numbers, index));
      }
    }
  }

  private static final class Everything extends Struct {
    final int b = addByte();
    final int c = addChar();
    final int s = addShort();
    final int i = addInt();
    final int l = addLong();
    final int f = addFloat();
    final int d = addDouble();
    final int bs = addByte(2);
    final int cs = addChar(2);
    final int ss = addShort(2);
    final int is = addInt(2);
    final int ls = addLong(2);
    final int fs = addFloat(2);
    final int ds = addDouble(2);

    static List<Object> expected(int n) {
      return List.of(
          (byte) (n - 1),
          (char) (n - 2),
          (short) (n - 3),
          n - 4,
          n - 5L,
          n - 6.1f,
          n - 7.1,
          (byte) (n - 8),
          (char) (n - 9),
          (short) (n - 10),
          n - 11,
          n - 12L,
          n - 13.1f,
          n - 14.1);
    }

    @Override
    protected Values newData() {
      return new Values();
    }

    final class Values extends Struct.Data {
      void fill(int n) {
        List<Object> values = expected(n);
        putByte(b, (byte) values.get(0));
        putChar(c, (char) values.get(1));
        putShort(s, (short) values.get(2));
        putInt(i, (int) values.get(3));
        putLong(l, (long) values.get(4));
        putFloat(f, (float) values.get(5));
        putDouble(d, (double) values.get(6));
        putByte(bs, 1, (byte) values.get(7));
        putChar(cs, 1, (char) values.get(8));
        putShort(ss, 1, (short) values.get(9));
        putInt(is, 1, (int) values.get(10));
        putLong(ls, 1, (long) values.get(11));
        putFloat(fs, 1, (float) values.get(12));
        putDouble(ds, 1, (double) values.get(13));
      }

      List<Object> read() {
        assertEquals(
            List.of((byte) 0, '\0', (short) 0, 0, 0L, 0f, 0.0),
            List.of(
                getByte(bs),
                getChar(cs),
                getShort(ss),
                getInt(is),
                getLong(ls),
                getFloat(fs),
                getDouble(ds)));
        return List.of(
            getByte(b),
            getChar(c),
            getShort(s),
            getInt(i),
            getLong(l),
            getFloat(f),
            getDouble(d),
            getByte(bs, 1),
            getChar(cs, 1),
            getShort(ss, 1),
            getInt(is, 1),
            getLong(ls, 1),
            getFloat(fs, 1),
            getDouble(ds, 1));
      }
    }
  }
}
