package mpi.tasks;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.zip.CRC32C;
import mpi.MPIException;
import mpi.internal.Constants;
import mpi.internal.support.Errors;
import mpi.internal.transport.Chunks;

/**
 * A file of records that is only appended to. docs/tasks.md describes the format.
 *
 * <p>It uses streams, since an interrupt of any thread would close a channel.
 */
final class JournalFile implements Closeable {
  static final int KEY_BYTES = 32;

  private static final byte[] MAGIC = "Cartwheel journal\n".getBytes(US_ASCII);
  private static final int VERSION = 1;
  private static final byte[] HEADER =
      ByteBuffer.allocate(MAGIC.length + Integer.BYTES).put(MAGIC).putInt(VERSION).array();

  // Where the fields of a record's head are, after the length of its content.
  private static final int KEY = Long.BYTES;
  private static final int CONTENT_SUM = KEY + KEY_BYTES;
  private static final int HEAD_SUM = CONTENT_SUM + Integer.BYTES;
  private static final int HEAD_BYTES = HEAD_SUM + Integer.BYTES;

  private final Path path;
  private final RandomAccessFile file;
  private final InputStream in;
  private final OutputStream out;
  private final byte[] buffer = new byte[64 << 10];

  /** The end of the last whole record. */
  private long end = HEADER.length;

  JournalFile(Path path) throws IOException {
    this.path = path;
    file = new RandomAccessFile(path.toFile(), "rw");
    in = new FileInputStream(file.getFD());
    out = new FileOutputStream(file.getFD());
  }

  /**
   * Takes the file for this job, reports each record's key and the position of its content, and
   * cuts off a torn end. It changes no file that it refuses.
   */
  void load(ObjLongConsumer<ByteBuffer> found) throws IOException, MPIException {
    if (isInUse()) {
      throw Errors.of(Constants.ERR_ACCESS, "the journal " + path + " is in use by another pool");
    }
    InputStream records = new BufferedInputStream(in, buffer.length);
    if (!hasHeader(records.readNBytes(HEADER.length))) {
      file.seek(0);
      file.write(HEADER);
      return;
    }
    long size = file.length();
    while (size - end >= HEAD_BYTES) {
      ByteBuffer head = ByteBuffer.wrap(records.readNBytes(HEAD_BYTES));
      long length = head.getLong(0);
      boolean isSound = head.getInt(HEAD_SUM) == sumOfHead(head) && length >= 0;
      if (isSound && length > size - end - HEAD_BYTES) {
        break;
      }
      if (!isSound || head.getInt(CONTENT_SUM) != sum(records, length)) {
        requireNothingMore(records);
        break;
      }
      found.accept(
          ByteBuffer.wrap(Arrays.copyOfRange(head.array(), KEY, CONTENT_SUM)), end + HEAD_BYTES);
      end += HEAD_BYTES + length;
    }
    file.setLength(end);
  }

  private boolean isInUse() {
    try {
      return file.getChannel().tryLock() == null;
    } catch (OverlappingFileLockException byThisProcess) {
      return true;
    } catch (IOException noLocks) {
      // Many clusters mount their file systems so.
      return false;
    }
  }

  /** False for a file that is new, or whose first write was cut short. */
  private boolean hasHeader(byte[] start) throws MPIException {
    int differs = Arrays.mismatch(start, HEADER);
    if (differs < 0 || differs == start.length) {
      return differs < 0;
    }
    String why =
        differs < MAGIC.length || start.length < HEADER.length
            ? " is not a journal of a TaskPool"
            : " is a journal of version "
                + ByteBuffer.wrap(start).getInt(MAGIC.length)
                + ", but this release reads version "
                + VERSION;
    throw Errors.of(Constants.ERR_BAD_FILE, path + why);
  }

  /** A crash can leave zeros after a bad record, but no further records. */
  private void requireNothingMore(InputStream rest) throws IOException, MPIException {
    for (int value = rest.read(); value >= 0; value = rest.read()) {
      if (value != 0) {
        throw Errors.of(
            Constants.ERR_BAD_FILE,
            "the journal "
                + path
                + " is damaged in the record at byte "
                + end
                + "; cut it to that length to keep the results before it");
      }
    }
  }

  private static int sumOfHead(ByteBuffer head) {
    CRC32C sum = new CRC32C();
    sum.update(head.duplicate().position(0).limit(HEAD_SUM));
    return (int) sum.getValue();
  }

  private int sum(InputStream content, long length) throws IOException {
    CRC32C sum = new CRC32C();
    for (long left = length; left > 0; left -= buffer.length) {
      sum.update(buffer, 0, content.readNBytes(buffer, 0, (int) Math.min(left, buffer.length)));
    }
    return (int) sum.getValue();
  }

  /** Reads from a position on, until the next call. */
  InputStream from(long position) throws IOException {
    file.seek(position);
    return new BufferedInputStream(in, 1 << 10);
  }

  /** Adds a record for each content. They are with the operating system when it returns. */
  void append(List<ByteBuffer> keys, List<Chunks> contents) throws IOException {
    if (file.length() != end) {
      // An earlier append has failed half way.
      file.setLength(end);
    }
    file.seek(end);
    OutputStream records = new BufferedOutputStream(out);
    for (int i = 0; i < contents.size(); i++) {
      Chunks content = contents.get(i);
      ByteBuffer head = ByteBuffer.allocate(HEAD_BYTES).putLong(content.size());
      head.put(keys.get(i).array()).putInt(sum(content.from(0), content.size()));
      records.write(head.putInt(sumOfHead(head)).array());
      content.writeTo(records);
    }
    records.flush();
    end = file.getFilePointer();
  }

  /** Waits for the disk. Any thread may, at any time. */
  void sync() throws IOException {
    file.getFD().sync();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
