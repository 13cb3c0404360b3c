package mpi.tasks;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;
import mpi.internal.transport.Chunks;
import org.jspecify.annotations.Nullable;

/**
 * The results of earlier runs, and the place for this one's.
 *
 * <p>A result is found by a digest of its task and not by its position, so a run with other inputs
 * never gets a wrong one. Each record serves once in a run, so equal tasks keep their own results.
 */
final class Journal {
  private final Path path;
  private final JournalFile file;

  /** The earliest unused record for each key. */
  private final Map<ByteBuffer, Entry> earlier = new HashMap<>();

  private long unused;
  private volatile boolean isUnsynced;
  private volatile @Nullable IOException syncFailure;

  private Journal(Path path, JournalFile file) {
    this.path = path;
    this.file = file;
  }

  static Journal open(Path path) throws MPIException {
    try {
      Journal journal = new Journal(path, new JournalFile(path));
      try {
        journal.file.load(journal::note);
      } catch (Throwable thrown) {
        journal.file.close();
        throw thrown;
      }
      return journal;
    } catch (IOException | UnsupportedOperationException e) {
      throw Errors.of(Constants.ERR_IO, "cannot open the journal " + path + ": " + e, e);
    }
  }

  private void note(ByteBuffer key, long position) {
    Entry entry = new Entry(position);
    Entry first = earlier.putIfAbsent(key, entry);
    if (first != null) {
      first.last.next = entry;
      first.last = entry;
    }
    unused++;
  }

  /** The key of a value in some role: as a task, or as an input of the function of that name. */
  static ByteBuffer keyOf(String role, @Nullable Object value) throws IOException {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has it", e);
    }
    try (ObjectOutputStream out =
        new ObjectOutputStream(new DigestOutputStream(OutputStream.nullOutputStream(), digest))) {
      out.writeUTF(role);
      out.writeObject(value);
    }
    return ByteBuffer.wrap(digest.digest());
  }

  /** Tells whether an earlier run has the result. If so it adds that to the reply, or a failure. */
  synchronized boolean replay(ByteBuffer key, Scope scope, Reply reply) {
    Entry entry = earlier.remove(key);
    if (entry == null) {
      return false;
    }
    if (entry.next != null) {
      earlier.put(key, entry.next);
    }
    unused--;
    try {
      reply.results.add(new ScopedInput(scope, file.from(entry.position)).readObject());
    } catch (Throwable thrown) {
      reply.failure = failure("cannot read a result from ", thrown);
    }
    return true;
  }

  /** Records the reply's results. If that fails, so do their tasks. */
  synchronized void record(List<ByteBuffer> keys, Reply reply) {
    try {
      List<Chunks> contents = new ArrayList<>();
      for (Object result : reply.results) {
        Chunks content = new Chunks();
        try (ObjectOutputStream out = new ObjectOutputStream(content)) {
          out.writeObject(result);
        }
        contents.add(content);
      }
      file.append(keys, contents);
      isUnsynced = true;
    } catch (Throwable thrown) {
      reply.results.clear();
      reply.failure = failure("cannot write to ", thrown);
    }
  }

  private Failure failure(String what, Throwable thrown) {
    return new Failure(Failure.JOURNAL, 0, new IOException(what + path + ": " + thrown, thrown));
  }

  /** Puts the new records on the disk. {@link #close} reports a failure. */
  void sync() {
    if (isUnsynced) {
      isUnsynced = false;
      try {
        file.sync();
      } catch (IOException e) {
        syncFailure = e;
      }
    }
  }

  /** A run that has not asked for all results may have done their work again. */
  synchronized void mentionUnused() {
    if (unused > 0) {
      System.err.println(
          "Cartwheel: this run did not ask for "
              + unused
              + " of the results in "
              + path
              + ". A result is reused only for the same code, captured values and input.");
    }
  }

  void close() throws MPIException {
    try (file) {
      sync();
      IOException failure = syncFailure;
      if (failure != null) {
        throw failure;
      }
    } catch (IOException e) {
      throw Errors.of(Constants.ERR_IO, "cannot write to the journal " + path + ": " + e, e);
    }
  }

  private static final class Entry {
    final long position;
    @Nullable Entry next;

    /** The last with the same key, while the file is being loaded. */
    Entry last = this;

    Entry(long position) {
      this.position = position;
    }
  }
}
