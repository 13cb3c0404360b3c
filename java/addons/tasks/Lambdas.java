package mpi.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a serializable lambda apart into its shape, which is the same for all of its class, and
 * what it captures. Both ends remember the shape, which Java serialization works out each time.
 */
final class Lambdas {
  /** No name or descriptor of a {@link SerializedLambda} can have one. */
  private static final String SEPARATOR = ".";

  private static final ClassValue<Optional<Opener>> OPENERS =
      new ClassValue<>() {
        @Override
        protected Optional<Opener> computeValue(Class<?> type) {
          // A named module may be closed to reflection.
          boolean mayBeOne =
              type.isSynthetic()
                  && Serializable.class.isAssignableFrom(type)
                  && !type.getModule().isNamed();
          try {
            return mayBeOne ? Optional.of(new Opener(type)) : Optional.empty();
          } catch (NoSuchMethodException noLambda) {
            return Optional.empty();
          }
        }
      };

  private Lambdas() {}

  /** Returns null if the value is no lambda that can be opened. */
  static @Nullable SerializedLambda open(Object value) throws IOException {
    Opener opener = OPENERS.get(value.getClass()).orElse(null);
    try {
      Object form = opener == null ? null : opener.writeReplace.invoke(value);
      return form instanceof SerializedLambda ? (SerializedLambda) form : null;
    } catch (ReflectiveOperationException e) {
      throw new IOException(e);
    }
  }

  /** In UTF-8, for a lambda and what {@link #open} has made of it. */
  static byte[] shapeOf(Object lambda, SerializedLambda form) {
    Opener opener = OPENERS.get(lambda.getClass()).orElseThrow();
    byte[] shape = opener.shape;
    if (shape == null) {
      shape =
          String.join(
                  SEPARATOR,
                  form.getCapturingClass(),
                  form.getFunctionalInterfaceClass(),
                  form.getFunctionalInterfaceMethodName(),
                  form.getFunctionalInterfaceMethodSignature(),
                  String.valueOf(form.getImplMethodKind()),
                  form.getImplClass(),
                  form.getImplMethodName(),
                  form.getImplMethodSignature(),
                  form.getInstantiatedMethodType())
              .getBytes(UTF_8);
      opener.shape = shape;
    }
    return shape;
  }

  private static final class Opener {
    final Method writeReplace;
    volatile byte @Nullable [] shape;

    Opener(Class<?> type) throws NoSuchMethodException {
      writeReplace = type.getDeclaredMethod("writeReplace");
      writeReplace.setAccessible(true);
    }
  }

  /** Makes the lambdas of one shape, by the method that the compiler has provided for that. */
  static final class Maker {
    private final String[] words;
    private final int kind;
    private final Class<?> capturing;
    private final Method deserialize;

    Maker(String shape, Scope scope) throws ReflectiveOperationException {
      words = shape.split("\\" + SEPARATOR, -1);
      kind = Integer.parseInt(words[4]);
      capturing = scope.classNamed(words[0].replace('/', '.'));
      deserialize = capturing.getDeclaredMethod("$deserializeLambda$", SerializedLambda.class);
      deserialize.setAccessible(true);
    }

    Object make(@Nullable Object[] captured) throws ReflectiveOperationException {
      return deserialize.invoke(
          null,
          new SerializedLambda(
              capturing, words[1], words[2], words[3], kind, words[5], words[6], words[7], words[8],
              captured));
    }
  }
}
