package mpi.internal.bridge;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import mpi.internal.bridge.Codes.ListPlace;
import mpi.internal.bridge.Codes.Mail;
import mpi.internal.bridge.Codes.Report;
import mpi.internal.bridge.Codes.ReportFlag;
import org.jspecify.annotations.Nullable;

/**
 * The native memory that a thread shares with its calls: lists go in, and statuses come out. Java
 * reads and writes it in a nanosecond, where JNI needs twenty for each array.
 */
public final class Mailbox {
  /** What {@link #add} takes before a call's first list. */
  public static final long NO_LIST = (long) Mail.LISTS << 32;

  /** The place of the report on a call that has a status of its own. */
  public static final int STATUS = Mail.STATUS;

  private static final long LONGS = 1L << ListPlace.LONGS_SHIFT;
  private static final int FIRST_WORDS = 128;
  private static final ThreadLocal<@Nullable Mailbox> OF_OTHERS = new ThreadLocal<>();

  /** That of the thread that called Init, which is found more quickly. Only it writes this. */
  private static @Nullable Mailbox main;

  private final Thread thread = Thread.currentThread();

  /** With a typed view the compiler would prepare each loop over reports for a long run. */
  private ByteBuffer memory;

  private long address;
  private int listedRequests;

  /** The index, in the caller's array, of the first request that is listed. */
  private int firstIndex;

  /** Serves the calls that a user's function makes while this one is in use. */
  private @Nullable Mailbox inner;

  private Mailbox() {
    Registry.load();
    memory = allocate(FIRST_WORDS);
    address = Registry.address(memory);
  }

  public static void makeMain() {
    main = current();
  }

  public static Mailbox current() {
    Mailbox mailbox = main;
    return mailbox != null && mailbox.thread == Thread.currentThread() ? mailbox : ofOther();
  }

  private static Mailbox ofOther() {
    Mailbox mailbox = OF_OTHERS.get();
    if (mailbox == null) {
      mailbox = new Mailbox();
      OF_OTHERS.set(mailbox);
    }
    return mailbox;
  }

  /** Gives this thread another mailbox, and returns the one to {@link #restore}. */
  public static Mailbox setAside() {
    Mailbox outer = current();
    if (outer.inner == null) {
      outer.inner = new Mailbox();
    }
    restore(outer.inner);
    return outer;
  }

  public static void restore(Mailbox mailbox) {
    Mailbox mains = main;
    if (mains != null && mains.thread == mailbox.thread) {
      main = mailbox;
    } else {
      OF_OTHERS.set(mailbox);
    }
  }

  /** Valid until the next list is added. */
  public long address() {
    return address;
  }

  /** Copies in a list after an earlier one, and returns its first word and its length, or -1. */
  public long add(long earlier, int @Nullable [] values) {
    long place = reserve(earlier, values == null ? ListPlace.NULL : values.length);
    ByteBuffer to = memory;
    int start = (int) (place >> 32) * Long.BYTES;
    for (int i = 0; values != null && i < values.length; i++) {
      to.putInt(start + i * Integer.BYTES, values[i]);
    }
    return place;
  }

  /** As the other {@code add}. */
  public long add(long earlier, long @Nullable [] values) {
    long place = reserve(earlier, values == null ? ListPlace.NULL : values.length);
    for (int i = 0; values != null && i < values.length; i++) {
      set((int) (place >> 32) + i, values[i]);
    }
    return place;
  }

  /**
   * As the other {@code add}, for an {@code int[]} or a {@code long[]} that is read as the latter.
   */
  public long add(long earlier, @Nullable Object counts) {
    if (counts instanceof int[]) {
      int[] values = (int[]) counts;
      long place = reserve(earlier, values.length);
      for (int i = 0; i < values.length; i++) {
        set((int) (place >> 32) + i, values[i]);
      }
      return place;
    }
    if (counts instanceof long[]) {
      return add(earlier, (long[]) counts) | LONGS;
    }
    return reserve(earlier, counts == null ? ListPlace.NULL : ListPlace.UNRELATED);
  }

  private long reserve(long earlier, int length) {
    long start = ((earlier & ~LONGS) >> 32) + Math.max(0, (int) earlier);
    makeRoom(start + length);
    return start << 32 | Integer.toUnsignedLong(length);
  }

  private void makeRoom(long words) {
    if (words * Long.BYTES > memory.capacity()) {
      memory = allocate(words + words / 2).put(memory.clear()).clear();
      address = Registry.address(memory);
    }
  }

  private static ByteBuffer allocate(long words) {
    int bytes = (int) Math.min(words * Long.BYTES, Integer.MAX_VALUE);
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  /**
   * Stores the one element that the call has received for this array, if it has left that to us.
   */
  public void deliver(@Nullable Object array, long range, int offset) {
    if (get(Mail.HAS_ELEMENT) != 0) {
      set(Mail.HAS_ELEMENT, 0);
      Buffers.setFirst(array, range, offset, get(Mail.ELEMENT));
    }
  }

  /** The second number that a native has returned. */
  public long result() {
    return get(Mail.RESULT);
  }

  /** Makes room for this many requests and their reports. */
  public void listRequests(int count) {
    makeRoom(Mail.LISTS + (long) count * (1 + Report.WORDS));
    listedRequests = count;
    firstIndex = 0;
    set(Mail.REPORTS, 0);
  }

  /** Lists these, and returns the bits of all their numbers. */
  public long listRequests(long[] numbers) {
    listRequests(numbers.length);
    long bits = 0;
    for (int i = 0; i < numbers.length; i++) {
      setRequest(i, numbers[i]);
      bits |= numbers[i];
    }
    return bits;
  }

  /** Lists one request of an array, for a call that does not wait. */
  public void listRequestAt(int index, long number) {
    listRequests(1);
    setRequest(0, number);
    firstIndex = index;
  }

  public int listedRequests() {
    return listedRequests;
  }

  public void setRequest(int index, long number) {
    set(Mail.LISTS + index, number);
  }

  /** How many of the listed requests a wait or a test has reported. */
  public int reportCount() {
    return (int) get(Mail.REPORTS);
  }

  /** The place of one of those reports. */
  public int report(int at) {
    return Mail.LISTS + listedRequests + at * Report.WORDS;
  }

  /** The numbers that have been listed. */
  public long[] requests() {
    long[] requests = new long[listedRequests];
    Arrays.setAll(requests, index -> get(Mail.LISTS + index));
    return requests;
  }

  /** Finishes with the buffers of all reported requests. */
  public void settle() {
    for (int at = reportCount() - 1; at >= 0; at--) {
      long flags = get(report(at) + Report.FLAGS);
      if ((flags & ReportFlag.VACATED) != 0) {
        KeptBuffers.forget(get(report(at) + Report.NUMBER));
      } else if ((flags & ReportFlag.ENDED) == 0) {
        KeptBuffers.deliver(get(report(at) + Report.NUMBER), (flags & ReportFlag.FAILED) != 0);
      }
    }
  }

  /** As {@link #index} if the request's number is now void, and otherwise -1. */
  public int indexIfEnded(int report) {
    long flags = get(report + Report.FLAGS);
    return (flags & ReportFlag.ENDED) != 0 ? firstIndex + (int) (flags >> 32) : -1;
  }

  /** Makes a report the status of the last call. */
  void setStatus(int report) {
    for (int word = 0; word < Report.WORDS; word++) {
      set(STATUS + word, get(report + word));
    }
  }

  public int index(int report) {
    return firstIndex + (int) (get(report + Report.FLAGS) >> 32);
  }

  public int source(int report) {
    return (int) (get(report + Report.ENVELOPE) >> 32);
  }

  public int tag(int report) {
    return (int) get(report + Report.ENVELOPE);
  }

  public long bytes(int report) {
    return get(report + Report.BYTES);
  }

  public boolean isCancelled(int report) {
    return (get(report + Report.FLAGS) & ReportFlag.CANCELLED) != 0;
  }

  public boolean hasFailed(int report) {
    return (get(report + Report.FLAGS) & ReportFlag.FAILED) != 0;
  }

  private long get(int word) {
    return memory.getLong(word * Long.BYTES);
  }

  private void set(int word, long value) {
    memory.putLong(word * Long.BYTES, value);
  }
}
