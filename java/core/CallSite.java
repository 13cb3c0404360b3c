package mpi.internal;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Modifier;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds in a stack, from its top, the public method through which a program entered the library.
 */
public final class CallSite {
  private @Nullable String call;

  static String ofThisThread() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(CallSite::callIn);
  }

  private static String callIn(Stream<StackFrame> stack) {
    CallSite site = new CallSite();
    for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
      StackFrame frame = frames.next();
      if (!site.goesOnThrough(frame.getDeclaringClass(), frame.getMethodName())) {
        break;
      }
    }
    return site.call();
  }

  /** Takes the next frame, and returns false if that is the program's. */
  public boolean goesOnThrough(@Nullable Class<?> owner, String method) {
    if (owner != null && owner.getClassLoader() == null) {
      return true;
    }
    if (owner == null
        || !owner.getName().startsWith("mpi.")
        || owner.getProtectionDomain() != CallSite.class.getProtectionDomain()) {
      return false;
    }
    if (Modifier.isPublic(owner.getModifiers()) && !owner.getName().startsWith("mpi.internal.")) {
      String type = owner.getName().substring(owner.getPackageName().length() + 1);
      call = (method.equals("<init>") ? "new " + type : type + "." + method).replace('$', '.');
    }
    return true;
  }

  /** Such as {@code Ring.java:14}. */
  public static String place(StackTraceElement frame) {
    String file = frame.getFileName() == null ? frame.getClassName() : frame.getFileName();
    return frame.getLineNumber() < 0 ? file : file + ":" + frame.getLineNumber();
  }

  /** False on a thread of the library's own. */
  public boolean isFound() {
    return call != null;
  }

  public String call() {
    return call == null ? "MPI" : call;
  }
}
