package cartwheel.core.handles;

import static cartwheel.testing.MpiAssertions.assertContains;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cartwheel.testing.Checks;
import java.util.Arrays;
import java.util.List;
import mpi.Info;
import mpi.MPI;
import mpi.junit.MpiTest;

/** Info objects. */
class InfoTest {
  @MpiTest(ranks = 1)
  void keysStayInInsertionOrderAndCopiesAreIndependent() throws Exception {
    Info info = new Info();
    assertEquals(0, info.size());
    assertNull(info.get("missing"));
    info.set("zebra", "1");
    info.set("äpfel", "𝜋");
    info.set("zebra", "2");
    assertEquals(
        List.of(2, "zebra", "äpfel"), List.of(info.size(), info.getKey(0), info.getKey(1)));
    assertContains(info.toString(), "zebra");
    try (Info dup = info.dup();
        Info clone = info.clone()) {
      info.delete("zebra");
      assertNull(info.get("zebra"));
      assertEquals("äpfel", info.getKey(0));
      info.free();
      assertTrue(info.isNull());
      for (Info copy : List.of(dup, clone)) {
        assertEquals(List.of("2", "𝜋"), List.of(copy.get("zebra"), copy.get("äpfel")));
      }
    }
  }

  @MpiTest(ranks = 1)
  void theLongestKeyAndValueSurvive() throws Exception {
    String key = "k".repeat(MPI.MAX_INFO_KEY - 1);
    String value = "v".repeat(MPI.MAX_INFO_VAL - 1);
    try (Info info = new Info()) {
      info.set(key, value);
      assertEquals(key, info.getKey(0));
      assertEquals(value, info.get(key));
    }
  }

  @MpiTest(ranks = 1)
  void predefinedInfos() throws Exception {
    assertTrue(MPI.INFO_NULL.isNull());
    assertFalse(MPI.INFO_ENV.isNull());
    try (Info copy = MPI.INFO_ENV.dup()) {
      assertEquals(MPI.INFO_ENV.size(), copy.size());
    }
  }

  @MpiTest(ranks = 1)
  void badKeysAndValuesAreRefused() throws Exception {
    try (Checks checks = new Checks();
        Info info = new Info()) {
      for (String key : List.of("", "k".repeat(MPI.MAX_INFO_KEY + 1))) {
        checks.error(MPI.ERR_INFO_KEY, "Info.set", () -> info.set(key, "v"));
        checks.error(MPI.ERR_INFO_KEY, "Info.get", () -> info.get(key));
        checks.error(MPI.ERR_INFO_KEY, "Info.delete", () -> info.delete(key));
      }
      for (String noText : Arrays.asList(null, "a\0b")) {
        checks.error(MPI.ERR_ARG, "Info.set", () -> info.set(noText, "v"), "key");
        checks.error(MPI.ERR_ARG, "Info.set", () -> info.set("k", noText), "value");
        checks.error(MPI.ERR_ARG, "Info.get", () -> info.get(noText), "key");
        checks.error(MPI.ERR_ARG, "Info.delete", () -> info.delete(noText), "key");
      }
      checks.error(
          MPI.ERR_INFO_VALUE, "Info.set", () -> info.set("k", "v".repeat(MPI.MAX_INFO_VAL + 1)));
      checks.error(MPI.ERR_INFO_NOKEY, "Info.delete", () -> info.delete("missing"));
      checks.error(MPI.ERR_ARG, "Info.getKey", () -> info.getKey(0));
      checks.error(MPI.ERR_ARG, "Info.getKey", () -> info.getKey(-1));
      assertEquals(0, info.size());
    }
  }
}
