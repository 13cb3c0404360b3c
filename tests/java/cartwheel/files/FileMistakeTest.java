package cartwheel.files;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import cartwheel.files.Way.Place;
import cartwheel.testing.Checks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import mpi.Comm;
import mpi.Datatype;
import mpi.File;
import mpi.Info;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.junit.MpiTest;
import org.junit.jupiter.api.function.Executable;

/** Every mistake has the same error class on both families, and changes nothing. */
class FileMistakeTest {
  private static final byte[] CONTENTS = {1, 2, 3, 4, 5, 6, 7, 8};
  private static final String OPEN = "new File";

  @MpiTest(ranks = 2)
  void badBuffersCountsTypesAndOffsets() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(CONTENTS);
        Checks checks = new Checks();
        Datatype uncommitted = Datatype.createContiguous(2, MPI.INT);
        Datatype reaching = Datatype.createVector(2, 1, 9, MPI.INT)) {
      reaching.commit();
      Datatype freed = freedType();
      file.setView(0, MPI.INT, MPI.INT, "native");
      int[] ints = new int[4];
      for (Way way : allWays()) {
        Way.Call call = way.call;
        checks.error(MPI.ERR_BUFFER, way.name, () -> call.make(file, 0, null, 1, MPI.INT));
        checks.error(
            MPI.ERR_BUFFER, way.name, () -> call.make(file, 0, ints, 256, MPI.INT), "1024", "16");
        checks.error(
            MPI.ERR_BUFFER, way.name, () -> call.make(file, 0, MPI.newIntBuffer(4), 5, MPI.INT));
        checks.error(
            MPI.ERR_BUFFER, way.name, () -> call.make(file, 0, new int[2][2], 1, MPI.INT), "flat");
        checks.error(MPI.ERR_BUFFER, way.name, () -> call.make(file, 0, ints, 1, reaching));
        checks.error(MPI.ERR_TYPE, way.name, () -> call.make(file, 0, new double[4], 1, MPI.INT));
        checks.error(MPI.ERR_COUNT, way.name, () -> call.make(file, 0, ints, -1, MPI.INT));
        for (Datatype type : new Datatype[] {null, MPI.DATATYPE_NULL, freed, uncommitted}) {
          checks.error(MPI.ERR_TYPE, way.name, () -> call.make(file, 0, ints, 1, type));
        }
        checks.error(MPI.ERR_TYPE, way.name, () -> call.make(file, 0, ints, 6, MPI.BYTE), "etypes");
        if (way.place == Place.OFFSET) {
          for (long offset : new long[] {-1, Long.MIN_VALUE, 1L << 61, Long.MAX_VALUE}) {
            checks.error(
                MPI.ERR_ARG,
                way.name,
                () -> call.make(file, offset, ints, 1, MPI.INT),
                "offset " + offset);
          }
        }
      }
      for (Way way : Way.READS) {
        Object readOnly = MPI.newIntBuffer(4).asReadOnlyBuffer();
        checks.error(
            MPI.ERR_BUFFER,
            way.name,
            () -> way.call.make(file, 0, readOnly, 1, MPI.INT),
            "read-only");
      }
      assertEquals(List.of(0L, 0L), List.of(file.getPosition(), file.getPositionShared()));
      assertArrayEquals(CONTENTS, scratch.contents());
    }
  }

  @MpiTest(ranks = 2)
  void callsThatTheAccessModeForbids() throws Exception {
    try (Scratch scratch = new Scratch();
        Checks checks = new Checks()) {
      try (File file = scratch.open(CONTENTS, MPI.MODE_RDONLY)) {
        refuseAll(checks, MPI.ERR_READ_ONLY, file, Way.WRITES);
        checks.error(MPI.ERR_READ_ONLY, "File.setSize", () -> file.setSize(1));
        checks.error(MPI.ERR_READ_ONLY, "File.preallocate", () -> file.preallocate(99));
      }
      try (File file = new File(MPI.COMM_WORLD, scratch.path("data"), MPI.MODE_WRONLY)) {
        refuseAll(checks, MPI.ERR_ACCESS, file, Way.READS);
      }
      int unsupported = MPI.ERR_UNSUPPORTED_OPERATION;
      for (int access : new int[] {MPI.MODE_RDONLY, MPI.MODE_WRONLY}) {
        try (File file =
            new File(MPI.COMM_WORLD, scratch.path("data"), access | MPI.MODE_SEQUENTIAL)) {
          List<Way> ways = new ArrayList<>(access == MPI.MODE_RDONLY ? Way.READS : Way.WRITES);
          ways.removeIf(way -> way.place == Place.SHARED);
          refuseAll(checks, unsupported, file, ways);
          checks.error(unsupported, "File.seek", () -> file.seek(0, MPI.SEEK_SET));
          checks.error(unsupported, "File.seekShared", () -> file.seekShared(0, MPI.SEEK_SET));
          checks.error(unsupported, "File.getPosition", file::getPosition);
          checks.error(
              MPI.ERR_ARG, "File.setView", () -> file.setView(0, MPI.INT, MPI.INT, "native"));
          if (access == MPI.MODE_WRONLY) {
            checks.error(unsupported, "File.setSize", () -> file.setSize(0));
          }
        }
      }
      assertArrayEquals(CONTENTS, scratch.contents());
    }
  }

  @MpiTest(ranks = 2)
  void badOpensAndDeletes() throws Exception {
    Comm world = MPI.COMM_WORLD;
    try (Scratch scratch = new Scratch();
        Checks checks = new Checks();
        Intercomm inter = MPI.COMM_WORLD.createIntercomm(MPI.COMM_SELF, 0, 1 - scratch.rank, 0)) {
      scratch.fill(CONTENTS);
      String data = scratch.path("data");
      int read = MPI.MODE_RDONLY;
      int create = MPI.MODE_RDWR | MPI.MODE_CREATE;
      for (int amode :
          new int[] {
            0,
            -1,
            MPI.MODE_CREATE,
            read | MPI.MODE_RDWR,
            read | MPI.MODE_CREATE,
            read | MPI.MODE_EXCL,
            read | 1 << 20,
            MPI.MODE_RDWR | MPI.MODE_SEQUENTIAL
          }) {
        checks.error(MPI.ERR_AMODE, OPEN, () -> new File(world, data, amode));
      }
      checks.error(
          MPI.ERR_NOT_SAME, OPEN, () -> new File(world, data, scratch.rank == 0 ? read : create));
      checks.error(
          MPI.ERR_FILE_EXISTS, OPEN, () -> new File(world, data, create | MPI.MODE_EXCL), data);
      checks.error(MPI.ERR_NO_SUCH_FILE, OPEN, () -> new File(world, data + "2", read), data + "2");
      checks.error(MPI.ERR_NO_SUCH_FILE, OPEN, () -> new File(world, data + "2/x", create));
      for (String name :
          List.of("", scratch.path(""), data + "/x", scratch.path("x".repeat(300)))) {
        checks.error(MPI.ERR_BAD_FILE, OPEN, () -> new File(world, name, read));
        checks.error(MPI.ERR_BAD_FILE, "File.delete", () -> File.delete(name));
      }
      checks.error(
          MPI.ERR_BAD_FILE,
          OPEN,
          () -> new File(world, scratch.rank == 0 ? data : data + "/x", read));
      for (String name : new String[] {null, data + "\0"}) {
        checks.error(MPI.ERR_ARG, OPEN, () -> new File(world, name, read), "filename");
        checks.error(MPI.ERR_ARG, "File.delete", () -> File.delete(name), "filename");
      }
      Comm freed = world.dup();
      freed.free();
      for (Comm comm : new Comm[] {null, freed, inter}) {
        checks.error(MPI.ERR_COMM, OPEN, () -> new File(comm, data, read));
      }
      checks.error(MPI.ERR_INFO, OPEN, () -> new File(world, data, read, null));
      checks.error(MPI.ERR_INFO, "File.delete", () -> File.delete(data, null));
      assertArrayEquals(CONTENTS, scratch.contents());
    }
  }

  @MpiTest(ranks = 2)
  void badViewsSeeksSizesAndHints() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(CONTENTS);
        Checks checks = new Checks();
        Info hints = new Info()) {
      file.setView(2, MPI.SHORT, MPI.SHORT, "native");
      file.seek(1, MPI.SEEK_SET);
      file.seekShared(1, MPI.SEEK_SET);
      int[] two = {2, 2};
      Map<String, Datatype> filetypes =
          Map.of(
              "negative", Datatype.createIndexed(two, new int[] {-2, 2}, MPI.INT),
              "back to byte 0", Datatype.createIndexed(two, new int[] {4, 0}, MPI.INT),
              "back to byte 4", Datatype.createIndexed(two, new int[] {0, 1}, MPI.INT),
              "back to byte 2", Datatype.createResized(MPI.INT, 0, 2),
              "back to byte 1", Datatype.createHVector(3, 1, 1, MPI.INT),
              "to byte 0", Datatype.createResized(MPI.INT, 0, 0),
              "no whole number", Datatype.createContiguous(3, MPI.SHORT));
      for (Map.Entry<String, Datatype> bad : filetypes.entrySet()) {
        try (Datatype type = bad.getValue()) {
          Executable set = () -> file.setView(0, MPI.INT, type, "native");
          checks.error(MPI.ERR_TYPE, "File.setView", set, "not committed");
          type.commit();
          checks.error(MPI.ERR_TYPE, "File.setView", set, bad.getKey());
        }
      }
      for (Datatype type : new Datatype[] {null, MPI.DATATYPE_NULL, freedType()}) {
        checks.error(
            MPI.ERR_TYPE, "File.setView", () -> file.setView(0, type, MPI.INT, "native"), "etype");
        checks.error(
            MPI.ERR_TYPE,
            "File.setView",
            () -> file.setView(0, MPI.INT, type, "native"),
            "filetype");
        checks.error(MPI.ERR_TYPE, "File.getTypeExtent", () -> file.getTypeExtent(type));
      }
      try (Datatype empty = Datatype.createContiguous(0, MPI.INT)) {
        empty.commit();
        checks.error(
            MPI.ERR_TYPE, "File.setView", () -> file.setView(0, empty, MPI.INT, "native"), "empty");
      }
      checks.error(
          MPI.ERR_UNSUPPORTED_DATAREP,
          "File.setView",
          () -> file.setView(0, MPI.INT, MPI.INT, "xdr"));
      checks.error(MPI.ERR_ARG, "File.setView", () -> file.setView(0, MPI.INT, MPI.INT, null));
      for (long bad : new long[] {-9, MPI.DISPLACEMENT_CURRENT, Long.MIN_VALUE, Long.MAX_VALUE}) {
        checks.error(
            MPI.ERR_ARG,
            "File.setView",
            () -> file.setView(bad, MPI.INT, MPI.INT, "native"),
            "disp");
        checks.error(MPI.ERR_ARG, "File.setSize", () -> file.setSize(bad));
        checks.error(MPI.ERR_ARG, "File.preallocate", () -> file.preallocate(bad));
        checks.error(MPI.ERR_ARG, "File.getByteOffset", () -> file.getByteOffset(bad));
        // On the standard ABI, DISPLACEMENT_CURRENT is -1, which is a fair step back.
        long far = bad == -1 ? -9 : bad;
        for (int whence : new int[] {MPI.SEEK_SET, MPI.SEEK_CUR, MPI.SEEK_END, 77}) {
          checks.error(MPI.ERR_ARG, "File.seek", () -> file.seek(far, whence));
          checks.error(MPI.ERR_ARG, "File.seekShared", () -> file.seekShared(far, whence));
        }
      }
      checks.error(MPI.ERR_INFO, "File.setInfo", () -> file.setInfo(null));
      checks.error(MPI.ERR_ARG, "File.setErrhandler", () -> file.setErrhandler(null));
      for (String value : List.of("0", "-1", "4M", "4294967296")) {
        hints.set("cb_buffer_size", value);
        checks.error(MPI.ERR_INFO_VALUE, "File.setInfo", () -> file.setInfo(hints), value);
        checks.error(
            MPI.ERR_INFO_VALUE,
            "File.setView",
            () -> file.setView(0, MPI.INT, MPI.INT, "native", hints));
        checks.error(
            MPI.ERR_INFO_VALUE,
            OPEN,
            () -> new File(MPI.COMM_WORLD, scratch.path("data"), MPI.MODE_RDWR, hints));
      }

      int rank = scratch.rank;
      Datatype etype = rank == 0 ? MPI.INT : MPI.LONG;
      String datarep = rank == 0 ? "native" : "external32";
      checks.error(MPI.ERR_NOT_SAME, "File.setView", () -> file.setView(0, etype, etype, "native"));
      checks.error(
          MPI.ERR_NOT_SAME, "File.setView", () -> file.setView(0, MPI.INT, MPI.INT, datarep));
      checks.error(
          MPI.ERR_NOT_SAME, "File.setSize", () -> file.setSize(rank), "0 on one rank and 1");
      checks.error(MPI.ERR_NOT_SAME, "File.preallocate", () -> file.preallocate(99 + rank));
      checks.error(MPI.ERR_NOT_SAME, "File.seekShared", () -> file.seekShared(rank, MPI.SEEK_SET));
      checks.error(MPI.ERR_NOT_SAME, "File.setAtomicity", () -> file.setAtomicity(rank == 0));

      assertSame(MPI.SHORT, file.getView().getEType());
      assertEquals(
          List.of(1L, 1L, 4L),
          List.of(file.getPosition(), file.getPositionShared(), file.getByteOffset(1)));
      assertArrayEquals(CONTENTS, scratch.contents());
    }
  }

  @MpiTest(ranks = 2)
  void aCollectiveRefusedOnOneRankCanBeRetriedThere() throws Exception {
    try (Scratch scratch = new Scratch();
        File file = scratch.open(new byte[0]);
        Checks checks = new Checks()) {
      byte[] own = {(byte) scratch.rank};
      if (scratch.rank == 1) {
        checks.error(
            MPI.ERR_BUFFER,
            "File.writeAtAll",
            () -> file.writeAtAll(1, own, 2, MPI.BYTE),
            "may be waiting");
        checks.error(
            MPI.ERR_ARG,
            "File.writeAtAll",
            () -> file.writeAtAll(-1, own, 1, MPI.BYTE),
            "may be waiting");
      }
      file.writeAtAll(scratch.rank, own, 1, MPI.BYTE);
      byte[] contents = scratch.contents();
      checks.run("retried", () -> assertArrayEquals(new byte[] {0, 1}, contents));
    }
  }

  @MpiTest(ranks = 2)
  void splitCollectivesAtTheWrongMoment() throws Exception {
    try (Scratch scratch = new Scratch();
        Checks checks = new Checks()) {
      File file = scratch.open(CONTENTS);
      byte[] two = new byte[2];
      Map<String, Executable> otherEnds =
          Map.of(
              "File.readAtAllEnd", () -> file.readAtAllEnd(two),
              "File.readOrderedEnd", () -> file.readOrderedEnd(two),
              "File.writeAllEnd", () -> file.writeAllEnd(two),
              "File.writeAtAllEnd", () -> file.writeAtAllEnd(two),
              "File.writeOrderedEnd", () -> file.writeOrderedEnd(two));
      otherEnds.forEach(
          (name, end) -> checks.error(MPI.ERR_REQUEST, name, end, "has not been called"));
      file.readAllBegin(two, 2, MPI.BYTE);
      otherEnds.forEach((name, end) -> checks.error(MPI.ERR_REQUEST, name, end, "readAllEnd"));
      List<Way> collectives = allWays();
      collectives.removeIf(way -> !way.together && !way.name.endsWith("All"));
      refuseAll(checks, MPI.ERR_PENDING, file, collectives);
      checks.error(
          MPI.ERR_PENDING, "File.setView", () -> file.setView(0, MPI.INT, MPI.INT, "native"));
      assertEquals(2, file.readAllEnd(two).getCount(MPI.BYTE));
      assertArrayEquals(new byte[] {1, 2}, two);
      checks.error(MPI.ERR_REQUEST, "File.readAllEnd", () -> file.readAllEnd(two));

      file.writeAtAllBegin(2L * scratch.rank, two, 2, MPI.BYTE);
      checks.error(MPI.ERR_PENDING, "File.close", file::close, "writeAtAllEnd");
      checks.error(MPI.ERR_FILE, "File.getSize", file::getSize);
      file.close();
      assertArrayEquals(new byte[] {1, 2, 1, 2, 5, 6, 7, 8}, scratch.contents());
    }
  }

  @MpiTest(ranks = 2)
  void everyCallOnAClosedFile() throws Exception {
    try (Scratch scratch = new Scratch();
        Checks checks = new Checks()) {
      File file = scratch.open(CONTENTS);
      file.close();
      refuseAll(checks, MPI.ERR_FILE, file, allWays());
      Map<String, Executable> calls =
          Map.ofEntries(
              Map.entry("callErrhandler", () -> file.callErrhandler(MPI.ERR_IO)),
              Map.entry("getAMode", file::getAMode),
              Map.entry("getAtomicity", file::getAtomicity),
              Map.entry("getByteOffset", () -> file.getByteOffset(0)),
              Map.entry("getErrhandler", file::getErrhandler),
              Map.entry("getGroup", file::getGroup),
              Map.entry("getInfo", file::getInfo),
              Map.entry("getPosition", file::getPosition),
              Map.entry("getPositionShared", file::getPositionShared),
              Map.entry("getSize", file::getSize),
              Map.entry("getTypeExtent", () -> file.getTypeExtent(MPI.INT)),
              Map.entry("preallocate", () -> file.preallocate(1)),
              Map.entry("readAllEnd", () -> file.readAllEnd(CONTENTS)),
              Map.entry("seek", () -> file.seek(0, MPI.SEEK_SET)),
              Map.entry("seekShared", () -> file.seekShared(0, MPI.SEEK_SET)),
              Map.entry("setAtomicity", () -> file.setAtomicity(true)),
              Map.entry("setErrhandler", () -> file.setErrhandler(MPI.ERRORS_RETURN)),
              Map.entry("setInfo", () -> file.setInfo(MPI.INFO_NULL)),
              Map.entry("setSize", () -> file.setSize(1)),
              Map.entry("setView", () -> file.setView(0, MPI.INT, MPI.INT, "native")),
              Map.entry("sync", file::sync));
      calls.forEach((name, call) -> checks.error(MPI.ERR_FILE, "File." + name, call));
    }
  }

  private static void refuseAll(Checks checks, int errorClass, File file, List<Way> ways) {
    for (Way way : ways) {
      checks.error(errorClass, way.name, () -> way.call.make(file, 0, new byte[1], 1, MPI.BYTE));
    }
  }

  private static List<Way> allWays() {
    List<Way> ways = new ArrayList<>(Way.READS);
    ways.addAll(Way.WRITES);
    return ways;
  }

  private static Datatype freedType() throws MPIException {
    Datatype type = MPI.INT.dup();
    type.free();
    return type;
  }
}
