package mpi.tasks;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Says why the pool does not take something. */
final class Refusals {
  private Refusals() {}

  static RejectedExecutionException shutDown(String call) {
    return new RejectedExecutionException("TaskPool." + call + ": the pool has been shut down");
  }

  /** Writes a value, or says what in it is at fault. Its {@code role} is such as "the task". */
  static void writeOrRefuse(ValueWriter writer, @Nullable Object value, String call, String role) {
    try {
      writer.write(value);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw unserializable(call, role, value, e);
    }
  }

  static RejectedExecutionException unserializable(
      String call, String role, @Nullable Object value, Throwable thrown) {
    String why =
        value != null && thrown instanceof NotSerializableException
            ? explain(value, String.valueOf(thrown.getMessage()))
            : thrown.toString();
    return new RejectedExecutionException(
        "TaskPool." + call + ": " + role + " cannot be serialized: " + why, thrown);
  }

  private static String explain(Object value, String culprit) {
    if (value.getClass().isSynthetic() && !(value instanceof Serializable)) {
      return "it is a plain lambda; write it in a call on a TaskPool, or as an mpi.tasks.Task";
    }
    try {
      SerializedLambda form = Lambdas.open(value);
      for (int i = 0; form != null && i < form.getCapturedArgCount(); i++) {
        Object captured = form.getCapturedArg(i);
        if (!isSerializable(captured)) {
          boolean isThis =
              i == 0
                  && form.getImplMethodKind() != MethodHandleInfo.REF_invokeStatic
                  && form.getImplMethodName().startsWith("lambda$");
          return nameOf(form)
              + " captures "
              + (isThis ? "this, " : "")
              + holding(captured, culprit);
        }
      }
    } catch (IOException closed) {
      // The class at fault can still be named.
    }
    return "it is " + holding(value, culprit);
  }

  private static String holding(Object value, String culprit) {
    String type = value.getClass().getTypeName();
    return "a "
        + type
        + (type.equals(culprit) ? "" : " that holds a " + culprit)
        + ", which is not Serializable";
  }

  /** The compiler calls a lambda's method {@code lambda$main$...} if it stands in {@code main}. */
  private static String nameOf(SerializedLambda form) {
    String type = form.getImplClass().replace('/', '.');
    String[] words = form.getImplMethodName().split("\\$", -1);
    return words[0].equals("lambda") && words.length > 2
        ? "the lambda in " + type + (words[1].equals("null") ? "" : "." + words[1])
        : type + "::" + form.getImplMethodName();
  }

  private static boolean isSerializable(Object value) {
    try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
      out.writeObject(value);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
