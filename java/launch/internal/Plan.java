package mpi.launch.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a job runs, and where. Whoever starts the job fills this in. */
public final class Plan {
  /** The number of ranks, or 0 if none was asked for. */
  public int ranks;

  /** Where the ranks run, or null for this host. */
  public @Nullable Hosts hosts;

  /** The ranks' working folder, or null for this JVM's. */
  public @Nullable Path directory;

  /** Variables that the ranks get besides this JVM's. */
  public final Map<String, String> environment = new LinkedHashMap<>();

  public final List<String> jvmOptions = new ArrayList<>();
  public final List<String> classPath = new ArrayList<>();

  /** A class, a {@code .java} file or a jar; empty if there is none. */
  public String program = "";

  public boolean programIsJar;

  public final List<String> arguments = new ArrayList<>();

  /** Whether {@code main} gets the rank and the number of ranks before the arguments. */
  public boolean passesRankAndSize;

  /** Whether each line of output starts with its rank. */
  public boolean labelsOutput;

  /** The port on which a rank waits for a debugger, by rank. */
  public final Map<Integer, Integer> debugPorts = new LinkedHashMap<>();

  /** The MPI's launcher with its options. If it is empty, the launcher is looked for. */
  public final List<String> mpirun = new ArrayList<>();

  /** Further options for the MPI's launcher. */
  public final List<String> mpirunOptions = new ArrayList<>();

  /**
   * If this is set, the job has no input and prints into {@code .log} files here: the MPI's
   * launcher into {@link Job#LAUNCHER_LOG}, and each rank into the one that its variable {@link
   * Job#LOG_VARIABLE} names. Otherwise the job has this JVM's input and outputs.
   */
  public @Nullable Path logFolder;

  public Plan() {}

  boolean isOnThisHost() {
    return hosts == null || hosts.areThisHost();
  }
}
