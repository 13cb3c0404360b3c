package mpi.grid;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;

/** Checks the fields of particles. The ranks have agreed on them, so all of them throw or none. */
final class ParticleFields {
  /** Keeps a checkpoint's header within what {@code numpy.load} takes by default. */
  private static final int MOST_FIELDS = 100;

  private static final int MOST_BYTES = 1 << 16;

  private ParticleFields() {}

  /** The id, the position, and the program's fields. */
  static List<ParticleField<?>> withBuiltIn(int axes, List<ParticleField<?>> fields)
      throws MPIException {
    if (fields.size() > MOST_FIELDS) {
      throw bad("there are " + fields.size() + " fields; the most is " + MOST_FIELDS);
    }
    List<ParticleField<?>> all = new ArrayList<>();
    all.add(ParticleField.of("id", long[].class));
    all.add(ParticleField.of("position", double[].class, axes));
    all.addAll(fields);
    Set<String> names = new HashSet<>();
    long bytes = 0;
    for (ParticleField<?> field : all) {
      check(field);
      if (!names.add(field.name)) {
        throw bad("the name of field " + field + " is taken; id and position always are");
      }
      bytes += (long) field.values * Primitives.bytes(field.type);
    }
    if (bytes > MOST_BYTES) {
      throw bad("a particle would have " + bytes + " bytes; the most is " + MOST_BYTES);
    }
    return all;
  }

  private static void check(ParticleField<?> field) throws MPIException {
    if (field == null) {
      throw bad("a field is null");
    }
    if (field.name == null || !field.name.matches("\\w{1,64}")) {
      throw bad(
          "the name of field " + field + " is not 1 to 64 ASCII letters, digits and underscores");
    }
    if (field.type == null || !Primitives.TYPE_CODES.containsKey(field.type)) {
      throw Errors.of(
          Constants.ERR_TYPE,
          "the type of field " + field + " is not a flat primitive array, such as double[].class");
    }
    if (field.values < 1) {
      throw bad("field " + field + " needs at least 1 value a particle");
    }
  }

  private static MPIException bad(String cause) {
    return Errors.of(Constants.ERR_ARG, cause);
  }
}
