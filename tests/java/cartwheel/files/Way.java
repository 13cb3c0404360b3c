package cartwheel.files;

import java.nio.Buffer;
import java.util.List;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;

/** One of the calls that read or write, behind a signature that they all share. */
final class Way {
  static final List<Way> READS =
      List.of(
          new Way("readAt", Place.OFFSET, false, (f, o, b, n, t) -> f.readAt(o, b, n, t)),
          new Way(
              "iReadAt",
              Place.OFFSET,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer ? f.iReadAt(o, (Buffer) b, n, t) : f.iReadAt(o, b, n, t))
                      .waitStatus()),
          new Way("readAtAll", Place.OFFSET, true, (f, o, b, n, t) -> f.readAtAll(o, b, n, t)),
          new Way(
              "readAtAllBegin",
              Place.OFFSET,
              true,
              (f, o, b, n, t) -> {
                f.readAtAllBegin(o, b, n, t);
                return f.readAtAllEnd(b);
              }),
          new Way(
              "iReadAtAll",
              Place.OFFSET,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer
                          ? f.iReadAtAll(o, (Buffer) b, n, t)
                          : f.iReadAtAll(o, b, n, t))
                      .waitStatus()),
          new Way("read", Place.INDIVIDUAL, false, (f, o, b, n, t) -> f.read(b, n, t)),
          new Way(
              "iRead",
              Place.INDIVIDUAL,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer ? f.iRead((Buffer) b, n, t) : f.iRead(b, n, t))
                      .waitStatus()),
          new Way("readAll", Place.INDIVIDUAL, true, (f, o, b, n, t) -> f.readAll(b, n, t)),
          new Way(
              "readAllBegin",
              Place.INDIVIDUAL,
              true,
              (f, o, b, n, t) -> {
                f.readAllBegin(b, n, t);
                return f.readAllEnd(b);
              }),
          new Way(
              "iReadAll",
              Place.INDIVIDUAL,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer ? f.iReadAll((Buffer) b, n, t) : f.iReadAll(b, n, t))
                      .waitStatus()),
          new Way("readShared", Place.SHARED, false, (f, o, b, n, t) -> f.readShared(b, n, t)),
          new Way(
              "iReadShared",
              Place.SHARED,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer ? f.iReadShared((Buffer) b, n, t) : f.iReadShared(b, n, t))
                      .waitStatus()),
          new Way("readOrdered", Place.SHARED, true, (f, o, b, n, t) -> f.readOrdered(b, n, t)),
          new Way(
              "readOrderedBegin",
              Place.SHARED,
              true,
              (f, o, b, n, t) -> {
                f.readOrderedBegin(b, n, t);
                return f.readOrderedEnd(b);
              }));

  static final List<Way> WRITES =
      List.of(
          new Way("writeAt", Place.OFFSET, false, (f, o, b, n, t) -> f.writeAt(o, b, n, t)),
          new Way(
              "iWriteAt",
              Place.OFFSET,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer ? f.iWriteAt(o, (Buffer) b, n, t) : f.iWriteAt(o, b, n, t))
                      .waitStatus()),
          new Way("writeAtAll", Place.OFFSET, true, (f, o, b, n, t) -> f.writeAtAll(o, b, n, t)),
          new Way(
              "writeAtAllBegin",
              Place.OFFSET,
              true,
              (f, o, b, n, t) -> {
                f.writeAtAllBegin(o, b, n, t);
                return f.writeAtAllEnd(b);
              }),
          new Way(
              "iWriteAtAll",
              Place.OFFSET,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer
                          ? f.iWriteAtAll(o, (Buffer) b, n, t)
                          : f.iWriteAtAll(o, b, n, t))
                      .waitStatus()),
          new Way("write", Place.INDIVIDUAL, false, (f, o, b, n, t) -> f.write(b, n, t)),
          new Way(
              "iWrite",
              Place.INDIVIDUAL,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer ? f.iWrite((Buffer) b, n, t) : f.iWrite(b, n, t))
                      .waitStatus()),
          new Way("writeAll", Place.INDIVIDUAL, true, (f, o, b, n, t) -> f.writeAll(b, n, t)),
          new Way(
              "writeAllBegin",
              Place.INDIVIDUAL,
              true,
              (f, o, b, n, t) -> {
                f.writeAllBegin(b, n, t);
                return f.writeAllEnd(b);
              }),
          new Way(
              "iWriteAll",
              Place.INDIVIDUAL,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer ? f.iWriteAll((Buffer) b, n, t) : f.iWriteAll(b, n, t))
                      .waitStatus()),
          new Way("writeShared", Place.SHARED, false, (f, o, b, n, t) -> f.writeShared(b, n, t)),
          new Way(
              "iWriteShared",
              Place.SHARED,
              false,
              (f, o, b, n, t) ->
                  (b instanceof Buffer ? f.iWriteShared((Buffer) b, n, t) : f.iWriteShared(b, n, t))
                      .waitStatus()),
          new Way("writeOrdered", Place.SHARED, true, (f, o, b, n, t) -> f.writeOrdered(b, n, t)),
          new Way(
              "writeOrderedBegin",
              Place.SHARED,
              true,
              (f, o, b, n, t) -> {
                f.writeOrderedBegin(b, n, t);
                return f.writeOrderedEnd(b);
              }));

  enum Place {
    OFFSET,
    INDIVIDUAL,
    SHARED
  }

  interface Call {
    Status make(File file, long offset, Object buffer, int count, Datatype type)
        throws MPIException;
  }

  final String name;
  final Place place;

  /** Whether the ranks wait for each other, and so fail together. */
  final boolean together;

  /** Uses the offset only if the method takes one. */
  final Call call;

  private Way(String name, Place place, boolean together, Call call) {
    this.name = "File." + name;
    this.place = place;
    this.together = together;
    this.call = call;
  }

  /** Collective. The ranks access consecutive parts of {@code etypes} each, from {@code first}. */
  Status inRankOrder(File file, long first, long etypes, Object buffer, int count, Datatype type)
      throws MPIException {
    int rank = MPI.COMM_WORLD.getRank();
    long offset = first + rank * etypes;
    if (place == Place.INDIVIDUAL) {
      file.seek(offset, MPI.SEEK_SET);
    } else if (place == Place.SHARED) {
      file.seekShared(first, MPI.SEEK_SET);
    }
    if (place != Place.SHARED || together) {
      return call.make(file, offset, buffer, count, type);
    }
    Status status = null;
    for (int turn = 0; turn < MPI.COMM_WORLD.getSize(); turn++) {
      if (turn == rank) {
        status = call.make(file, offset, buffer, count, type);
      }
      MPI.COMM_WORLD.barrier();
    }
    return status;
  }

  @Override
  public String toString() {
    return name;
  }
}
