package mpi.grid;

/**
 * Names a quantity that every particle has, such as its velocity. A field holds no values, so it
 * can be a constant, and serve several sets of {@link Particles}.
 *
 * @param <A> the type of the flat array that holds the values, such as {@code double[]}
 */
public final class ParticleField<A> {
  final String name;
  final Class<A> type;
  final int values;

  private ParticleField(String name, Class<A> type, int values) {
    this.name = name;
    this.type = type;
    this.values = values;
  }

  /** As {@link #of(String, Class, int)}, with one value a particle. */
  public static <A> ParticleField<A> of(String name, Class<A> type) {
    return of(name, type, 1);
  }

  /**
   * Describes a field. Only {@link Particles.Builder#build} checks it, so that all ranks throw.
   *
   * @param name its column in a checkpoint: up to 64 ASCII letters, digits and underscores
   * @param type an array of any primitive type, such as {@code double[].class}
   * @param values the elements of a particle, which lie next to each other in the array
   */
  public static <A> ParticleField<A> of(String name, Class<A> type, int values) {
    return new ParticleField<>(name, type, values);
  }

  /** Returns the field's name. */
  public String name() {
    return name;
  }

  /** Returns the number of elements that each particle has. */
  public int values() {
    return values;
  }

  /** Returns the description, as in {@code velocity (double[], 3)}. */
  @Override
  public String toString() {
    return name + " (" + (type == null ? null : type.getSimpleName()) + ", " + values + ")";
  }
}
