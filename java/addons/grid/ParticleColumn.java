package mpi.grid;

import java.lang.reflect.Array;
import mpi.internal.bridge.Codes.RowOperation;
import org.jspecify.annotations.Nullable;

/** The values of one field, with a row for each particle. The mesh library moves them in bulk. */
final class ParticleColumn {
  private static final int ZEROS = 1024;

  final ParticleField<?> field;
  final String typeCode;
  final int values;
  final int elementBytes;
  final int rowBytes;
  private final Object zeros;
  Object array;

  ParticleColumn(ParticleField<?> field) {
    this.field = field;
    typeCode = Primitives.typeCode(field.type);
    values = field.values;
    elementBytes = Primitives.bytes(field.type);
    rowBytes = values * elementBytes;
    zeros = newArray(ZEROS);
    array = newArray(0);
  }

  private Object newArray(int length) {
    return Array.newInstance(field.type.getComponentType(), length);
  }

  void grow(int rows) {
    int length = Array.getLength(array);
    if (length < rows * values) {
      Object longer = newArray(rows * values);
      System.arraycopy(array, 0, longer, 0, length);
      array = longer;
    }
  }

  void clear(int first, int count) {
    for (int at = first * values, left = count * values; left > 0; at += ZEROS, left -= ZEROS) {
      System.arraycopy(zeros, 0, array, at, Math.min(ZEROS, left));
    }
  }

  void copyRow(int row, ParticleColumn target, int targetRow) {
    System.arraycopy(array, row * values, target.array, targetRow * values, values);
  }

  /** Copies listed rows to the places of their segments in a column of the same field. */
  void copy(int[] rows, Segments segments, ParticleColumn target) {
    segments.copy(array, rows, values, target.array);
  }

  /** Adds to listed rows those at the places of their segments in this column. */
  void add(int[] rows, Segments segments) {
    segments.add(array, rows, values);
  }

  /** Copies rows into messages. Without a list, a segment is a range of rows. */
  void pack(int @Nullable [] rows, Segments segments, ElasticExchange exchange) {
    segments.pack(array, rows, values, exchange);
  }

  /** Fills ranges of rows from messages. */
  void unpack(Segments segments, ElasticExchange exchange) {
    segments.unpack(array, null, values, exchange, RowOperation.REPLACE);
  }

  /** Adds messages to listed rows. */
  void addMessages(int[] rows, Segments segments, ElasticExchange exchange) {
    segments.unpack(array, rows, values, exchange, RowOperation.SUM);
  }
}
