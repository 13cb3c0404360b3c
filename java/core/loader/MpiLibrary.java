package mpi.internal.loader;

/** The libmpi that this process has opened. */
public final class MpiLibrary {
  /** The name of the standard ABI among the families. */
  public static final String STANDARD_ABI = "abi";

  private final String family;
  private final String path;
  private final String version;

  MpiLibrary(String family, String path, String version) {
    this.family = family;
    this.path = path;
    this.version = version;
  }

  /** Returns its binary interface: {@code openmpi}, {@code mpich} or {@code abi}. */
  public String family() {
    return family;
  }

  @Override
  public String toString() {
    return version + (family.equals(STANDARD_ABI) ? ", standard ABI" : "") + " (" + path + ")";
  }
}
