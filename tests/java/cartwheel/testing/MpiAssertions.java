package cartwheel.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Field;
import mpi.MPI;
import mpi.MPIException;
import org.junit.jupiter.api.function.Executable;

/** Assertions on the exceptions that calls throw. */
public final class MpiAssertions {
  private MpiAssertions() {}

  /**
   * Asserts that {@code body} throws an MPIException of the class given, whose message starts with
   * {@code call} (such as "Comm.recv"), names that class and contains each of {@code parts}.
   */
  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  public static MPIException assertError(
      int errorClass, String call, Executable body, String... parts) {
    MPIException thrown = assertThrows(MPIException.class, body, call);
    String message = String.valueOf(thrown.getMessage());
    assertEquals(errorName(errorClass), errorName(thrown.getErrorClass()), message);
    assertTrue(message.startsWith(call + ": "), () -> "does not name " + call + ": " + message);
    assertContains(message, "(MPI_" + errorName(errorClass) + ")");
    assertContains(message, parts);
    return thrown;
  }

  /** Asserts that {@code text} contains each of {@code parts}. */
  public static void assertContains(String text, String... parts) {
    for (String part : parts) {
      assertTrue(text.contains(part), () -> "no \"" + part + "\" in: " + text);
    }
  }

  private static String errorName(int errorClass) {
    try {
      for (Field field : MPI.class.getFields()) {
        if (field.getName().startsWith("ERR_") && field.getInt(null) == errorClass) {
          return field.getName();
        }
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("MPI's constants are public", e);
    }
    return "error class " + errorClass;
  }
}
