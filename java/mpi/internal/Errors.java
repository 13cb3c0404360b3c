package mpi.internal;

import java.lang.StackWalker.StackFrame;
import java.lang.reflect.Modifier;
import java.util.Iterator;
import java.util.stream.Stream;
import mpi.MPIException;

/** Makes the library's exceptions. They learn the call from the stack, so success pays nothing. */
public final class Errors {
  private Errors() {}

  /** An exception with the message {@code Class.method: cause (MPI_ERR_X)}. */
  public static MPIException of(int errorClass, String cause) {
    return new MPIException(errorClass, errorClass, message(errorClass, cause));
  }

  /** As {@link #of(int, String)}, caused by another exception. */
  public static MPIException of(int errorClass, String cause, Throwable underlying) {
    MPIException exception = of(errorClass, cause);
    exception.initCause(underlying);
    return exception;
  }

  /** One of the library's exceptions, made anew for the call that is running now. */
  public static MPIException again(MPIException earlier) {
    String message = String.valueOf(earlier.getMessage());
    String renamed = currentCall() + message.substring(message.indexOf(": "));
    return new MPIException(earlier.getErrorClass(), earlier.getErrorCode(), renamed);
  }

  /** A message without the call's name before it and the error class after it. */
  public static String causeOf(MPIException failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("^[\\w.$<>]+: ", "")
        .replaceFirst(" \\(MPI_ERR_\\w+\\)$", "");
  }

  /** Called by the native library. */
  static MPIException fromNative(int errorClass, int errorCode, String cause, boolean fatal) {
    MPIException exception = new MPIException(errorClass, errorCode, message(errorClass, cause));
    if (fatal) {
      Job.abort("has an error under a fatal error handler", exception, errorClass);
    }
    return exception;
  }

  private static String message(int errorClass, String cause) {
    return currentCall()
        + ": "
        + cause
        + " ("
        + EnvironmentNatives.errorClassName(errorClass)
        + ")";
  }

  /** The public method through which the program entered the library. */
  static String currentCall() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(Errors::outermostCall);
  }

  private static String outermostCall(Stream<StackFrame> stack) {
    String call = "MPI";
    for (Iterator<StackFrame> frames = stack.iterator(); frames.hasNext(); ) {
      StackFrame frame = frames.next();
      Class<?> owner = frame.getDeclaringClass();
      if (owner.getClassLoader() == null) {
        continue;
      }
      if (!owner.getName().startsWith("mpi.")
          || owner.getProtectionDomain() != Errors.class.getProtectionDomain()) {
        break;
      }
      if (Modifier.isPublic(owner.getModifiers()) && !owner.getName().startsWith("mpi.internal.")) {
        String type = owner.getName().substring(owner.getPackageName().length() + 1);
        String method = frame.getMethodName();
        call = (method.equals("<init>") ? "new " + type : type + "." + method).replace('$', '.');
      }
    }
    return call;
  }
}
