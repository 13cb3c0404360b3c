package mpi.internal.loader;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("project")
class SettingsTest {
  private static final String NAME = "some.name";

  private static String set(String value) {
    System.setProperty("cartwheel." + NAME, value);
    return NAME;
  }

  @AfterEach
  void clear() {
    System.clearProperty("cartwheel." + NAME);
  }

  @Test
  void absentOrBlankGivesTheFallback() {
    assertNull(Settings.text(NAME));
    assertEquals(7, Settings.number(set(" "), 7));
    assertEquals(7, Settings.bytes(set(""), 7));
    assertTrue(Settings.flag(NAME, true));
    assertEquals("auto", Settings.choice(NAME, "auto", "never"));
  }

  @Test
  void valuesAreReadInAnyCase() {
    assertEquals(12, Settings.number(set(" 12 "), 0));
    assertEquals(100, Settings.bytes(set("100"), 0));
    assertEquals(65536, Settings.bytes(set("64k"), 0));
    assertEquals(3L << 20, Settings.bytes(set("3M"), 0));
    assertEquals(5L << 30, Settings.bytes(set("5g"), 0));
    assertTrue(Settings.flag(set("ON"), false));
    assertFalse(Settings.flag(set("0"), true));
    assertEquals("never", Settings.choice(set("Never"), "auto", "never"));
  }

  @Test
  void badValuesNameTheSetting() {
    for (String value : List.of("k", "-1", "1.5m", "12t", "9000000000g", "lots")) {
      set(value);
      assertThrows(IllegalArgumentException.class, () -> Settings.bytes(NAME, 0), value);
      assertThrows(IllegalArgumentException.class, () -> Settings.number(NAME, 0), value);
      assertThrows(IllegalArgumentException.class, () -> Settings.flag(NAME, true), value);
    }
    assertEquals(
        "the setting CARTWHEEL_SOME_NAME (or -Dcartwheel.some.name) is \"lots\", but must be one of"
            + " auto, never",
        assertThrows(IllegalArgumentException.class, () -> Settings.choice(NAME, "auto", "never"))
            .getMessage());
  }
}
