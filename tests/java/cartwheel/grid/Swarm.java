package cartwheel.grid;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import mpi.grid.Grid;
import mpi.grid.ParticleField;
import mpi.grid.ParticleList;
import mpi.grid.Particles;

/** Particles with a field of every type, whose values follow from their ids. */
final class Swarm {
  static final ParticleField<double[]> VELOCITY = ParticleField.of("velocity", double[].class, 3);
  static final ParticleField<boolean[]> ALIVE = ParticleField.of("alive", boolean[].class);
  static final List<ParticleField<?>> FIELDS =
      List.of(
          VELOCITY,
          ALIVE,
          ParticleField.of("colour", byte[].class, 3),
          ParticleField.of("mass", float[].class),
          ParticleField.of("symbol", char[].class, 2),
          ParticleField.of("bonds", long[].class, 5),
          ParticleField.of("kind", short[].class),
          ParticleField.of("cell", int[].class, 2));

  private Swarm() {}

  static Particles.Builder builder(Grid grid) {
    return grid.particles().fields(FIELDS.toArray(new ParticleField<?>[0]));
  }

  /** A number as an element of an array would hold it. */
  static Object element(Object array, long number) {
    if (array instanceof boolean[]) return number % 2 != 0;
    if (array instanceof byte[]) return (byte) number;
    if (array instanceof char[]) return (char) number;
    if (array instanceof short[]) return (short) number;
    if (array instanceof int[]) return (int) number;
    if (array instanceof float[]) return (float) number;
    if (array instanceof double[]) return (double) number;
    return number;
  }

  /** As particles_peer.py works it out. */
  static long number(long id, int value) {
    return (id * 7919 + value * 31L) % 100_003 - 50_000;
  }

  static void add(Particles particles, long id, double... position) throws MPIException {
    int row = particles.add(id, position);
    for (ParticleField<?> field : FIELDS) {
      fill(particles, field, row, id);
    }
  }

  static void fill(ParticleList list, ParticleField<?> field, int row, long id) {
    Object array = list.get(field);
    for (int value = 0; value < field.values(); value++) {
      Array.set(array, row * field.values() + value, element(array, number(id, value)));
    }
  }

  static void assertField(ParticleList list, ParticleField<?> field, int row, long id, int times) {
    Object array = list.get(field);
    for (int value = 0; value < field.values(); value++) {
      Object held = Array.get(array, row * field.values() + value);
      assertEquals(element(array, times * number(id, value)), held, field.name());
    }
  }

  /** Checks the fields of some rows, and returns their ids and positions, sorted. */
  static List<String> rows(ParticleList list, int axes, int first, int count) {
    List<String> rows = new ArrayList<>();
    for (int row = first; row < first + count; row++) {
      for (ParticleField<?> field : FIELDS) {
        assertField(list, field, row, list.ids()[row], 1);
      }
      rows.add(
          text(
              list.ids()[row], Arrays.copyOfRange(list.positions(), row * axes, (row + 1) * axes)));
    }
    rows.sort(null);
    return rows;
  }

  static String text(long id, double... position) {
    return id + " " + Arrays.toString(position);
  }

  static long sum(Grid grid, long own) throws MPIException {
    long[] sum = {own};
    grid.comm().allReduce(sum, 1, MPI.LONG, MPI.SUM);
    return sum[0];
  }
}
