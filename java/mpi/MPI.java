package mpi;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;
import mpi.internal.Failures;
import mpi.internal.Lifecycle;
import mpi.internal.bridge.Codes.Form;
import mpi.internal.bridge.Codes.Handler;
import mpi.internal.natives.EnvironmentNatives;
import mpi.internal.natives.PointNatives;
import org.jspecify.annotations.Nullable;

/**
 * Starts and ends MPI, and holds its predefined objects and constants. The fields may be read
 * before {@link #Init}. The numbers are those of the MPI in use, so compare by name.
 */
public final class MPI {
  /** All processes of the job. */
  public static final Intracomm COMM_WORLD =
      new Intracomm(EnvironmentNatives.predefined("COMM_WORLD"));

  /** This process alone. */
  public static final Intracomm COMM_SELF =
      new Intracomm(EnvironmentNatives.predefined("COMM_SELF"));

  /** The group with no members. */
  public static final Group GROUP_EMPTY = new Group(EnvironmentNatives.predefined("GROUP_EMPTY"));

  /** How the job was started. */
  public static final Info INFO_ENV = new Info(EnvironmentNatives.predefined("INFO_ENV"));

  /** No hints. */
  public static final Info INFO_NULL = new Info(Handles.NULL);

  /** A request with nothing to wait for. */
  public static final Request REQUEST_NULL = new Request(Handles.NULL);

  /** For {@link #attachBuffer} and {@link Comm#attachBuffer}: room for messages of any size. */
  @SuppressWarnings("MutablePublicArray") // It has no elements.
  public static final byte[] BUFFER_AUTOMATIC = {};

  /** Errors are exceptions. The default. */
  public static final Errhandler ERRORS_RETURN = new Errhandler(Handler.RETURN);

  /** An error ends the job. */
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(Handler.ARE_FATAL);

  /** An error ends the job, as with {@link #ERRORS_ARE_FATAL}. */
  public static final Errhandler ERRORS_ABORT = new Errhandler(Handler.ABORT);

  /** For a datatype that this rank does not need. */
  public static final Datatype DATATYPE_NULL = new Datatype(Handles.NULL);

  /** A byte, unsigned in reductions. It fits an array of any type. */
  public static final Datatype BYTE = new Datatype("BYTE");

  /** A boolean, as one byte. */
  public static final Datatype BOOLEAN = new Datatype("BOOLEAN");

  /** A char, unsigned in reductions. */
  public static final Datatype CHAR = new Datatype("CHAR");

  /** A short. */
  public static final Datatype SHORT = new Datatype("SHORT");

  /** An int. */
  public static final Datatype INT = new Datatype("INT");

  /** A long. */
  public static final Datatype LONG = new Datatype("LONG");

  /** A float. */
  public static final Datatype FLOAT = new Datatype("FLOAT");

  /** A double. */
  public static final Datatype DOUBLE = new Datatype("DOUBLE");

  /** A byte of packed data. */
  public static final Datatype PACKED = new Datatype("PACKED");

  /** Two floats: real, then imaginary. */
  public static final Datatype FLOAT_COMPLEX = new Datatype("FLOAT_COMPLEX");

  /** Two doubles: real, then imaginary. */
  public static final Datatype DOUBLE_COMPLEX = new Datatype("DOUBLE_COMPLEX");

  /** An int and an int index, 8 bytes apart from the next pair. */
  public static final Datatype INT2 = new Datatype("INT2");

  /** A short and an int index, 8 bytes apart from the next pair. */
  public static final Datatype SHORT_INT = new Datatype("SHORT_INT");

  /** A long and an int index, 16 bytes apart from the next pair. */
  public static final Datatype LONG_INT = new Datatype("LONG_INT");

  /** A float and an int index, 8 bytes apart from the next pair. */
  public static final Datatype FLOAT_INT = new Datatype("FLOAT_INT");

  /** A double and an int index, 16 bytes apart from the next pair. */
  public static final Datatype DOUBLE_INT = new Datatype("DOUBLE_INT");

  /** Reads and writes the pairs of {@link #INT2}. */
  public static final Int2 int2 = new Int2();

  /** Reads and writes the pairs of {@link #SHORT_INT}. */
  public static final ShortInt shortInt = new ShortInt();

  /** Reads and writes the pairs of {@link #LONG_INT}. */
  public static final LongInt longInt = new LongInt();

  /** Reads and writes the pairs of {@link #FLOAT_INT}. */
  public static final FloatInt floatInt = new FloatInt();

  /** Reads and writes the pairs of {@link #DOUBLE_INT}. */
  public static final DoubleInt doubleInt = new DoubleInt();

  /** The maximum. */
  public static final Op MAX = new Op("MAX");

  /** The minimum. */
  public static final Op MIN = new Op("MIN");

  /** The sum. */
  public static final Op SUM = new Op("SUM");

  /** The product. */
  public static final Op PROD = new Op("PROD");

  /** Logical and. */
  public static final Op LAND = new Op("LAND");

  /** Logical or. */
  public static final Op LOR = new Op("LOR");

  /** Logical exclusive or. */
  public static final Op LXOR = new Op("LXOR");

  /** Bitwise and. */
  public static final Op BAND = new Op("BAND");

  /** Bitwise or. */
  public static final Op BOR = new Op("BOR");

  /** Bitwise exclusive or. */
  public static final Op BXOR = new Op("BXOR");

  /** The smallest value of a pair type, with its lowest index. */
  public static final Op MINLOC = new Op("MINLOC");

  /** The largest value of a pair type, with its lowest index. */
  public static final Op MAXLOC = new Op("MAXLOC");

  /** In one-sided calls: the new value. */
  public static final Op REPLACE = new Op("REPLACE");

  /** In one-sided calls that fetch: the old value. */
  public static final Op NO_OP = new Op("NO_OP");

  /** The version of the standard that the MPI in use implements. */
  public static final int VERSION = getVersion().getVersion();

  /** The subversion of the standard that the MPI in use implements. */
  public static final int SUBVERSION = getVersion().getSubVersion();

  /** Matches a message from any rank. */
  public static final int ANY_SOURCE = constant("ANY_SOURCE");

  /** Matches a message with any tag. */
  public static final int ANY_TAG = constant("ANY_TAG");

  /** A rank with which communication does nothing. */
  public static final int PROC_NULL = constant("PROC_NULL");

  /** What the root passes as the root on an intercommunicator. */
  public static final int ROOT = constant("ROOT");

  /** No such rank, index, count or colour. */
  public static final int UNDEFINED = constant("UNDEFINED");

  /** The bytes that each buffered message takes beyond its data. */
  public static final int BSEND_OVERHEAD = constant("BSEND_OVERHEAD");

  /** Thread level: the program has one thread. */
  public static final int THREAD_SINGLE = constant("THREAD_SINGLE");

  /** Thread level: one thread calls MPI. */
  public static final int THREAD_FUNNELED = constant("THREAD_FUNNELED");

  /** Thread level: threads take turns to call MPI. */
  public static final int THREAD_SERIALIZED = constant("THREAD_SERIALIZED");

  /** Thread level: calls may overlap. */
  public static final int THREAD_MULTIPLE = constant("THREAD_MULTIPLE");

  /** Comparison: the same. */
  public static final int IDENT = constant("IDENT");

  /** Comparison: the same ranks in the same order. */
  public static final int CONGRUENT = constant("CONGRUENT");

  /** Comparison: the same members in another order. */
  public static final int SIMILAR = constant("SIMILAR");

  /** Comparison: different members. */
  public static final int UNEQUAL = constant("UNEQUAL");

  /** Topology: a grid. */
  public static final int CART = constant("CART");

  /** Topology: a graph. */
  public static final int GRAPH = constant("GRAPH");

  /** Topology: a distributed graph. */
  public static final int DIST_GRAPH = constant("DIST_GRAPH");

  /** No attribute key. */
  public static final int KEYVAL_INVALID = constant("KEYVAL_INVALID");

  /** Attribute: the largest tag. */
  public static final int TAG_UB = constant("TAG_UB");

  /** Attribute: the rank of the host process. */
  public static final int HOST = constant("HOST");

  /** Attribute: a rank that can do input and output. */
  public static final int IO = constant("IO");

  /** Attribute: whether the ranks' clocks agree. */
  public static final int WTIME_IS_GLOBAL = constant("WTIME_IS_GLOBAL");

  /** Attribute: which of the job's commands this process runs. */
  public static final int APPNUM = constant("APPNUM");

  /** Attribute: the largest error class in use. */
  public static final int LASTUSEDCODE = constant("LASTUSEDCODE");

  /** Attribute: how many processes could usefully run. */
  public static final int UNIVERSE_SIZE = constant("UNIVERSE_SIZE");

  /** Window attribute: its address, as a {@code Long}. */
  public static final int WIN_BASE = constant("WIN_BASE");

  /** Window attribute: its size in bytes. */
  public static final int WIN_SIZE = constant("WIN_SIZE");

  /** Window attribute: its displacement unit in bytes. */
  public static final int WIN_DISP_UNIT = constant("WIN_DISP_UNIT");

  /** An info key has fewer bytes than this. */
  public static final int MAX_INFO_KEY = constant("MAX_INFO_KEY");

  /** An info value has fewer bytes than this. */
  public static final int MAX_INFO_VAL = constant("MAX_INFO_VAL");

  /** An object's name has fewer bytes than this. */
  public static final int MAX_OBJECT_NAME = constant("MAX_OBJECT_NAME");

  /** A port's name has fewer bytes than this. */
  public static final int MAX_PORT_NAME = constant("MAX_PORT_NAME");

  /** A data representation's name has fewer bytes than this. */
  public static final int MAX_DATAREP_STRING = constant("MAX_DATAREP_STRING");

  /** Array order: the last axis is contiguous. */
  public static final int ORDER_C = constant("ORDER_C");

  /** Array order: the first axis is contiguous. */
  public static final int ORDER_FORTRAN = constant("ORDER_FORTRAN");

  /** Distribution: one block for each process. */
  public static final int DISTRIBUTE_BLOCK = constant("DISTRIBUTE_BLOCK");

  /** Distribution: blocks dealt in turn. */
  public static final int DISTRIBUTE_CYCLIC = constant("DISTRIBUTE_CYCLIC");

  /** Distribution: the axis is not split. */
  public static final int DISTRIBUTE_NONE = constant("DISTRIBUTE_NONE");

  /** The distribution's default block length. */
  public static final int DISTRIBUTE_DFLT_DARG = constant("DISTRIBUTE_DFLT_DARG");

  /** File mode: create it if it is missing. */
  public static final int MODE_CREATE = constant("MODE_CREATE");

  /** File mode: read only. */
  public static final int MODE_RDONLY = constant("MODE_RDONLY");

  /** File mode: write only. */
  public static final int MODE_WRONLY = constant("MODE_WRONLY");

  /** File mode: read and write. */
  public static final int MODE_RDWR = constant("MODE_RDWR");

  /** File mode: delete it on closing. */
  public static final int MODE_DELETE_ON_CLOSE = constant("MODE_DELETE_ON_CLOSE");

  /** File mode: nobody else has it open. */
  public static final int MODE_UNIQUE_OPEN = constant("MODE_UNIQUE_OPEN");

  /** File mode: fail if it exists. */
  public static final int MODE_EXCL = constant("MODE_EXCL");

  /** File mode: start at its end. */
  public static final int MODE_APPEND = constant("MODE_APPEND");

  /** File mode: sequential access only. */
  public static final int MODE_SEQUENTIAL = constant("MODE_SEQUENTIAL");

  /** A view's displacement: the shared pointer's position. */
  public static final int DISPLACEMENT_CURRENT = constant("DISPLACEMENT_CURRENT");

  /** Seek from the start of the view. */
  public static final int SEEK_SET = constant("SEEK_SET");

  /** Seek from the current position. */
  public static final int SEEK_CUR = constant("SEEK_CUR");

  /** Seek from the end of the file. */
  public static final int SEEK_END = constant("SEEK_END");

  /** Window assertion: no conflicting lock or unmatched epoch. */
  public static final int MODE_NOCHECK = constant("MODE_NOCHECK");

  /** Window assertion: the fence ends no one-sided calls. */
  public static final int MODE_NOPRECEDE = constant("MODE_NOPRECEDE");

  /** Window assertion: nobody will write the local window. */
  public static final int MODE_NOPUT = constant("MODE_NOPUT");

  /** Window assertion: the local window has not been stored to. */
  public static final int MODE_NOSTORE = constant("MODE_NOSTORE");

  /** Window assertion: the fence starts no one-sided calls. */
  public static final int MODE_NOSUCCEED = constant("MODE_NOSUCCEED");

  /** A window lock that one rank holds. */
  public static final int LOCK_EXCLUSIVE = constant("LOCK_EXCLUSIVE");

  /** A window lock that several ranks may hold. */
  public static final int LOCK_SHARED = constant("LOCK_SHARED");

  /** No error. */
  public static final int SUCCESS = constant("SUCCESS");

  /** Error class: permission denied. */
  public static final int ERR_ACCESS = constant("ERR_ACCESS");

  /** Error class: a bad file mode. */
  public static final int ERR_AMODE = constant("ERR_AMODE");

  /** Error class: a bad argument of no other class. */
  public static final int ERR_ARG = constant("ERR_ARG");

  /** Error class: a bad assertion. */
  public static final int ERR_ASSERT = constant("ERR_ASSERT");

  /** Error class: a bad file name. */
  public static final int ERR_BAD_FILE = constant("ERR_BAD_FILE");

  /** Error class: a bad base address. */
  public static final int ERR_BASE = constant("ERR_BASE");

  /** Error class: a buffer that is null, too small, read-only or no buffer. */
  public static final int ERR_BUFFER = constant("ERR_BUFFER");

  /** Error class: a null or unsuitable communicator. */
  public static final int ERR_COMM = constant("ERR_COMM");

  /** Error class: a failed data conversion. */
  public static final int ERR_CONVERSION = constant("ERR_CONVERSION");

  /** Error class: a bad count. */
  public static final int ERR_COUNT = constant("ERR_COUNT");

  /** Error class: a bad axis or grid shape. */
  public static final int ERR_DIMS = constant("ERR_DIMS");

  /** Error class: a bad displacement. */
  public static final int ERR_DISP = constant("ERR_DISP");

  /** Error class: a data representation defined twice. */
  public static final int ERR_DUP_DATAREP = constant("ERR_DUP_DATAREP");

  /** Error class: a bad error handler. */
  public static final int ERR_ERRHANDLER = constant("ERR_ERRHANDLER");

  /** Error class: a null or closed file. */
  public static final int ERR_FILE = constant("ERR_FILE");

  /** Error class: the file exists. */
  public static final int ERR_FILE_EXISTS = constant("ERR_FILE_EXISTS");

  /** Error class: the file is in use. */
  public static final int ERR_FILE_IN_USE = constant("ERR_FILE_IN_USE");

  /** Error class: a null or unsuitable group. */
  public static final int ERR_GROUP = constant("ERR_GROUP");

  /** Error class: a null or unsuitable info. */
  public static final int ERR_INFO = constant("ERR_INFO");

  /** Error class: a bad info key. */
  public static final int ERR_INFO_KEY = constant("ERR_INFO_KEY");

  /** Error class: no such info key. */
  public static final int ERR_INFO_NOKEY = constant("ERR_INFO_NOKEY");

  /** Error class: a bad info value. */
  public static final int ERR_INFO_VALUE = constant("ERR_INFO_VALUE");

  /** Error class: a fault in MPI or in this library. */
  public static final int ERR_INTERN = constant("ERR_INTERN");

  /** Error class: the error is in a status. */
  public static final int ERR_IN_STATUS = constant("ERR_IN_STATUS");

  /** Error class: an input or output error. */
  public static final int ERR_IO = constant("ERR_IO");

  /** Error class: a bad attribute key. */
  public static final int ERR_KEYVAL = constant("ERR_KEYVAL");

  /** Error class: the last predefined one. */
  public static final int ERR_LASTCODE = constant("ERR_LASTCODE");

  /** Error class: a bad lock type. */
  public static final int ERR_LOCKTYPE = constant("ERR_LOCKTYPE");

  /** Error class: no such service name. */
  public static final int ERR_NAME = constant("ERR_NAME");

  /** Error class: the ranks disagree in a collective. */
  public static final int ERR_NOT_SAME = constant("ERR_NOT_SAME");

  /** Error class: out of native memory. */
  public static final int ERR_NO_MEM = constant("ERR_NO_MEM");

  /** Error class: the disk is full. */
  public static final int ERR_NO_SPACE = constant("ERR_NO_SPACE");

  /** Error class: no such file. */
  public static final int ERR_NO_SUCH_FILE = constant("ERR_NO_SUCH_FILE");

  /** Error class: an operation that is null or does not fit the datatype. */
  public static final int ERR_OP = constant("ERR_OP");

  /** Error class: any other, such as a call at the wrong moment. */
  public static final int ERR_OTHER = constant("ERR_OTHER");

  /** Error class: an operation is still under way. */
  public static final int ERR_PENDING = constant("ERR_PENDING");

  /** Error class: a bad port name. */
  public static final int ERR_PORT = constant("ERR_PORT");

  /** Error class: a peer has aborted. */
  public static final int ERR_PROC_ABORTED = constant("ERR_PROC_ABORTED");

  /** Error class: a quota is exceeded. */
  public static final int ERR_QUOTA = constant("ERR_QUOTA");

  /** Error class: a bad rank. */
  public static final int ERR_RANK = constant("ERR_RANK");

  /** Error class: a read-only file. */
  public static final int ERR_READ_ONLY = constant("ERR_READ_ONLY");

  /** Error class: a null or unsuitable request. */
  public static final int ERR_REQUEST = constant("ERR_REQUEST");

  /** Error class: memory cannot be attached. */
  public static final int ERR_RMA_ATTACH = constant("ERR_RMA_ATTACH");

  /** Error class: conflicting accesses to a window. */
  public static final int ERR_RMA_CONFLICT = constant("ERR_RMA_CONFLICT");

  /** Error class: the wrong kind of window. */
  public static final int ERR_RMA_FLAVOR = constant("ERR_RMA_FLAVOR");

  /** Error class: a target outside the window. */
  public static final int ERR_RMA_RANGE = constant("ERR_RMA_RANGE");

  /** Error class: memory cannot be shared. */
  public static final int ERR_RMA_SHARED = constant("ERR_RMA_SHARED");

  /** Error class: a one-sided call outside its epoch. */
  public static final int ERR_RMA_SYNC = constant("ERR_RMA_SYNC");

  /** Error class: a bad root. */
  public static final int ERR_ROOT = constant("ERR_ROOT");

  /** Error class: a service name that is not published. */
  public static final int ERR_SERVICE = constant("ERR_SERVICE");

  /** Error class: a closed session. */
  public static final int ERR_SESSION = constant("ERR_SESSION");

  /** Error class: a bad size. */
  public static final int ERR_SIZE = constant("ERR_SIZE");

  /** Error class: processes could not be started. */
  public static final int ERR_SPAWN = constant("ERR_SPAWN");

  /** Error class: out of a system resource. */
  public static final int ERR_SYSRESOURCE = constant("ERR_SYSRESOURCE");

  /** Error class: a bad tag. */
  public static final int ERR_TAG = constant("ERR_TAG");

  /** Error class: the wrong topology, or none. */
  public static final int ERR_TOPOLOGY = constant("ERR_TOPOLOGY");

  /** Error class: a message longer than the room for it. */
  public static final int ERR_TRUNCATE = constant("ERR_TRUNCATE");

  /** Error class: a datatype that is null, uncommitted or unfit for the buffer. */
  public static final int ERR_TYPE = constant("ERR_TYPE");

  /** Error class: an unknown error. */
  public static final int ERR_UNKNOWN = constant("ERR_UNKNOWN");

  /** Error class: an unsupported data representation. */
  public static final int ERR_UNSUPPORTED_DATAREP = constant("ERR_UNSUPPORTED_DATAREP");

  /** Error class: an unsupported operation. */
  public static final int ERR_UNSUPPORTED_OPERATION = constant("ERR_UNSUPPORTED_OPERATION");

  /** Error class: a value that is too large to store. */
  public static final int ERR_VALUE_TOO_LARGE = constant("ERR_VALUE_TOO_LARGE");

  /** Error class: a null or freed window. */
  public static final int ERR_WIN = constant("ERR_WIN");

  private static byte @Nullable [] attachedBuffer;

  /** All members are static; this exists for programs that call it. */
  public MPI() {}

  private static int constant(String name) {
    return EnvironmentNatives.constant(name);
  }

  /**
   * Starts MPI at level {@link #THREAD_SINGLE}, and returns a copy of the arguments. From here on,
   * an uncaught exception in this thread ends the whole job.
   */
  public static String[] Init(String @Nullable [] args) throws MPIException {
    Lifecycle.start(THREAD_SINGLE);
    return args == null ? new String[0] : args.clone();
  }

  /** As {@link #Init}, asking for a {@code THREAD_} level. Returns the level provided. */
  public static int InitThread(String @Nullable [] args, int required) throws MPIException {
    return Lifecycle.start(required);
  }

  /**
   * Ends the use of MPI, except through a {@link Session}. Collective over the job, which fails
   * here if its ranks have disagreed.
   */
  public static void Finalize() throws MPIException {
    Finalize_jni();
  }

  /** Other libraries recognise these bindings by this method's name. */
  private static void Finalize_jni() throws MPIException {
    Lifecycle.finish();
  }

  /** Tells whether {@link #Init} has been called, even if MPI has ended since. */
  public static boolean isInitialized() throws MPIException {
    return EnvironmentNatives.isInitialised();
  }

  /** Tells whether {@link #Finalize} has been called. */
  public static boolean isFinalized() throws MPIException {
    return EnvironmentNatives.isFinalized();
  }

  /** Returns the thread level provided. */
  public static int queryThread() throws MPIException {
    return Lifecycle.threadLevel();
  }

  /** Tells whether this thread called {@link #Init}. */
  public static boolean isThreadMain() throws MPIException {
    return Lifecycle.isMainThread();
  }

  /** Returns the seconds since some moment in the past. */
  public static double wtime() throws MPIException {
    return EnvironmentNatives.time();
  }

  /** Returns the resolution of {@link #wtime}, in seconds. */
  public static double wtick() throws MPIException {
    return EnvironmentNatives.tick();
  }

  /** Returns the name of this host. */
  public static String getProcessorName() throws MPIException {
    return EnvironmentNatives.processorName();
  }

  /** Returns the version of the standard that the MPI in use implements. */
  public static Version getVersion() {
    int[] version = EnvironmentNatives.version();
    return new Version(version[0], version[1]);
  }

  /** Returns the MPI library's description of itself. */
  public static String getLibVersion() {
    return EnvironmentNatives.libraryVersion();
  }

  /** Does nothing; it is a hook for profilers. */
  public static void pControl(int level, @Nullable Object obj) {}

  /**
   * Limits a buffered send to as many bytes as the array has, or to 4 KiB if that is more. With no
   * buffer attached, or {@link #BUFFER_AUTOMATIC}, a message of any size is buffered.
   */
  public static void attachBuffer(byte[] buffer) throws MPIException {
    PointNatives.attachBuffer(roomIn(buffer));
    attachedBuffer = buffer;
  }

  static long roomIn(byte @Nullable [] buffer) {
    if (buffer == null) {
      throw Failures.raise(ERR_BUFFER, "buffer is null");
    }
    return buffer == BUFFER_AUTOMATIC ? Long.MAX_VALUE : buffer.length;
  }

  /** Waits until the buffered messages are on their way, and leaves the buffer attached. */
  public static void flushBuffer() throws MPIException {
    PointNatives.flushBuffer(Form.BLOCKING);
  }

  /** Starts {@link #flushBuffer}, for the messages that have been sent so far. */
  public static Request iFlushBuffer() throws MPIException {
    return new Request(PointNatives.flushBuffer(Form.NONBLOCKING));
  }

  /**
   * Waits until the buffered messages are on their way, and returns the array that was attached.
   */
  public static byte[] detachBuffer() throws MPIException {
    byte[] buffer = attachedBuffer;
    PointNatives.detachBuffer();
    attachedBuffer = null;
    return Objects.requireNonNull(buffer);
  }

  /** Returns a direct, zeroed buffer of {@code capacity} bytes in native byte order. */
  public static ByteBuffer newByteBuffer(int capacity) {
    return Slices.newByteBuffer(capacity);
  }

  /** Returns a direct, zeroed buffer of {@code capacity} chars in native byte order. */
  public static CharBuffer newCharBuffer(int capacity) {
    return Slices.newCharBuffer(capacity);
  }

  /** Returns a direct, zeroed buffer of {@code capacity} shorts in native byte order. */
  public static ShortBuffer newShortBuffer(int capacity) {
    return Slices.newShortBuffer(capacity);
  }

  /** Returns a direct, zeroed buffer of {@code capacity} ints in native byte order. */
  public static IntBuffer newIntBuffer(int capacity) {
    return Slices.newIntBuffer(capacity);
  }

  /** Returns a direct, zeroed buffer of {@code capacity} longs in native byte order. */
  public static LongBuffer newLongBuffer(int capacity) {
    return Slices.newLongBuffer(capacity);
  }

  /** Returns a direct, zeroed buffer of {@code capacity} floats in native byte order. */
  public static FloatBuffer newFloatBuffer(int capacity) {
    return Slices.newFloatBuffer(capacity);
  }

  /** Returns a direct, zeroed buffer of {@code capacity} doubles in native byte order. */
  public static DoubleBuffer newDoubleBuffer(int capacity) {
    return Slices.newDoubleBuffer(capacity);
  }

  /** Returns a buffer that shares the elements from index {@code offset} to the capacity. */
  public static ByteBuffer slice(ByteBuffer buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the array's elements from index {@code offset} on. */
  public static ByteBuffer slice(byte[] buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the elements from index {@code offset} to the capacity. */
  public static CharBuffer slice(CharBuffer buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the array's elements from index {@code offset} on. */
  public static CharBuffer slice(char[] buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the elements from index {@code offset} to the capacity. */
  public static ShortBuffer slice(ShortBuffer buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the array's elements from index {@code offset} on. */
  public static ShortBuffer slice(short[] buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the elements from index {@code offset} to the capacity. */
  public static IntBuffer slice(IntBuffer buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the array's elements from index {@code offset} on. */
  public static IntBuffer slice(int[] buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the elements from index {@code offset} to the capacity. */
  public static LongBuffer slice(LongBuffer buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the array's elements from index {@code offset} on. */
  public static LongBuffer slice(long[] buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the elements from index {@code offset} to the capacity. */
  public static FloatBuffer slice(FloatBuffer buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the array's elements from index {@code offset} on. */
  public static FloatBuffer slice(float[] buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the elements from index {@code offset} to the capacity. */
  public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
    return Slices.slice(buf, offset);
  }

  /** Returns a buffer that shares the array's elements from index {@code offset} on. */
  public static DoubleBuffer slice(double[] buf, int offset) {
    return Slices.slice(buf, offset);
  }
}
