package mpi.tasks;

import java.util.BitSet;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import mpi.internal.transport.Packet;
import org.jspecify.annotations.Nullable;

/** A {@link Shared} value as rank 0 keeps it for the workers that will need it. */
final class Definition {
  final String name;
  final Scope scope;
  final Collection<Definition> needs;

  // For the dispatcher, under its lock.
  final BitSet holders = new BitSet();
  @Nullable Packet packet;

  private final Consumer<Definition> retire;
  private final AtomicBoolean isClosed = new AtomicBoolean();

  Definition(String name, Scope scope, ValueWriter written, Consumer<Definition> retire) {
    this.name = name;
    this.scope = scope;
    needs = written.needs;
    packet = written.packet;
    this.retire = retire;
  }

  boolean isClosed() {
    return isClosed.get();
  }

  void close() {
    if (isClosed.compareAndSet(false, true)) {
      retire.accept(this);
    }
  }
}
