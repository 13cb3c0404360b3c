package mpi.internal.loader;

/** The libmpi that this process has opened. */
public final class MpiLibrary {
  private final String family;
  private final String path;
  private final String version;

  MpiLibrary(String family, String path, String version) {
    this.family = family;
    this.path = path;
    this.version = version;
  }

  /** Returns {@code openmpi} or {@code mpich}. */
  public String family() {
    return family;
  }

  @Override
  public String toString() {
    return version + " (" + path + ")";
  }
}
