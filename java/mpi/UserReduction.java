package mpi;

import java.nio.ByteBuffer;
import mpi.internal.BaseType;
import mpi.internal.Combiner;

/** One reduction with a user's function. */
final class UserReduction extends Combiner {
  private final UserFunction function;
  private final Datatype type;
  private final BaseType base;

  UserReduction(UserFunction function, Datatype type) {
    this.function = function;
    this.type = type;
    base = type.base();
  }

  @Override
  protected void combine(ByteBuffer in, ByteBuffer inOut, int count) throws MPIException {
    try {
      if (base == BaseType.BOOLEAN) {
        function.callOnArrays(in, inOut, count, type);
      } else {
        function.call(in, inOut, count, type);
      }
    } catch (MPIException | RuntimeException declared) {
      throw declared;
    } catch (Exception undeclared) {
      throw new MPIException(undeclared);
    }
  }
}
