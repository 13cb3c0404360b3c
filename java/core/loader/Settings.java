package mpi.internal.loader;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads settings. The setting {@code a.b} is the system property {@code cartwheel.a.b}, or else the
 * environment variable {@code CARTWHEEL_A_B}. A blank value counts as none, and a bad one is an
 * {@link IllegalArgumentException} that names the setting.
 */
public final class Settings {
  private Settings() {}

  /** Returns the setting as it was given, or null. */
  public static @Nullable String text(String name) {
    String value = System.getProperty(property(name));
    if (value == null || value.isBlank()) {
      value = System.getenv(variable(name));
    }
    return value == null || value.isBlank() ? null : value;
  }

  /** Returns a whole number that is not negative. */
  public static long number(String name, long fallback) {
    String word = word(name);
    return word == null ? fallback : scaled(name, word, 0, "a whole number, 0 or more");
  }

  /** Returns a size in bytes. The suffixes k, m and g stand for powers of 1024. */
  public static long bytes(String name, long fallback) {
    String word = word(name);
    if (word == null) {
      return fallback;
    }
    int power = "kmg".indexOf(word.charAt(word.length() - 1)) + 1;
    String digits = power == 0 ? word : word.substring(0, word.length() - 1);
    return scaled(name, digits, 10 * power, "a size in bytes, such as 4096, 64k, 16m or 1g");
  }

  /** Returns a switch: true, yes, on or 1, against false, no, off or 0. */
  public static boolean flag(String name, boolean fallback) {
    String word = word(name);
    if (word == null) {
      return fallback;
    }
    switch (word) {
      case "true":
      case "yes":
      case "on":
      case "1":
        return true;
      case "false":
      case "no":
      case "off":
      case "0":
        return false;
      default:
        throw bad(name, "true or false");
    }
  }

  /** Returns {@code fallback} or one of the {@code others}, whatever case it was given in. */
  public static String choice(String name, String fallback, String... others) {
    String word = word(name);
    if (word == null || fallback.equalsIgnoreCase(word)) {
      return fallback;
    }
    for (String other : others) {
      if (other.equalsIgnoreCase(word)) {
        return other;
      }
    }
    throw bad(name, "one of " + fallback + ", " + String.join(", ", others));
  }

  /** Returns both spellings of a setting, for a message that says what to set. */
  public static String spell(String name) {
    return variable(name) + " (or -D" + property(name) + ")";
  }

  private static @Nullable String word(String name) {
    String value = text(name);
    return value == null ? null : value.strip().toLowerCase(Locale.ROOT);
  }

  private static long scaled(String name, String digits, int shift, String expected) {
    long value;
    try {
      value = Long.parseLong(digits);
    } catch (NumberFormatException e) {
      throw bad(name, expected);
    }
    if (value < 0 || value > Long.MAX_VALUE >> shift) {
      throw bad(name, expected);
    }
    return value << shift;
  }

  private static IllegalArgumentException bad(String name, String expected) {
    return new IllegalArgumentException(
        "the setting " + spell(name) + " is \"" + text(name) + "\", but must be " + expected);
  }

  private static String property(String name) {
    return "cartwheel.".concat(name);
  }

  private static String variable(String name) {
    return property(name).replace('.', '_').toUpperCase(Locale.ROOT);
  }
}
