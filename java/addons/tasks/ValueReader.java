package mpi.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectStreamClass;
import java.io.StreamCorruptedException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import mpi.internal.transport.Packet;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ValueWriter} has written. It cannot go on after it has thrown. */
final class ValueReader {
  private static final int UNREAD = -2;

  private final Scope scope;
  private final Packet packet;
  private final InputStream content;
  private final DataInputStream in;
  private @Nullable ObjectInput objects;
  private int nextTag = UNREAD;

  ValueReader(Scope scope, Packet packet) {
    this.scope = scope;
    this.packet = packet;
    content = packet.content();
    in = new DataInputStream(content);
  }

  /** Tells whether a value comes next. If the end of a list does, it passes that. */
  boolean hasNext() throws IOException {
    if (packet.noRoom != null) {
      throw packet.noRoom;
    }
    if (nextTag == UNREAD) {
      nextTag = in.read();
    }
    boolean isValue = nextTag > ValueWriter.END;
    if (!isValue) {
      nextTag = UNREAD;
    }
    return isValue;
  }

  String readText() throws IOException, ClassNotFoundException {
    return (String) requireNonNull(read());
  }

  @Nullable Object read() throws IOException, ClassNotFoundException {
    int tag = hasNext() ? nextTag : ValueWriter.END;
    nextTag = UNREAD;
    switch (tag) {
      case ValueWriter.NULL:
        return null;
      case ValueWriter.INT:
        return in.readInt();
      case ValueWriter.LONG:
        return in.readLong();
      case ValueWriter.DOUBLE:
        return in.readDouble();
      case ValueWriter.BOOLEAN:
        return in.readBoolean();
      case ValueWriter.STRING:
        return in.readUTF();
      case ValueWriter.TEXT:
        return readUtf8();
      case ValueWriter.SHARED:
        return scope.sharedNamed(in.readUTF());
      case ValueWriter.LAMBDA:
        return readLambda();
      case ValueWriter.FIRST_OBJECT:
        objects = new ObjectInput();
        return objects.readObject();
      case ValueWriter.OBJECT:
        return requireNonNull(objects).readObject();
      default:
        throw new StreamCorruptedException("a value has tag " + tag);
    }
  }

  private String readUtf8() throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }

  private Object readLambda() throws IOException, ClassNotFoundException {
    String shape = readUtf8();
    @Nullable Object[] captured = new Object[in.readUnsignedByte()];
    for (int i = 0; i < captured.length; i++) {
      captured[i] = read();
    }
    try {
      return scope.lambda(shape, captured);
    } catch (ReflectiveOperationException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      IOException thrown =
          new InvalidObjectException("all ranks need the same classes, but this one has: " + cause);
      thrown.initCause(cause);
      throw thrown;
    }
  }

  private final class ObjectInput extends ScopedInput {
    private final List<ObjectStreamClass> described = new ArrayList<>();

    ObjectInput() throws IOException {
      super(scope, content, packet.arrays);
    }

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
      int number = readInt();
      if (number == ValueWriter.NEW_CLASS) {
        number = described.size();
        described.add(super.readClassDescriptor());
      }
      return described.get(number);
    }
  }
}
