package mpi;

import static mpi.internal.WinBuffers.ALL_TARGETS;
import static mpi.internal.bridge.Codes.Form.BLOCKING;
import static mpi.internal.bridge.Codes.Form.NONBLOCKING;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import mpi.internal.Attributes;
import mpi.internal.WinBuffers;
import mpi.internal.WinViews;
import mpi.internal.bridge.Arenas;
import mpi.internal.natives.WinAccessNatives;
import mpi.internal.natives.WinNatives;
import org.jspecify.annotations.Nullable;

/**
 * Memory that other ranks read and write without its owner taking part.
 *
 * <p>An operation needs an open epoch: between two {@link #fence}s, between {@link #start} and
 * {@link #complete}, or under a {@link #lock}. Leave its buffers alone until the call that closes
 * the epoch, or a flush. They must be direct, or native segments, except in the calls that return a
 * request.
 *
 * <p>Counts are in items of the datatype beside them. {@code targetDisp} is in the displacement
 * units of the target rank; in a dynamic window it is an address, in bytes, from {@link
 * #getAddress}. The origin's and the target's datatypes need the same base type. A target outside
 * its window is {@link MPI#ERR_RMA_RANGE}.
 *
 * <p>An {@code assertion} is 0, or {@code MPI.MODE_} flags that promise what MPI may then rely on.
 */
public final class Win implements Freeable, AutoCloseable {
  /** The number of MPI's null window. No call takes it. */
  public static final int WIN_NULL = 0;

  /** Allocates memory that only its own rank can view. */
  public static final int FLAVOR_PRIVATE = 0;

  /** Allocates memory that every rank can view. All must be on one host. */
  public static final int FLAVOR_SHARED = 1;

  /** Other ranks may write to a window that the program has dropped. */
  private static final Set<Win> NOT_FREED = ConcurrentHashMap.newKeySet();

  private long handle;

  /** The buffers that are the window's memory, by address. */
  private final Map<Long, Object> memory = new HashMap<>();

  private final WinBuffers inUse = new WinBuffers();
  private final WinViews views = new WinViews();
  private final Attributes attributes = new Attributes(Win.class);

  /**
   * Exposes the start of a direct buffer. Collective.
   *
   * @param base the memory; it may be null if {@code size} is 0
   * @param size in elements of the buffer's class
   * @param dispUnit the step of a {@code targetDisp} of 1, also in elements of the buffer's class
   */
  public Win(@Nullable Buffer base, int size, int dispUnit, Info info, Comm comm)
      throws MPIException {
    this((Object) base, size, dispUnit, info, comm);
  }

  /** As the other constructor over memory, also for a native {@code MemorySegment}, in bytes. */
  public Win(@Nullable Object base, long size, int dispUnit, Info info, Comm comm)
      throws MPIException {
    this(create(base, size, dispUnit, info, comm));
    if (base != null) {
      memory.put(WinNatives.attribute(handle, MPI.WIN_BASE), base);
    }
  }

  /**
   * Exposes new memory, which is zeroed; {@link #getBuffer} gives a view of it. Collective.
   *
   * @param size in elements of the class of {@code base}
   * @param dispUnit the step of a {@code targetDisp} of 1, in the same elements
   * @param base only sets the element, so it may be empty; null means bytes
   * @param flavor {@link #FLAVOR_PRIVATE} or {@link #FLAVOR_SHARED}
   */
  public Win(int size, int dispUnit, Info info, Comm comm, @Nullable Buffer base, int flavor)
      throws MPIException {
    this((long) size, dispUnit, info, comm, base, flavor);
  }

  /** As the other constructor of new memory, with a large size. */
  public Win(long size, int dispUnit, Info info, Comm comm, @Nullable Buffer base, int flavor)
      throws MPIException {
    this(allocate(size, dispUnit, info, comm, base, flavor));
  }

  /** Makes a dynamic window, which gets its memory from {@link #attach}. Collective. */
  public Win(Info info, Comm comm) throws MPIException {
    this(WinNatives.createDynamic(Handles.of(comm), Handles.of(info)));
  }

  private Win(long handle) {
    this.handle = handle;
    NOT_FREED.add(this);
  }

  private static long create(@Nullable Object base, long size, int dispUnit, Info info, Comm comm)
      throws MPIException {
    Object arena = Arenas.hold(base);
    try {
      long handle = WinNatives.create(Handles.of(comm), base, size, dispUnit, Handles.of(info));
      Arenas.keep(region(handle, WinNatives.attribute(handle, MPI.WIN_BASE)), base);
      return handle;
    } finally {
      Arenas.release(arena);
    }
  }

  /** Names a buffer of a window's memory, as the owner of its arena. */
  private static Object region(long handle, long address) {
    return List.of(handle, address);
  }

  private static long allocate(
      long size, int dispUnit, Info info, Comm comm, @Nullable Buffer base, int flavor)
      throws MPIException {
    WinViews.collectIfDue();
    return WinNatives.allocate(Handles.of(comm), base, size, dispUnit, Handles.of(info), flavor);
  }

  /**
   * Returns a view, in native order, of this rank's memory in an allocated or shared window. The
   * memory lasts until the window is freed and no view or slice of it is reachable.
   */
  public ByteBuffer getBuffer() throws MPIException {
    return sharedQuery(WinNatives.rank(handle));
  }

  /**
   * As {@link #getBuffer}, for any rank of a shared window. {@link MPI#PROC_NULL} means the first
   * rank that has any memory.
   */
  public ByteBuffer sharedQuery(int rank) throws MPIException {
    return views.whole(handle, rank);
  }

  /**
   * As {@link #sharedQuery(int)}, for {@code length} bytes from byte {@code offset}. Memory of 2
   * GiB or more can be viewed only in such parts.
   */
  public ByteBuffer sharedQuery(int rank, long offset, int length) throws MPIException {
    return WinViews.part(handle, rank, offset, length);
  }

  /** Adds the first {@code size} elements of a direct buffer to a dynamic window. */
  public void attach(Buffer base, int size) throws MPIException {
    attach((Object) base, size);
  }

  /** As the other overloads, also for a {@code MemorySegment} and large numbers. */
  public void attach(Object base, long size) throws MPIException {
    Object arena = Arenas.hold(base);
    try {
      synchronized (memory) {
        long address = WinNatives.attach(handle, base, size);
        memory.put(address, base);
        Arenas.keep(region(handle, address), base);
      }
    } finally {
      Arenas.release(arena);
    }
  }

  /** Takes an attached buffer out of a dynamic window. No rank may target it any more. */
  public void detach(Buffer base) throws MPIException {
    detach((Object) base);
  }

  /** As the other overloads, also for a {@code MemorySegment}. */
  public void detach(Object base) throws MPIException {
    synchronized (memory) {
      long address = WinNatives.detach(handle, base);
      memory.remove(address);
      Arenas.letGo(region(handle, address));
    }
  }

  /**
   * Returns the address of an attached buffer, or of a slice of one. Another rank adds an offset in
   * bytes, and passes that as {@code targetDisp}.
   */
  public long getAddress(Buffer base) throws MPIException {
    return getAddress((Object) base);
  }

  /** As the other overloads, also for a {@code MemorySegment}. */
  public long getAddress(Object base) throws MPIException {
    return WinNatives.attachedAddress(handle, base);
  }

  /** Writes the origin's items into the target's window. */
  public void put(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    put((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  /** As the other overloads, also for a {@code MemorySegment} and large numbers. */
  public void put(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType)
      throws MPIException {
    Object originArena = Arenas.hold(origin);
    try {
      WinAccessNatives.put(
          handle,
          origin,
          0,
          orgCount,
          Handles.of(orgType),
          targetRank,
          targetDisp,
          targetCount,
          Handles.of(targetType),
          false,
          0,
          BLOCKING);
      hold(targetRank, origin, null, null);
    } finally {
      Arenas.release(originArena);
    }
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public void put(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    put(origin, orgCount, orgType, targetRank, (long) targetDisp, targetCount, targetType);
  }

  /** Reads the target's items into the origin. */
  public void get(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    get((Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  /** As the other overloads, also for a {@code MemorySegment} and large numbers. */
  public void get(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType)
      throws MPIException {
    Object originArena = Arenas.hold(origin);
    try {
      WinAccessNatives.get(
          handle,
          origin,
          0,
          orgCount,
          Handles.of(orgType),
          targetRank,
          targetDisp,
          targetCount,
          Handles.of(targetType),
          BLOCKING);
      hold(targetRank, origin, null, null);
    } finally {
      Arenas.release(originArena);
    }
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public void get(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    get(origin, orgCount, orgType, targetRank, (long) targetDisp, targetCount, targetType);
  }

  /**
   * Combines the origin's items into the target's, each element atomically. {@code op} is a
   * predefined operation or {@link MPI#REPLACE}, and both datatypes are made of the same predefined
   * one.
   */
  public void accumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    accumulate(
        (Object) origin, orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
  }

  /** As the other overloads, also for a {@code MemorySegment} and large numbers. */
  public void accumulate(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    Object originArena = Arenas.hold(origin);
    try {
      WinAccessNatives.put(
          handle,
          origin,
          0,
          orgCount,
          Handles.of(orgType),
          targetRank,
          targetDisp,
          targetCount,
          Handles.of(targetType),
          true,
          Op.code(op),
          BLOCKING);
      hold(targetRank, origin, null, null);
    } finally {
      Arenas.release(originArena);
    }
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public void accumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    accumulate(
        origin, orgCount, orgType, targetRank, (long) targetDisp, targetCount, targetType, op);
  }

  /**
   * As {@link #accumulate}, and fetches what the target held before. With {@link MPI#NO_OP} it only
   * fetches, and the origin may be null.
   */
  public void getAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      @Nullable Buffer resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    getAccumulate(
        (Object) origin,
        orgCount,
        orgType,
        resultAddr,
        resultCount,
        resultType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  /** As the other overloads, also for a {@code MemorySegment} and large numbers. */
  public void getAccumulate(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      @Nullable Object resultAddr,
      long resultCount,
      Datatype resultType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    Object originArena = Arenas.hold(origin);
    Object resultAddrArena = Arenas.hold(resultAddr);
    try {
      WinAccessNatives.getAccumulate(
          handle,
          origin,
          0,
          orgCount,
          Handles.of(orgType),
          resultAddr,
          0,
          resultCount,
          Handles.of(resultType),
          targetRank,
          targetDisp,
          targetCount,
          Handles.of(targetType),
          Op.code(op),
          BLOCKING);
      hold(targetRank, origin, resultAddr, null);
    } finally {
      Arenas.release(originArena);
      Arenas.release(resultAddrArena);
    }
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public void getAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      @Nullable Buffer resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    getAccumulate(
        origin,
        orgCount,
        orgType,
        resultAddr,
        resultCount,
        resultType,
        targetRank,
        (long) targetDisp,
        targetCount,
        targetType,
        op);
  }

  /** As {@link #getAccumulate}, for one item of a predefined datatype. */
  public void fetchAndOp(
      @Nullable Buffer origin,
      Buffer resultAddr,
      Datatype dataType,
      int targetRank,
      long targetDisp,
      Op op)
      throws MPIException {
    fetchAndOp((Object) origin, resultAddr, dataType, targetRank, targetDisp, op);
  }

  /** As the other overloads, also for a {@code MemorySegment}. */
  public void fetchAndOp(
      @Nullable Object origin,
      Object resultAddr,
      Datatype dataType,
      int targetRank,
      long targetDisp,
      Op op)
      throws MPIException {
    Object originArena = Arenas.hold(origin);
    Object resultAddrArena = Arenas.hold(resultAddr);
    try {
      WinAccessNatives.fetchAndOp(
          handle, origin, resultAddr, Handles.of(dataType), targetRank, targetDisp, Op.code(op));
      hold(targetRank, origin, resultAddr, null);
    } finally {
      Arenas.release(originArena);
      Arenas.release(resultAddrArena);
    }
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public void fetchAndOp(
      @Nullable Buffer origin,
      Buffer resultAddr,
      Datatype dataType,
      int targetRank,
      int targetDisp,
      Op op)
      throws MPIException {
    fetchAndOp(origin, resultAddr, dataType, targetRank, (long) targetDisp, op);
  }

  /**
   * Atomically replaces one integer of the target by the origin's if it equals that in {@code
   * compareAddr}, and fetches what the target held before.
   */
  public void compareAndSwap(
      Buffer origin,
      Buffer compareAddr,
      Buffer resultAddr,
      Datatype targetType,
      int targetRank,
      long targetDisp)
      throws MPIException {
    compareAndSwap((Object) origin, compareAddr, resultAddr, targetType, targetRank, targetDisp);
  }

  /** As the other overloads, also for a {@code MemorySegment}. */
  public void compareAndSwap(
      Object origin,
      Object compareAddr,
      Object resultAddr,
      Datatype targetType,
      int targetRank,
      long targetDisp)
      throws MPIException {
    Object originArena = Arenas.hold(origin);
    Object compareAddrArena = Arenas.hold(compareAddr);
    Object resultAddrArena = Arenas.hold(resultAddr);
    try {
      WinAccessNatives.compareAndSwap(
          handle, origin, compareAddr, resultAddr, Handles.of(targetType), targetRank, targetDisp);
      hold(targetRank, origin, compareAddr, resultAddr);
    } finally {
      Arenas.release(originArena);
      Arenas.release(compareAddrArena);
      Arenas.release(resultAddrArena);
    }
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public void compareAndSwap(
      Buffer origin,
      Buffer compareAddr,
      Buffer resultAddr,
      Datatype targetType,
      int targetRank,
      int targetDisp)
      throws MPIException {
    compareAndSwap(origin, compareAddr, resultAddr, targetType, targetRank, (long) targetDisp);
  }

  /**
   * Starts {@link #put}, with any kind of buffer. The request is over when the origin may be
   * reused.
   */
  public Request rPut(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return rPut(origin, (long) orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  /** As the other overloads, also for large numbers. */
  public Request rPut(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType)
      throws MPIException {
    return new Request(
        WinAccessNatives.put(
            handle,
            origin,
            0,
            orgCount,
            Handles.of(orgType),
            targetRank,
            targetDisp,
            targetCount,
            Handles.of(targetType),
            false,
            0,
            NONBLOCKING));
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public final Request rPut(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return rPut(origin, orgCount, orgType, targetRank, (long) targetDisp, targetCount, targetType);
  }

  /**
   * Starts {@link #get}, with any kind of buffer. The request is over when the data has arrived.
   */
  public Request rGet(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return rGet(origin, (long) orgCount, orgType, targetRank, targetDisp, targetCount, targetType);
  }

  /** As the other overloads, also for large numbers. */
  public Request rGet(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType)
      throws MPIException {
    return new Request(
        WinAccessNatives.get(
            handle,
            origin,
            0,
            orgCount,
            Handles.of(orgType),
            targetRank,
            targetDisp,
            targetCount,
            Handles.of(targetType),
            NONBLOCKING));
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public final Request rGet(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return rGet(origin, orgCount, orgType, targetRank, (long) targetDisp, targetCount, targetType);
  }

  /**
   * Starts {@link #accumulate}, with any kind of buffer. The request is over when the origin may be
   * reused.
   */
  public Request rAccumulate(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return rAccumulate(
        origin, (long) orgCount, orgType, targetRank, targetDisp, targetCount, targetType, op);
  }

  /** As the other overloads, also for large numbers. */
  public Request rAccumulate(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return new Request(
        WinAccessNatives.put(
            handle,
            origin,
            0,
            orgCount,
            Handles.of(orgType),
            targetRank,
            targetDisp,
            targetCount,
            Handles.of(targetType),
            true,
            Op.code(op),
            NONBLOCKING));
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public Request rAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return rAccumulate(
        origin, orgCount, orgType, targetRank, (long) targetDisp, targetCount, targetType, op);
  }

  /**
   * Starts {@link #getAccumulate}, with any kind of buffer. The request is over when the data has
   * arrived.
   */
  public Request rGetAccumulate(
      @Nullable Object origin,
      int orgCount,
      Datatype orgType,
      @Nullable Object resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      long targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return rGetAccumulate(
        origin,
        (long) orgCount,
        orgType,
        resultAddr,
        resultCount,
        resultType,
        targetRank,
        targetDisp,
        targetCount,
        targetType,
        op);
  }

  /** As the other overloads, also for large numbers. */
  public Request rGetAccumulate(
      @Nullable Object origin,
      long orgCount,
      Datatype orgType,
      @Nullable Object resultAddr,
      long resultCount,
      Datatype resultType,
      int targetRank,
      long targetDisp,
      long targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return new Request(
        WinAccessNatives.getAccumulate(
            handle,
            origin,
            0,
            orgCount,
            Handles.of(orgType),
            resultAddr,
            0,
            resultCount,
            Handles.of(resultType),
            targetRank,
            targetDisp,
            targetCount,
            Handles.of(targetType),
            Op.code(op),
            NONBLOCKING));
  }

  /** As the overload whose {@code targetDisp} is a {@code long}. */
  public Request rGetAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      @Nullable Buffer resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return rGetAccumulate(
        origin,
        orgCount,
        orgType,
        resultAddr,
        resultCount,
        resultType,
        targetRank,
        (long) targetDisp,
        targetCount,
        targetType,
        op);
  }

  /** Under a lock, a program may go on for ever without a flush; then one is made for it. */
  private void hold(
      int target, @Nullable Object first, @Nullable Object second, @Nullable Object third) {
    if (inUse.add(target, first, second, third)) {
      long mark = inUse.mark();
      try {
        if (tryFlushLocal()) {
          inUse.release(ALL_TARGETS, mark);
        }
      } catch (MPIException notNow) {
        // The operation itself has started. Its buffers stay, and a later flush gets them.
      }
    }
  }

  private boolean tryFlushLocal() throws MPIException {
    return WinNatives.tryFlushLocal(handle);
  }

  /**
   * Completes the operations since the last fence, and opens an epoch for more. Collective. It
   * takes {@link MPI#MODE_NOSTORE}, {@link MPI#MODE_NOPUT}, {@link MPI#MODE_NOPRECEDE} and {@link
   * MPI#MODE_NOSUCCEED}.
   */
  public void fence(int assertion) throws MPIException {
    long mark = inUse.markEnd();
    WinNatives.fence(handle, assertion);
    inUse.release(ALL_TARGETS, mark);
  }

  /**
   * Opens an epoch on the ranks of a group, each of which calls {@link #post}; it may wait for
   * that. It takes {@link MPI#MODE_NOCHECK}.
   */
  public void start(Group group, int assertion) throws MPIException {
    WinNatives.start(handle, Handles.of(group), assertion);
  }

  /** Closes the epoch of {@link #start}. */
  public void complete() throws MPIException {
    long mark = inUse.markEnd();
    WinNatives.complete(handle);
    inUse.release(ALL_TARGETS, mark);
  }

  /**
   * Opens this rank's memory to the ranks of a group, each of which calls {@link #start}. It takes
   * {@link MPI#MODE_NOCHECK}, {@link MPI#MODE_NOSTORE} and {@link MPI#MODE_NOPUT}.
   */
  public void post(Group group, int assertion) throws MPIException {
    WinNatives.post(handle, Handles.of(group), assertion);
  }

  /** Closes the epoch of {@link #post}, once all its ranks have called {@link #complete}. */
  public void waitFor() throws MPIException {
    WinNatives.endExposure(handle, true);
  }

  /** As {@link #waitFor} if that would not wait. Tells whether it has closed the epoch. */
  public boolean test() throws MPIException {
    return WinNatives.endExposure(handle, false);
  }

  /**
   * Opens an epoch on one rank. {@code lockType} is {@link MPI#LOCK_SHARED} or {@link
   * MPI#LOCK_EXCLUSIVE}. It takes {@link MPI#MODE_NOCHECK}.
   */
  public void lock(int lockType, int rank, int assertion) throws MPIException {
    WinNatives.lock(handle, lockType, rank, assertion);
  }

  /** Completes the operations on a locked rank, and closes the epoch. */
  public void unlock(int rank) throws MPIException {
    long mark = inUse.mark();
    WinNatives.unlock(handle, rank);
    inUse.release(rank, mark);
  }

  /** Takes a shared lock on every rank. Not collective. It takes {@link MPI#MODE_NOCHECK}. */
  public void lockAll(int assertion) throws MPIException {
    WinNatives.lockAll(handle, assertion);
  }

  /** Completes all operations, and closes the epoch of {@link #lockAll}. */
  public void unlockAll() throws MPIException {
    long mark = inUse.markEnd();
    WinNatives.unlockAll(handle);
    inUse.release(ALL_TARGETS, mark);
  }

  /** Completes the operations on a locked rank, both here and there. */
  public void flush(int targetRank) throws MPIException {
    long mark = inUse.mark();
    WinNatives.flush(handle, targetRank, false);
    inUse.release(targetRank, mark);
  }

  /** As {@link #flush}, for every locked rank. */
  public void flushAll() throws MPIException {
    long mark = inUse.mark();
    WinNatives.flushAll(handle, false);
    inUse.release(ALL_TARGETS, mark);
  }

  /** Completes the operations on a locked rank here, so that their buffers may be used. */
  public void flushLocal(int targetRank) throws MPIException {
    long mark = inUse.mark();
    WinNatives.flush(handle, targetRank, true);
    inUse.release(targetRank, mark);
  }

  /** As {@link #flushLocal}, for every locked rank. */
  public void flushLocalAll() throws MPIException {
    long mark = inUse.mark();
    WinNatives.flushAll(handle, true);
    inUse.release(ALL_TARGETS, mark);
  }

  /** Orders this rank's own reads and writes of the memory with those of others. */
  public void sync() throws MPIException {
    WinNatives.sync(handle);
  }

  /** Tells whether the window has been freed. */
  public boolean isNull() {
    return handle == Handles.NULL;
  }

  /**
   * Releases this rank's locks and frees the window, on which no other epoch may be open.
   * Collective; it waits for the other ranks.
   */
  @Override
  public void free() throws MPIException {
    long freed = handle;
    WinNatives.free(freed);
    handle = Handles.NULL;
    inUse.release(ALL_TARGETS, inUse.markEnd());
    NOT_FREED.remove(this);
    views.clear();
    synchronized (memory) {
      memory.keySet().forEach(address -> Arenas.letGo(region(freed, address)));
      memory.clear();
    }
  }

  /** As {@link #free}, but harmless on a freed window. */
  @Override
  public void close() throws MPIException {
    if (!isNull()) {
      free();
    }
  }

  /** Returns the group of the window's ranks, to be freed by the caller. */
  public Group getGroup() throws MPIException {
    return new Group(WinNatives.group(handle));
  }

  /** Returns the name, which is empty at first. */
  public String getName() throws MPIException {
    return WinNatives.name(handle);
  }

  /** Sets the name, cut to fewer than {@link MPI#MAX_OBJECT_NAME} bytes. */
  public void setName(String name) throws MPIException {
    WinNatives.setName(handle, name);
  }

  /** Returns the hints in use, to be freed by the caller. */
  public Info getInfo() throws MPIException {
    return new Info(WinNatives.info(handle));
  }

  /** Sets hints. Collective. */
  public void setInfo(Info info) throws MPIException {
    WinNatives.setInfo(handle, Handles.of(info));
  }

  /** Returns the error handler, as a new object. */
  public Errhandler getErrhandler() throws MPIException {
    return new Errhandler(WinNatives.errhandler(handle));
  }

  /** Sets the error handler. Every window starts with {@link MPI#ERRORS_RETURN}. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    WinNatives.setErrhandler(handle, Errhandler.code(errhandler));
  }

  /** Ends the job if the error handler is fatal, and otherwise just returns. */
  public void callErrhandler(int errorCode) throws MPIException {
    getErrhandler().call(errorCode);
  }

  /** Returns a new key for attributes of windows. */
  public static int createKeyval() throws MPIException {
    return Attributes.createKey(Win.class);
  }

  /** Frees a key. */
  public static void freeKeyval(int keyval) throws MPIException {
    Attributes.freeKey(Win.class, keyval);
  }

  /** Stores a serialized snapshot of a value, in this process. */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    liveAttributes().set(keyval, value);
  }

  /**
   * Returns a new copy of the stored value, or null if there is none. {@link MPI#WIN_BASE} gives a
   * {@code Long} address. {@link MPI#WIN_DISP_UNIT} and {@link MPI#WIN_SIZE} give an {@code
   * Integer} in bytes, except that a size of 2 GiB or more is a {@code Long}.
   */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    if (keyval != MPI.WIN_BASE && keyval != MPI.WIN_SIZE && keyval != MPI.WIN_DISP_UNIT) {
      return liveAttributes().get(keyval);
    }
    long value = WinNatives.attribute(handle, keyval);
    if (keyval == MPI.WIN_BASE || value > Integer.MAX_VALUE) {
      return value;
    }
    return (int) value;
  }

  /** Removes an attribute. */
  public void deleteAttr(int keyval) throws MPIException {
    liveAttributes().delete(keyval);
  }

  private Attributes liveAttributes() throws MPIException {
    WinNatives.rank(handle);
    return attributes;
  }

  @Override
  public String toString() {
    return Handles.describe(this, isNull(), () -> WinNatives.describe(handle));
  }
}
