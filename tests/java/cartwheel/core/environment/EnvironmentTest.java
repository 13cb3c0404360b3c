package cartwheel.core.environment;

import static cartwheel.testing.MpiAssertions.assertContains;
import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.core.fixtures.World;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import mpi.MPI;
import mpi.MPIException;
import mpi.Version;
import mpi.internal.natives.EnvironmentNatives;
import mpi.junit.MpiTest;

/** Constants, versions, clocks and exceptions, in a running job. */
class EnvironmentTest {
  @MpiTest(ranks = 1)
  void versionsAndNames() throws Exception {
    Version version = MPI.getVersion();
    assertEquals(
        List.of(MPI.VERSION, MPI.SUBVERSION),
        List.of(version.getVersion(), version.getSubVersion()));
    assertTrue(version.getVersion() >= 3);
    assertContains(version.toString(), MPI.VERSION + "." + MPI.SUBVERSION);
    assertContains(MPI.getLibVersion(), MPI.PROC_NULL == -2 ? "Open MPI" : "MPICH");
    String host = Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    assertTrue(!MPI.getProcessorName().isEmpty() && host.startsWith(MPI.getProcessorName()));
  }

  @MpiTest(ranks = 1)
  void theClockCountsSeconds() throws Exception {
    long outerStart = System.nanoTime();
    double start = MPI.wtime();
    Thread.sleep(20);
    double elapsed = MPI.wtime() - start;
    assertTrue(
        elapsed > 0.015 && elapsed < (System.nanoTime() - outerStart) / 1e9 + 0.01, elapsed + " s");
    assertTrue(MPI.wtick() > 0 && MPI.wtick() < 0.01);
  }

  @MpiTest(ranks = 1)
  void errorClassesAreDistinctAndNotSuccess() throws Exception {
    Map<Integer, String> names = new HashMap<>(Map.of(MPI.SUCCESS, "SUCCESS"));
    for (Field field : MPI.class.getFields()) {
      if (field.getName().startsWith("ERR_")) {
        assertNull(names.put(field.getInt(null), field.getName()), field.getName());
      }
    }
    assertEquals(0, MPI.SUCCESS);
    assertTrue(
        names
            .keySet()
            .containsAll(
                List.of(
                    MPI.ERR_SYSRESOURCE,
                    MPI.ERR_RMA_RANGE,
                    MPI.ERR_RMA_ATTACH,
                    MPI.ERR_RMA_SHARED,
                    MPI.ERR_RMA_FLAVOR)));
  }

  @MpiTest(ranks = 1)
  void exceptionsThatProgramsMake() {
    Throwable cause = new IOException("disk");
    assertEquals("mine", new MPIException("mine").getMessage());
    assertSame(cause, new MPIException(cause).getCause());
    MPIException refused =
        assertError(MPI.ERR_COUNT, "Comm.bcast", () -> COMM_SELF.bcast(null, -1, MPI.INT, 0));
    assertEquals(MPI.ERR_COUNT, refused.getErrorCode());
  }

  @MpiTest(ranks = 1)
  void aPanicInRustIsAnExceptionAndTheJobGoesOn() throws Exception {
    MPIException thrown =
        assertThrows(MPIException.class, () -> EnvironmentNatives.panic("on purpose"));
    assertEquals(MPI.ERR_INTERN, thrown.getErrorClass());
    assertContains(thrown.getMessage(), "on purpose");
    MPI.pControl(1, "ignored");
    World.assertUsable(COMM_WORLD);
  }

  @MpiTest(ranks = 1)
  @SuppressWarnings("InstantiationOfUtilityClass")
  void librariesThatRecogniseTheBindingsByReflectionStillDo() throws Exception {
    Class<?> mpi = new MPI().getClass();
    assertFalse(Modifier.isPublic(mpi.getDeclaredMethod("Finalize_jni").getModifiers()));
    Stream.<Member>concat(
            Arrays.stream(mpi.getDeclaredFields()), Arrays.stream(mpi.getDeclaredMethods()))
        .forEach(
            member ->
                assertFalse(Set.of("logger", "j", "nativeFinish").contains(member.getName())));
  }
}
