package mpi.launch.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import mpi.internal.loader.NativeLibraries;
import mpi.internal.loader.PrivateFile;
import org.jspecify.annotations.Nullable;

/** The private folders of one job, which its {@link Keeper} removes. */
final class JobFolder {
  private static final Path SHARED_MEMORY = Path.of("/dev/shm");

  final Path path;

  /** The library that is built from {@code confine.c}. */
  final Path confinement;

  /** Where Open MPI is to keep its shared memory. */
  final @Nullable Path sharedMemory;

  JobFolder(Mpirun mpirun) throws IOException {
    PrivateFile library = NativeLibraries.unpack("confine");
    path = library.folder();
    confinement = Path.of(library.path());
    boolean needed = mpirun.family.equals(Mpirun.OPEN_MPI) && Files.isWritable(SHARED_MEMORY);
    try {
      sharedMemory =
          needed
              ? Files.createDirectory(
                  SHARED_MEMORY.resolve(path.getFileName() + ".shared"), PrivateFile.ownerOnly())
              : null;
    } catch (IOException e) {
      library.close();
      throw e;
    }
  }
}
