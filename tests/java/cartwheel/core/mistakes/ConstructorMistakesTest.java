package cartwheel.core.mistakes;

import static cartwheel.core.fixtures.Ints.filled;
import static cartwheel.core.fixtures.Ints.ints;
import static cartwheel.core.fixtures.World.rank;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;

import cartwheel.core.fixtures.World;
import cartwheel.testing.Checks;
import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.junit.MpiTest;

/** Bad arguments to the calls that make groups, communicators and datatypes. */
class ConstructorMistakesTest {
  @MpiTest(ranks = 4)
  void groups() throws Exception {
    try (Checks checks = new Checks();
        Group world = COMM_WORLD.getGroup()) {
      for (int[] ranks :
          List.of(ints(4), ints(-9), ints(1, 1), ints(0, 1, 2, 3, 0), ints(MPI.PROC_NULL))) {
        checks.error(MPI.ERR_RANK, "Group.incl", () -> world.incl(ranks));
        checks.error(MPI.ERR_RANK, "Group.excl", () -> world.excl(ranks));
      }
      for (int[][] ranges :
          new int[][][] {
            {{0, 4, 1}}, {{-1, 2, 1}}, {{0, 2, 1}, {2, 3, 1}}, {{0, Integer.MAX_VALUE, 1}}
          }) {
        checks.error(MPI.ERR_RANK, "Group.rangeIncl", () -> world.rangeIncl(ranges));
        checks.error(MPI.ERR_RANK, "Group.rangeExcl", () -> world.rangeExcl(ranges));
      }
      for (int[][] ranges : new int[][][] {null, {null}, {{0, 1}}, {{0, 1, 0}}, {{2, 0, 1}}}) {
        checks.error(MPI.ERR_ARG, "Group.rangeIncl", () -> world.rangeIncl(ranges));
        checks.error(MPI.ERR_ARG, "Group.rangeExcl", () -> world.rangeExcl(ranges));
      }
      checks.error(MPI.ERR_ARG, "Group.incl", () -> world.incl(null));
      checks.error(MPI.ERR_ARG, "Group.excl", () -> world.excl(null));
      checks.error(
          MPI.ERR_ARG, "Group.translateRanks", () -> Group.translateRanks(world, null, world));
      for (int rank : ints(4, -9)) {
        checks.error(
            MPI.ERR_RANK,
            "Group.translateRanks",
            () -> Group.translateRanks(world, ints(rank), world));
      }
    }
  }

  @MpiTest(ranks = 2)
  void communicators() throws Exception {
    Intracomm world = COMM_WORLD;
    int other = World.next();
    try (Checks checks = new Checks();
        Group everyone = world.getGroup();
        Intercomm inter = World.halves(1)) {
      checks.error(MPI.ERR_ARG, "Intracomm.split", () -> world.split(-5, 0));
      checks.error(
          MPI.ERR_ARG, "Intracomm.splitType", () -> world.splitType(999, 0, MPI.INFO_NULL));
      checks.error(MPI.ERR_GROUP, "Intracomm.create", () -> COMM_SELF.create(everyone));
      checks.error(
          MPI.ERR_GROUP, "Intracomm.createGroup", () -> COMM_SELF.createGroup(everyone, 0));
      checks.error(MPI.ERR_TAG, "Intracomm.createGroup", () -> world.createGroup(everyone, -5));
      String join = "Comm.createIntercomm";
      checks.error(MPI.ERR_RANK, join, () -> world.createIntercomm(COMM_SELF, 1, other, 0));
      checks.error(MPI.ERR_RANK, join, () -> world.createIntercomm(COMM_SELF, 0, 2, 0));
      checks.error(MPI.ERR_RANK, join, () -> world.createIntercomm(COMM_SELF, 0, rank(), 0));
      checks.error(MPI.ERR_TAG, join, () -> world.createIntercomm(COMM_SELF, 0, other, -5));
      checks.error(MPI.ERR_COMM, join, () -> world.createIntercomm(inter, 0, other, 0));
      checks.error(MPI.ERR_ARG, "Comm.setName", () -> world.setName(null));
      checks.error(MPI.ERR_ARG, "Datatype.setName", () -> MPI.INT.setName(null));
    }
    World.assertUsable(world);
  }

  @MpiTest(ranks = 2)
  void inPlaceFormsWhereTheyHaveNoMeaning() throws Exception {
    int[] data = new int[4];
    int[] ones = {1, 1};
    int rank = rank();
    try (Checks checks = new Checks();
        Intercomm inter = World.halves(1)) {
      checks.error(MPI.ERR_ROOT, "Comm.gatherv", () -> COMM_WORLD.gatherv(data, 1, MPI.INT, rank));
      checks.error(
          MPI.ERR_ROOT, "Comm.iScatterv", () -> COMM_WORLD.iScatterv(data, 1, MPI.INT, rank));
      checks.error(
          MPI.ERR_ROOT,
          "Comm.iGatherv",
          () -> COMM_WORLD.iGatherv(data, ones, ints(0, 1), MPI.INT, 1 - rank));
      checks.error(
          MPI.ERR_ROOT,
          "Comm.scatterv",
          () -> COMM_WORLD.scatterv(data, ones, ints(0, 1), MPI.INT, 1 - rank));
      checks.error(MPI.ERR_ARG, "Comm.allReduce", () -> inter.allReduce(data, 1, MPI.INT, MPI.SUM));
      checks.error(MPI.ERR_ARG, "Comm.iAllGather", () -> inter.iAllGather(data, 1, MPI.INT));
      checks.error(
          MPI.ERR_ARG, "Comm.allGatherv", () -> inter.allGatherv(data, ones, ones, MPI.INT));
      checks.error(
          MPI.ERR_ARG,
          "Comm.reduceScatterBlock",
          () -> inter.reduceScatterBlock(data, 1, MPI.INT, MPI.SUM));
      checks.error(MPI.ERR_ROOT, "Comm.bcast", () -> inter.bcast(data, 1, MPI.INT, 1));
    }
    World.assertUsable(COMM_WORLD);
  }

  @MpiTest(ranks = 1)
  void datatypes() {
    Datatype old = MPI.INT;
    int[] two = {1, 1};
    Datatype[] olds = {old, old};
    try (Checks checks = new Checks()) {
      checks.error(
          MPI.ERR_COUNT, "Datatype.createContiguous", () -> Datatype.createContiguous(-1, old));
      for (int[] sizes : List.of(ints(-1, 1), ints(1, -1))) {
        checks.error(
            MPI.ERR_COUNT,
            "Datatype.createVector",
            () -> Datatype.createVector(sizes[0], sizes[1], 1, old));
        checks.error(
            MPI.ERR_COUNT,
            "Datatype.createHVector",
            () -> Datatype.createHVector(sizes[0], sizes[1], 4, old));
        checks.error(
            MPI.ERR_COUNT, "Datatype.createIndexed", () -> Datatype.createIndexed(sizes, two, old));
        checks.error(
            MPI.ERR_COUNT,
            "Datatype.createHIndexed",
            () -> Datatype.createHIndexed(sizes, two, old));
        checks.error(
            MPI.ERR_COUNT, "Datatype.createStruct", () -> Datatype.createStruct(sizes, two, olds));
      }
      checks.error(
          MPI.ERR_COUNT,
          "Datatype.createIndexedBlock",
          () -> Datatype.createIndexedBlock(-1, two, old));
      checks.error(
          MPI.ERR_COUNT,
          "Datatype.createHIndexedBlock",
          () -> Datatype.createHIndexedBlock(-1, two, old));
      for (int[][] arrays : new int[][][] {{null, two}, {two, null}, {two, {0}}}) {
        checks.error(
            MPI.ERR_ARG,
            "Datatype.createIndexed",
            () -> Datatype.createIndexed(arrays[0], arrays[1], old));
        checks.error(
            MPI.ERR_ARG,
            "Datatype.createHIndexed",
            () -> Datatype.createHIndexed(arrays[0], arrays[1], old));
        checks.error(
            MPI.ERR_ARG,
            "Datatype.createStruct",
            () -> Datatype.createStruct(arrays[0], arrays[1], olds));
      }
      checks.error(
          MPI.ERR_ARG, "Datatype.createStruct", () -> Datatype.createStruct(two, two, null));
      checks.error(
          MPI.ERR_ARG,
          "Datatype.createStruct",
          () -> Datatype.createStruct(two, two, new Datatype[] {old}));
      checks.error(
          MPI.ERR_ARG,
          "Datatype.createIndexedBlock",
          () -> Datatype.createIndexedBlock(1, null, old));
    }
  }

  @MpiTest(ranks = 1)
  void arrayDatatypes() {
    int[] sizes = {4, 4};
    int[] two = {2, 2};
    int[] blocks = filled(2, MPI.DISTRIBUTE_BLOCK);
    int[] defaults = filled(2, MPI.DISTRIBUTE_DFLT_DARG);
    String sub = "Datatype.createSubarray";
    String dist = "Datatype.createDarray";
    int c = MPI.ORDER_C;
    try (Checks checks = new Checks()) {
      for (int[] bad :
          Arrays.asList(null, ints(2), ints(2, 3), ints(2, -1), ints(2, Integer.MAX_VALUE))) {
        checks.error(MPI.ERR_ARG, sub, () -> Datatype.createSubarray(sizes, bad, two, c, MPI.INT));
        checks.error(MPI.ERR_ARG, sub, () -> Datatype.createSubarray(sizes, two, bad, c, MPI.INT));
        checks.error(
            MPI.ERR_ARG,
            dist,
            () -> Datatype.createDarray(4, 0, sizes, blocks, defaults, bad, c, MPI.INT));
      }
      for (int[] bad : Arrays.asList(null, new int[0], ints(4, 0), ints(4, -4))) {
        checks.error(MPI.ERR_ARG, sub, () -> Datatype.createSubarray(bad, two, two, c, MPI.INT));
        checks.error(
            MPI.ERR_ARG,
            dist,
            () -> Datatype.createDarray(4, 0, bad, blocks, defaults, two, c, MPI.INT));
        checks.error(
            MPI.ERR_ARG,
            dist,
            () -> Datatype.createDarray(4, 0, sizes, bad, defaults, two, c, MPI.INT));
        checks.error(
            MPI.ERR_ARG,
            dist,
            () -> Datatype.createDarray(4, 0, sizes, blocks, bad, two, c, MPI.INT));
      }
      checks.error(MPI.ERR_ARG, sub, () -> Datatype.createSubarray(sizes, two, two, 999, MPI.INT));
      checks.error(
          MPI.ERR_ARG,
          dist,
          () -> Datatype.createDarray(4, 0, sizes, blocks, defaults, two, 999, MPI.INT));
      checks.error(
          MPI.ERR_ARG,
          dist,
          () -> Datatype.createDarray(4, 0, sizes, blocks, ints(1, 1), two, c, MPI.INT));
      checks.error(
          MPI.ERR_ARG,
          dist,
          () -> Datatype.createDarray(0, 0, sizes, blocks, defaults, ints(0, 0), c, MPI.INT));
      for (int rank : ints(-1, 4)) {
        checks.error(
            MPI.ERR_RANK,
            dist,
            () -> Datatype.createDarray(4, rank, sizes, blocks, defaults, two, c, MPI.INT));
      }
    }
  }
}
