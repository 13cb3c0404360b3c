package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.natives.ProcessNatives;
import org.jspecify.annotations.Nullable;

/** Arranges the calls that start processes and connect jobs, whose arguments count on the root. */
final class Processes {
  private static final String[] NO_STRINGS = {};

  private static @Nullable Intercomm parent;

  private Processes() {}

  static synchronized Intercomm parent() throws MPIException {
    Lifecycle.checkRunning();
    if (parent == null) {
      parent = new Intercomm(ProcessNatives.parent());
    }
    return parent;
  }

  static Intercomm spawn(
      Comm comm,
      String @Nullable [] commands,
      String @Nullable [] @Nullable [] argv,
      int @Nullable [] maxprocs,
      Info @Nullable [] info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    boolean isRoot = ProcessNatives.isRoot(comm.handle, root);
    String[] programs = isRoot ? commands : NO_STRINGS;
    int[] lengths = new int[programs == null ? 0 : programs.length];
    String[] arguments = join(argv, lengths);
    if (isRoot && errcodes != null && maxprocs != null) {
      long needed = Arrays.stream(maxprocs).limit(lengths.length).asLongStream().sum();
      checkLength("errcodes", errcodes.length, needed);
    }
    long[] hints = info == null ? null : Arrays.stream(info).mapToLong(Handles::of).toArray();
    Intercomm children =
        new Intercomm(
            ProcessNatives.spawn(comm.handle, programs, arguments, lengths, maxprocs, hints, root));
    if (errcodes != null) {
      Arrays.fill(errcodes, 0, Math.min(errcodes.length, children.getRemoteSize()), MPI.SUCCESS);
    }
    return children;
  }

  /** The arguments of all commands in one array; {@code lengths} gets the number of each. */
  private static String[] join(String @Nullable [] @Nullable [] argv, int[] lengths)
      throws MPIException {
    List<String> all = new ArrayList<>();
    if (argv != null) {
      checkLength("argv", argv.length, lengths.length);
      for (int i = 0; i < lengths.length; i++) {
        String[] own = argv[i] == null ? NO_STRINGS : argv[i];
        lengths[i] = own.length;
        all.addAll(Arrays.asList(own));
      }
    }
    return all.toArray(NO_STRINGS);
  }

  private static void checkLength(String name, int length, long needed) throws MPIException {
    if (length < needed) {
      throw Failures.raise(
          MPI.ERR_ARG, name + " has " + length + " entries, but " + needed + " are needed");
    }
  }

  static Intercomm join(Comm comm, boolean accept, @Nullable String port, Info info, int root)
      throws MPIException {
    String name = ProcessNatives.isRoot(comm.handle, root) ? port : "";
    return new Intercomm(ProcessNatives.join(comm.handle, accept, name, Handles.of(info), root));
  }
}
