package cartwheel.core.datatypes;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import mpi.MPI;
import mpi.Struct;
import mpi.junit.MpiTest;

/** The public constructors of the pair types' records. */
class UnboundPairTest {
  @MpiTest(ranks = 1)
  void aRecordMadeWithNewHasNoMemory() {
    List<Struct.Data> records =
        List.of(
            MPI.int2.new Data(),
            MPI.shortInt.new Data(),
            MPI.longInt.new Data(),
            MPI.floatInt.new Data(),
            MPI.doubleInt.new Data());
    for (Struct.Data record : records) {
      assertThrows(IllegalStateException.class, record::getBuffer);
    }
  }
}
