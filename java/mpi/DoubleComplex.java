package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/**
 * A live view of one {@link MPI#DOUBLE_COMPLEX} number. Number {@code i} of an array or buffer has
 * its real part at element {@code 2 * i} and its imaginary part at {@code 2 * i + 1}.
 */
public final class DoubleComplex {
  private final DoubleBuffer buffer;
  private final int real;

  private DoubleComplex(DoubleBuffer buffer, int index) {
    if (index < 0 || index > buffer.capacity() / 2) {
      throw new IndexOutOfBoundsException(
          "index " + index + " is outside " + buffer.capacity() / 2 + " complex numbers");
    }
    this.buffer = buffer;
    this.real = 2 * index;
  }

  /** Views the first number of a buffer, whatever its position. */
  public static DoubleComplex get(DoubleBuffer buffer) {
    return get(buffer, 0);
  }

  /** Views the number at {@code index}, in complex numbers from the start of the buffer. */
  public static DoubleComplex get(DoubleBuffer buffer, int index) {
    return new DoubleComplex(buffer, index);
  }

  /** Views the first number of an array. */
  public static DoubleComplex get(double[] array) {
    return get(array, 0);
  }

  /** Views the number at {@code index}, in complex numbers from the start of the array. */
  public static DoubleComplex get(double[] array, int index) {
    return get(DoubleBuffer.wrap(array), index);
  }

  /** Views the number at the buffer's position, in the buffer's byte order. */
  public static DoubleComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  /** Views the number at {@code index}, in complex numbers from the buffer's position. */
  public static DoubleComplex get(ByteBuffer buffer, int index) {
    return get(buffer.asDoubleBuffer(), index);
  }

  /** Returns the real part. */
  public double getReal() {
    return buffer.get(real);
  }

  /** Returns the imaginary part. */
  public double getImag() {
    return buffer.get(real + 1);
  }

  /** Sets the real part. */
  public void putReal(double real) {
    buffer.put(this.real, real);
  }

  /** Sets the imaginary part. */
  public void putImag(double imag) {
    buffer.put(real + 1, imag);
  }

  /** Returns a buffer that shares the storage and starts at this number. */
  public DoubleBuffer getBuffer() {
    return real == 0 ? buffer : Slices.slice(buffer.duplicate(), real);
  }

  @Override
  public String toString() {
    return "(" + getReal() + ", " + getImag() + ")";
  }
}
