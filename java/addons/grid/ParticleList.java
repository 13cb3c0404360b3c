package mpi.grid;

import java.util.Arrays;
import java.util.List;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;
import org.jspecify.annotations.Nullable;

/**
 * Particles on one rank, numbered from 0, with a flat array for each thing that they have.
 *
 * <p>The arrays are the particles' own, to read and write. They may be longer than needed. A call
 * that can bring more particles or ghosts may replace them, so ask for them again after it.
 */
public class ParticleList {
  static final int ID = 0;
  static final int POSITION = 1;

  /** The ids, the positions and then the program's fields. */
  final List<ParticleField<?>> fields;

  final ParticleColumn[] columns;
  int count;
  private int capacity;

  ParticleList(List<ParticleField<?>> fields) {
    this.fields = fields;
    columns = fields.stream().map(ParticleColumn::new).toArray(ParticleColumn[]::new);
  }

  /** Returns the number of particles, without any ghosts. */
  public final int count() {
    return count;
  }

  /** Returns the array of the ids, which mean what the program wants them to. */
  public final long[] ids() {
    return (long[]) columns[ID].array;
  }

  /**
   * Returns the array in which coordinate {@code a} of particle {@code i} is at {@code i * axes +
   * a}.
   */
  public final double[] positions() {
    return (double[]) columns[POSITION].array;
  }

  /**
   * Returns the array in which value {@code v} of particle {@code i} is at {@code i * values + v}.
   *
   * @throws IllegalArgumentException if the particles were not built with this field
   */
  public final <A> A get(ParticleField<A> field) {
    int index = indexOf(field);
    if (index < 0) {
      throw new IllegalArgumentException("ParticleList.get: " + whyUnknown(field));
    }
    return field.type.cast(columns[index].array);
  }

  /** The field's place among the columns, or -1. */
  final int indexOf(@Nullable ParticleField<?> field) {
    for (int index = 0; index < columns.length; index++) {
      if (columns[index].field.equals(field)) {
        return index;
      }
    }
    return -1;
  }

  final String whyUnknown(@Nullable ParticleField<?> field) {
    return "field "
        + field
        + " is not one of the objects that the particles were built with: "
        + fields.subList(POSITION + 1, fields.size());
  }

  /** Makes room for so many rows, and some more if it has to grow. */
  final void reserve(long rows) throws MPIException {
    if (rows > capacity) {
      grow(rows);
    }
  }

  private void grow(long rows) throws MPIException {
    int most =
        Scratch.LONGEST_ARRAY / Arrays.stream(columns).mapToInt(it -> it.values).max().orElse(1);
    if (rows > most) {
      throw Errors.of(
          Constants.ERR_COUNT,
          rows
              + " particles and ghosts are more than the "
              + most
              + " that a rank's arrays hold; use more ranks");
    }
    int larger = (int) Math.min(most, Scratch.withSpare(rows));
    for (ParticleColumn column : columns) {
      column.grow(larger);
    }
    capacity = larger;
  }

  /** Takes the place of a list with the same fields, which is not to be used again. */
  final void takeOver(ParticleList other) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].array = other.columns[index].array;
    }
    count = other.count;
    capacity = other.capacity;
  }

  final void copyRow(int row, ParticleList target, int targetRow) {
    for (int index = 0; index < columns.length; index++) {
      columns[index].copyRow(row, target.columns[index], targetRow);
    }
  }

  /** Such as "the particle with id 7 is at [0.5, NaN]". */
  final String describe(int row) {
    int axes = columns[POSITION].values;
    double[] position = Arrays.copyOfRange(positions(), row * axes, (row + 1) * axes);
    return "the particle with id " + ids()[row] + " is at " + Arrays.toString(position);
  }

  /** Throws unless each coordinate of a particle is a finite number. */
  final void requireFinite(int row) throws MPIException {
    int axes = columns[POSITION].values;
    for (int axis = 0; axis < axes; axis++) {
      if (!Double.isFinite(positions()[row * axes + axis])) {
        throw Errors.of(Constants.ERR_ARG, describe(row) + ", which is not a finite position");
      }
    }
  }
}
