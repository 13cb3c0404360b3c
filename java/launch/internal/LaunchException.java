package mpi.launch.internal;

/** A reason why a job cannot start. The message is for the user, and says all that matters. */
public final class LaunchException extends Exception {
  private static final long serialVersionUID = 1;

  public LaunchException(String message) {
    super(message);
  }

  public LaunchException(String message, Throwable cause) {
    super(message, cause);
  }
}
