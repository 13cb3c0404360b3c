package mpi;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import mpi.internal.BaseType;

/**
 * The function of a user's {@link Op}: it sets {@code inOut[i] = in[i] op inOut[i]} for {@code
 * count} items. Override either method. MPI may call it on any part of the data, and from inside
 * any later call while a nonblocking reduction is pending. It may make only local queries.
 */
public abstract class UserFunction {
  /** For subclasses. */
  public UserFunction() {}

  /**
   * Combines arrays of the datatype's base type, {@code count} extents long. Pairs and structs come
   * as {@code byte[]}.
   */
  public void call(Object inVec, Object inOutVec, int count, Datatype datatype)
      throws MPIException {
    throw new UnsupportedOperationException(getClass().getName() + " overrides no call method");
  }

  /**
   * Combines direct buffers in native order, {@code count} extents long and valid during the call.
   * By default this copies them to arrays for the other method.
   */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    callOnArrays(in, inOut, count, datatype);
  }

  final void callOnArrays(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
      throws MPIException {
    BaseType base = datatype.base();
    Object inVec = Array.newInstance(base.element, in.capacity() / base.width);
    Object inOutVec = Array.newInstance(base.element, inOut.capacity() / base.width);
    base.read(in, inVec);
    base.read(inOut, inOutVec);
    call(inVec, inOutVec, count, datatype);
    base.write(inOutVec, inOut);
  }
}
