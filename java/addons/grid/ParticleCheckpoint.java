package mpi.grid;

import java.nio.file.Path;
import java.util.Arrays;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Agreement;
import mpi.internal.support.Errors;
import mpi.internal.support.Ranks;

/** Writes or reads one checkpoint of particles, a tile at a time. All calls are collective. */
final class ParticleCheckpoint {
  private final Ranks comm;
  private final ParticleList particles;
  private final Path path;

  ParticleCheckpoint(Ranks comm, ParticleList particles, Path path) {
    this.comm = comm;
    this.particles = particles;
    this.path = path;
  }

  private void agree(String call) throws MPIException {
    Agreement.together(comm, () -> CheckpointOutput.requireOrdinary(path));
    Agreement.requireSame(comm, call + " " + path);
  }

  /** Each rank's particles follow those of the rank before. */
  void write() throws MPIException {
    agree("a write to");
    // A run that has blown up must not replace its last good checkpoint with an unreadable one.
    Agreement.together(
        comm,
        () -> {
          for (int row = 0; row < particles.count; row++) {
            particles.requireFinite(row);
          }
        });
    int[] counts = comm.allGather(particles.count);
    long total = Arrays.stream(counts).asLongStream().sum();
    long before = Arrays.stream(counts, 0, comm.getRank()).asLongStream().sum();
    byte[] header = NpyHeader.encodeRecords(ParticleRecords.describe(particles.columns), total);
    new CheckpointOutput(comm, path)
        .write(file -> Agreement.together(comm, () -> writeOwn(file, header, before)));
  }

  private void writeOwn(SharedFile file, byte[] header, long before) throws MPIException {
    CheckpointOutput.writeAt(file, 0, header, comm.getRank() == 0 ? header.length : 0);
    ParticleRecords records = ParticleRecords.written(particles.columns);
    int tileRows = Math.min(particles.count, CheckpointFiles.TILE_BYTES / records.bytes());
    byte[] tile = new byte[tileRows * records.bytes()];
    for (int first = 0; first < particles.count; ) {
      int rows = Math.min(tileRows, particles.count - first);
      records.encode(particles, first, rows, tile);
      long offset = header.length + (before + first) * records.bytes();
      CheckpointOutput.writeAt(file, offset, tile, rows * records.bytes());
      first += rows;
    }
  }

  /** The ranks take the tiles in turn, so each gets its particles in the order of the file. */
  void read(Migration migration) throws MPIException {
    agree("a read from");
    ParticleList fresh = new ParticleList(particles.fields);
    migration.escaped.count = 0;
    try {
      CheckpointInput.read(comm, path, input -> readTiles(input, migration, fresh));
    } catch (MPIException e) {
      migration.escaped.count = 0;
      throw e;
    }
    particles.takeOver(fresh);
  }

  private void readTiles(CheckpointInput input, Migration migration, ParticleList target)
      throws MPIException {
    ParticleRecords records = ParticleRecords.stored(particles.columns, input.header, path);
    long[] shape = input.header.shape;
    if (shape.length != 1) {
      throw Errors.of(
          Constants.ERR_DIMS,
          path + " has shape " + NpyHeader.tuple(shape) + ", but particles are a list");
    }
    long total = shape[0];
    input.requireItems(total, records.bytes());
    int ranks = comm.getSize();
    int mostRows = Math.min(migration.messageRows, CheckpointFiles.TILE_BYTES / records.bytes());
    int tileRows = (int) Math.max(1, Math.min(mostRows, total / ranks + 1));
    byte[] bytes = Agreement.result(comm, () -> new byte[tileRows * records.bytes()]);
    ParticleList tile = new ParticleList(particles.fields);
    for (long done = 0; done < total; done += (long) ranks * tileRows) {
      long first = done + (long) comm.getRank() * tileRows;
      int rows = (int) Math.max(0, Math.min(tileRows, total - first));
      Agreement.together(
          comm,
          () -> {
            input.readData(first * records.bytes(), bytes, rows * records.bytes());
            records.decode(bytes, rows, tile);
          });
      migration.deliver(tile, target);
    }
  }
}
