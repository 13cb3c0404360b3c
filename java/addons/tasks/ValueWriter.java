package mpi.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectStreamClass;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import mpi.internal.SplitOutput;
import mpi.internal.transport.Packet;
import org.jspecify.annotations.Nullable;

/**
 * Writes values into a packet, each as it is at that moment and sharing nothing with the others.
 * {@link ValueReader} reads them.
 *
 * <p>A value is a tag and its data. Numbers, short strings and lambdas have forms of their own,
 * since Java serialization would take longer than a small task. Under a filter each value is an
 * ordinary stream, so that the filter's classes and limits mean what they always do.
 */
final class ValueWriter {
  static final int END = 0;
  static final int NULL = 1;
  static final int INT = 2;
  static final int LONG = 3;
  static final int DOUBLE = 4;
  static final int BOOLEAN = 5;
  static final int STRING = 6;
  static final int LAMBDA = 7;
  static final int SHARED = 8;
  static final int TEXT = 9;

  /** An object that starts a stream of Java serialization. */
  static final int FIRST_OBJECT = 10;

  static final int OBJECT = 11;

  /** In place of the number of a class that the stream has described before. */
  static final int NEW_CLASS = -1;

  private static final int LONGEST_STRING = 1000;

  final Packet packet;

  /** The shared values that a reader must have. */
  final Set<Definition> needs = new LinkedHashSet<>();

  private final Scope scope;
  private final DataOutputStream out;
  private @Nullable ObjectOutput objects;
  private boolean mustReset;
  private long arrayBytes;

  ValueWriter(Scope scope, long stamp) {
    this.scope = scope;
    packet = Packet.empty(stamp);
    out = new DataOutputStream(packet.stream);
  }

  /** The size of the packet so far. */
  long bytes() {
    return packet.stream.size() + arrayBytes;
  }

  /** Leaves the packet as it was if it throws. */
  void write(@Nullable Object value) throws IOException {
    long size = packet.stream.size();
    int arrays = packet.arrays.size();
    try {
      if (scope.isFiltered && value != null) {
        objects = null;
        writeObject(value);
      } else {
        mustReset = true;
        writeCompact(value);
      }
    } catch (Throwable thrown) {
      packet.stream.truncate(size);
      packet.arrays.subList(arrays, packet.arrays.size()).clear();
      objects = null;
      throw thrown;
    }
    while (arrays < packet.arrays.size()) {
      arrayBytes += SplitOutput.bytesOf(packet.arrays.get(arrays++));
    }
  }

  /** Writes a string of the pool's own, which no filter sees. */
  void writeText(String text) {
    try {
      out.write(TEXT);
      writeBytes(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a number of the pool's own. */
  void writeNumber(long number) {
    try {
      out.write(LONG);
      out.writeLong(number);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void writeShared(Shared<?> shared) throws IOException {
    need(shared);
    out.write(SHARED);
    out.writeUTF(shared.name);
  }

  /** Marks the end of a list of values. */
  void end() {
    packet.stream.write(END);
  }

  private void writeCompact(@Nullable Object value) throws IOException {
    if (value == null) {
      out.write(NULL);
    } else if (value instanceof Integer) {
      out.write(INT);
      out.writeInt((Integer) value);
    } else if (value instanceof Long) {
      writeNumber((Long) value);
    } else if (value instanceof Double) {
      out.write(DOUBLE);
      out.writeLong(Double.doubleToRawLongBits((Double) value));
    } else if (value instanceof Boolean) {
      out.write(BOOLEAN);
      out.writeBoolean((Boolean) value);
    } else if (value instanceof String && ((String) value).length() <= LONGEST_STRING) {
      out.write(STRING);
      out.writeUTF((String) value);
    } else if (value instanceof Shared) {
      writeShared((Shared<?>) value);
    } else {
      SerializedLambda form = Lambdas.open(value);
      if (form == null) {
        writeObject(value);
      } else {
        writeLambda(value, form);
      }
    }
  }

  private void writeLambda(Object lambda, SerializedLambda form) throws IOException {
    out.write(LAMBDA);
    writeBytes(Lambdas.shapeOf(lambda, form));
    out.write(form.getCapturedArgCount());
    for (int i = 0; i < form.getCapturedArgCount(); i++) {
      writeCompact(form.getCapturedArg(i));
    }
  }

  private void writeBytes(byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private void writeObject(Object value) throws IOException {
    if (objects == null) {
      out.write(FIRST_OBJECT);
      objects = new ObjectOutput();
    } else {
      out.write(OBJECT);
      if (mustReset) {
        objects.reset();
      }
    }
    mustReset = false;
    objects.writeObject(value);
    objects.flush();
  }

  @SuppressWarnings("ReferenceEquality") // Each end has one scope, and one object for each name.
  private void need(Shared<?> shared) throws InvalidObjectException {
    Definition definition = shared.definition;
    if (definition == null ? scope.shared.get(shared.name) != shared : definition.scope != scope) {
      throw new InvalidObjectException("a Shared belongs to another pool");
    }
    if (definition != null) {
      if (definition.isClosed()) {
        throw new InvalidObjectException("a Shared has been closed");
      }
      needs.add(definition);
    }
  }

  /** Describes each class once, though it forgets the objects after each value. */
  private final class ObjectOutput extends SplitOutput {
    private final Map<ObjectStreamClass, Integer> described = new HashMap<>();

    ObjectOutput() throws IOException {
      super(packet.stream, packet.arrays, true);
    }

    @Override
    protected Object replaceObject(Object object) throws IOException {
      if (object instanceof Shared) {
        need((Shared<?>) object);
      }
      return super.replaceObject(object);
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass type) throws IOException {
      Integer number = described.putIfAbsent(type, described.size());
      writeInt(number == null ? NEW_CLASS : number);
      if (number == null) {
        super.writeClassDescriptor(type);
      }
    }
  }
}
