package mpi.launch.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import mpi.internal.loader.BundledMpi;
import mpi.internal.loader.Platform;

/**
 * The command and the environment with which an MPI's launcher runs a plan. Variables are used
 * where they can be, since an MPI ignores those that it does not know, but not an option.
 */
final class MpirunProcess {
  /** What an outer launcher has told this process about its own place in a job. */
  private static final List<String> OUTER_JOB =
      List.of("OMPI_COMM_WORLD_", "PMI_", "PMIX_RANK", "MPI_LOCAL", "HYDI_CONTROL_FD");

  private static final Set<String> OF_THIS_HOST =
      Set.of("HOSTNAME", "HOST", "DISPLAY", "SSH_AUTH_SOCK", "XDG_RUNTIME_DIR", "_");

  private final Plan plan;
  private final Mpirun mpirun;
  private final List<String> command;
  private final ProcessBuilder process = new ProcessBuilder();
  private final Map<String, String> environment = process.environment();

  private MpirunProcess(Plan plan, Mpirun mpirun) {
    this.plan = plan;
    this.mpirun = mpirun;
    command = new ArrayList<>(mpirun.command);
  }

  static ProcessBuilder of(Plan plan, Mpirun mpirun, JobFolder folder) throws IOException {
    return new MpirunProcess(plan, mpirun).build(folder);
  }

  private ProcessBuilder build(JobFolder folder) throws IOException {
    leaveOuterJob();
    environment.putAll(plan.environment);
    environment.put(Keeper.MARK, folder.path.toString());
    if (mpirun.bundle != null) {
      environment.put("CARTWHEEL_MPI", mpirun.bundle.toString());
      prefer(BundledMpi.environment(plan.isOnThisHost()));
    }
    prefer(
        Map.of(
            "OMPI_ALLOW_RUN_AS_ROOT", "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1",
            "OMPI_MCA_rmaps_base_oversubscribe", "1",
            "PRTE_MCA_rmaps_default_mapping_policy", "slot:oversubscribe",
            // A JVM that is bound to one core shares it with its compilers and its collector.
            "OMPI_MCA_hwloc_base_binding_policy", "none",
            "PRTE_MCA_hwloc_default_binding_policy", "none"));
    List<String> rank;
    if (plan.hosts == null || plan.isOnThisHost()) {
      stayOnThisHost(folder);
      Path script = Jvm.write(folder.path.resolve("rank.sh"), RankScript.local(plan, folder.path));
      rank = List.of("/bin/sh", script.toString());
    } else {
      reachOtherHosts(plan.hosts.place(plan.ranks));
      boolean isOpenMpi = mpirun.family.equals(Mpirun.OPEN_MPI);
      rank =
          List.of(
              "/bin/sh", "-c", isOpenMpi ? RankScript.filtered(plan) : RankScript.inPlace(plan));
    }
    command.addAll(plan.mpirunOptions);
    command.addAll(List.of("-n", String.valueOf(plan.ranks)));
    command.addAll(rank);
    return process
        .command(command)
        .directory(plan.directory == null ? null : plan.directory.toFile());
  }

  private void leaveOuterJob() {
    for (String name : System.getenv().keySet()) {
      for (String prefix : OUTER_JOB) {
        if (name.startsWith(prefix)) {
          environment.remove(name);
        }
      }
    }
  }

  private void stayOnThisHost(JobFolder folder) throws IOException {
    String loopback = Platform.isLinux() ? "lo" : "lo0";
    environment.remove("OMPI_MCA_btl_tcp_if_exclude");
    for (String name :
        List.of("HYDRA_IFACE", "FI_TCP_IFACE", "FI_SOCKETS_IFACE", "OMPI_MCA_btl_tcp_if_include")) {
      environment.put(name, loopback);
    }
    boolean crowded = plan.ranks > Runtime.getRuntime().availableProcessors();
    prefer(
        Map.of(
            "HYDRA_LAUNCHER", "fork",
            "UCX_TLS", "self,sm",
            "OMPI_MCA_pml", "ob1",
            // Only TCP reaches a job that is spawned or connected to.
            "OMPI_MCA_btl", "self,vader,tcp",
            "OMPI_MCA_mpi_yield_when_idle", crowded ? "1" : "0",
            "OMPI_MCA_orte_tmpdir_base", folder.path.toString(),
            "PRTE_MCA_prte_tmpdir_base", folder.path.toString()));
    if (folder.sharedMemory != null) {
      for (String part : List.of("btl_vader", "btl_sm", "osc_sm", "osc_rdma")) {
        prefer(Map.of("OMPI_MCA_" + part + "_backing_directory", folder.sharedMemory.toString()));
      }
    }
    if (Platform.isLinux()) {
      preload(folder.confinement);
    }
    // In a batch system's job, either launcher would use all of that job's hosts.
    if (plan.mpirun.isEmpty() && mpirun.family.equals(Mpirun.MPICH)) {
      command.addAll(List.of("-hosts", "127.0.0.1"));
    } else if (plan.mpirun.isEmpty() && mpirun.family.equals(Mpirun.OPEN_MPI)) {
      command.addAll(List.of("--host", "localhost:" + plan.ranks));
    }
  }

  private void preload(Path library) {
    // LD_PRELOAD is split at spaces, and LD_LIBRARY_PATH is not.
    if (library.toString().contains(" ")) {
      append("LD_LIBRARY_PATH", String.valueOf(library.getParent()));
      append("LD_PRELOAD", String.valueOf(library.getFileName()));
    } else {
      append("LD_PRELOAD", library.toString());
    }
  }

  private void reachOtherHosts(String hosts) {
    if (!mpirun.family.equals(Mpirun.OPEN_MPI)) {
      command.addAll(List.of("-hosts", hosts, "-prepend-pattern", TaggedOutput.PATTERN));
      return;
    }
    command.addAll(List.of("--host", hosts));
    for (String name : environment.keySet()) {
      if (name.matches("(?!OMPI_|PRTE_)\\w+") && !OF_THIS_HOST.contains(name)) {
        command.addAll(List.of("-x", name));
      }
    }
  }

  /** Sets variables unless the user has. */
  private void prefer(Map<String, String> variables) {
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      environment.putIfAbsent(variable.getKey(), variable.getValue());
    }
  }

  private void append(String variable, String entry) {
    String list = environment.getOrDefault(variable, "");
    environment.put(variable, list.isEmpty() ? entry : list + ":" + entry);
  }
}
