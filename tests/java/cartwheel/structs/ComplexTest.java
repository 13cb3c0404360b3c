package cartwheel.structs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import mpi.DoubleComplex;
import mpi.FloatComplex;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;

class ComplexTest {
  @MpiTest(ranks = 2)
  void floatViewsAreLiveAndMultiplyAcrossRanks() throws MPIException {
    int rank = MPI.COMM_WORLD.getRank();
    float[] own = {-1, -2, 0, 0};
    FloatComplex.get(own, 1).putReal(1 + 2 * rank);
    FloatComplex.get(own, 1).putImag(2 + 2 * rank);
    FloatBuffer product = MPI.newFloatBuffer(4).position(1);
    FloatComplex second = FloatComplex.get(product, 1);
    MPI.COMM_WORLD.allReduce(
        FloatComplex.get(own, 1).getBuffer(), second.getBuffer(), 1, MPI.FLOAT_COMPLEX, MPI.PROD);
    assertEquals(-5, second.getReal());
    assertEquals(10, second.getImag());
    assertEquals("(0.0, 0.0)", FloatComplex.get(product).toString());
    assertEquals("(-1.0, -2.0)", FloatComplex.get(own).toString());
    assertSame(product, FloatComplex.get(product).getBuffer());

    ByteBuffer bytes = ByteBuffer.allocate(5 * Float.BYTES);
    bytes.asFloatBuffer().put(new float[] {0, 1, 2, 3, 4});
    bytes.position(Float.BYTES);
    assertEquals("(1.0, 2.0)", FloatComplex.get(bytes).toString());
    assertEquals("(3.0, 4.0)", FloatComplex.get(bytes, 1).toString());
    for (int index : new int[] {-1, 2, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
      assertThrows(IndexOutOfBoundsException.class, () -> FloatComplex.get(own, index).getReal());
    }
  }

  @MpiTest(ranks = 2)
  void doubleViewsAreLiveAndMultiplyAcrossRanks() throws MPIException {
    int rank = MPI.COMM_WORLD.getRank();
    double[] own = {-1, -2, 0, 0};
    DoubleComplex.get(own, 1).putReal(1 + 2 * rank);
    DoubleComplex.get(own, 1).putImag(2 + 2 * rank);
    DoubleBuffer product = MPI.newDoubleBuffer(4).position(1);
    DoubleComplex second = DoubleComplex.get(product, 1);
    MPI.COMM_WORLD.allReduce(
        DoubleComplex.get(own, 1).getBuffer(), second.getBuffer(), 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
    assertEquals(-5, second.getReal());
    assertEquals(10, second.getImag());
    assertEquals("(0.0, 0.0)", DoubleComplex.get(product).toString());
    assertEquals("(-1.0, -2.0)", DoubleComplex.get(own).toString());
    assertSame(product, DoubleComplex.get(product).getBuffer());

    ByteBuffer bytes = ByteBuffer.allocate(5 * Double.BYTES);
    bytes.asDoubleBuffer().put(new double[] {0, 1, 2, 3, 4});
    bytes.position(Double.BYTES);
    assertEquals("(1.0, 2.0)", DoubleComplex.get(bytes).toString());
    assertEquals("(3.0, 4.0)", DoubleComplex.get(bytes, 1).toString());
    for (int index : new int[] {-1, 2, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
      assertThrows(IndexOutOfBoundsException.class, () -> DoubleComplex.get(own, index).getReal());
    }
  }
}
