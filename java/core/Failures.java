package mpi.internal;

import java.util.ServiceLoader;
import mpi.internal.natives.EnvironmentNatives;
import org.jspecify.annotations.Nullable;

/**
 * Makes the library's exceptions. They learn the call from the stack, so success pays nothing.
 *
 * <p>Their class belongs to the {@link Face}, so no method of the core or native declares them.
 */
public final class Failures {
  private Failures() {}

  /** An exception with the message {@code Class.method: cause (MPI_ERR_X)}. */
  public static Exception create(int errorClass, String cause, @Nullable Throwable underlying) {
    Exception exception =
        Found.FACE.newException(errorClass, errorClass, message(errorClass, cause));
    if (underlying != null) {
      exception.initCause(underlying);
    }
    return exception;
  }

  /** Throws what {@link #create} makes. Write {@code throw raise(...)} to tell the compiler so. */
  public static RuntimeException raise(int errorClass, String cause) {
    throw Failures.<RuntimeException>undeclared(create(errorClass, cause, null));
  }

  /** As {@link #raise(int, String)}, caused by another exception. */
  public static RuntimeException raise(int errorClass, String cause, Throwable underlying) {
    throw Failures.<RuntimeException>undeclared(create(errorClass, cause, underlying));
  }

  /** As {@link #raise(int, String)}, with the class by the name of its constant. */
  static RuntimeException raise(String errorClass, String cause, @Nullable Throwable underlying) {
    int number = EnvironmentNatives.constant(errorClass);
    throw Failures.<RuntimeException>undeclared(create(number, cause, underlying));
  }

  @SuppressWarnings("unchecked") // The cast is erased, so that any exception passes.
  private static <E extends Exception> RuntimeException undeclared(Exception exception) throws E {
    throw (E) exception;
  }

  /** Called by the native library, with the name of the class if MPI has not given its number. */
  static Exception fromNative(String className, int number, int code, String cause, boolean fatal) {
    int errorClass = className.isEmpty() ? number : EnvironmentNatives.constant(className);
    int errorCode = className.isEmpty() ? code : errorClass;
    Exception exception =
        Found.FACE.newException(errorClass, errorCode, message(errorClass, cause));
    if (fatal) {
      Job.abort("has an error under a fatal error handler", exception, errorClass);
    }
    return exception;
  }

  /** For when several requests have failed. The native library calls this too. */
  @SuppressWarnings("ReferenceEquality") // An exception cannot suppress itself.
  public static void suppress(Throwable first, Throwable later) {
    if (first != later) {
      first.addSuppressed(later);
    }
  }

  /** Looked up at the first failure, which spares every start the search. */
  private static final class Found {
    static final Face FACE =
        ServiceLoader.load(Face.class, Face.class.getClassLoader()).iterator().next();
  }

  private static String message(int errorClass, String cause) {
    return CallSite.ofThisThread()
        + ": "
        + cause
        + " ("
        + EnvironmentNatives.errorClassName(errorClass)
        + ")";
  }
}
