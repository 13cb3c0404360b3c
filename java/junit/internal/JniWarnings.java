package mpi.junit.internal;

import java.util.regex.Pattern;

/** A JVM under {@code -Xcheck:jni} only prints what it finds, so its output has to be read. */
public final class JniWarnings {
  private static final Pattern WARNING =
      Pattern.compile(
          "WARNING in native method|WARNING: JNI local refs"
              + "|Warning: (SIG\\w+ handler|Calling other JNI functions)");

  private JniWarnings() {}

  /** Fails if the output holds such a warning. */
  public static void assertNone(String output) {
    if (WARNING.matcher(output).find()) {
      throw new AssertionError("-Xcheck:jni warned:\n" + output);
    }
  }
}
