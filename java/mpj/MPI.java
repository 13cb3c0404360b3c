package mpi;

import static mpi.internal.Constants.ERR_ARG;
import static mpi.internal.Constants.ERR_BUFFER;

import java.nio.ByteBuffer;
import java.util.List;
import mpi.internal.BaseType;
import mpi.internal.Failures;
import mpi.internal.face.Communicator;
import mpi.internal.face.Session;
import mpi.internal.face.Tags;
import mpi.internal.face.messages.Sends;
import mpi.internal.natives.EnvironmentNatives;
import org.jspecify.annotations.Nullable;

/** Starts MPI, and holds its constants, which may be read at any time. */
public class MPI {
  /** All ranks of the job. */
  public static final Intracomm COMM_WORLD = new Intracomm(Communicator.WORLD);

  /** The caller alone. It is an {@link Intracomm}. */
  public static final Comm COMM_SELF = new Intracomm(Communicator.SELF);

  /** No communicator. */
  public static final Comm COMM_NULL = new Comm(new Communicator());

  /** The group without members. */
  public static final Group GROUP_EMPTY = new Group(new int[0]);

  /** No group. */
  public static final Group GROUP_NULL = new Group(null);

  /** A request that is never active. */
  public static final Request REQUEST_NULL = new Request(null);

  /** A status with wildcards and a count of 0. */
  public static final Status EMPTY_STATUS = new Status();

  /** A mistake throws. This is the default. */
  public static final Errhandler ERRORS_RETURN = new Errhandler(false);

  /** A mistake ends the job. */
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(true);

  /** An element of a {@code byte[]}. */
  public static final Datatype BYTE = Datatype.basic(BaseType.BYTE);

  /** An element of a {@code char[]}. */
  public static final Datatype CHAR = Datatype.basic(BaseType.CHAR);

  /** An element of a {@code short[]}. */
  public static final Datatype SHORT = Datatype.basic(BaseType.SHORT);

  /** An element of a {@code boolean[]}. */
  public static final Datatype BOOLEAN = Datatype.basic(BaseType.BOOLEAN);

  /** An element of an {@code int[]}. */
  public static final Datatype INT = Datatype.basic(BaseType.INT);

  /** An element of a {@code long[]}. */
  public static final Datatype LONG = Datatype.basic(BaseType.LONG);

  /** An element of a {@code float[]}. */
  public static final Datatype FLOAT = Datatype.basic(BaseType.FLOAT);

  /** An element of a {@code double[]}. */
  public static final Datatype DOUBLE = Datatype.basic(BaseType.DOUBLE);

  /** An element of any {@code Object[]}: a serializable object, a row of a matrix, or null. */
  public static final Datatype OBJECT = Datatype.special("OBJECT", Object.class);

  /** A byte that {@link Comm#Pack} has written. */
  public static final Datatype PACKED = Datatype.special("PACKED", byte.class);

  /** An item with no elements. */
  public static final Datatype NULL = Datatype.special("NULL", null);

  /** Marks the lower bound in {@link Datatype#Struct}. */
  public static final Datatype LB = Datatype.special("LB", null);

  /** Marks the upper bound in {@link Datatype#Struct}. */
  public static final Datatype UB = Datatype.special("UB", null);

  /** A value and its index, both as {@code short}. */
  public static final Datatype SHORT2 = Datatype.pair(SHORT);

  /** A value and its index, both as {@code int}. */
  public static final Datatype INT2 = Datatype.pair(INT);

  /** A value and its index, both as {@code long}. */
  public static final Datatype LONG2 = Datatype.pair(LONG);

  /** A value and its index, both as {@code float}. */
  public static final Datatype FLOAT2 = Datatype.pair(FLOAT);

  /** A value and its index, both as {@code double}. */
  public static final Datatype DOUBLE2 = Datatype.pair(DOUBLE);

  /** The largest. */
  public static final Op MAX = new Op("MAX");

  /** The smallest. */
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

  /** Of pairs, the largest value with its lowest index. */
  public static final Op MAXLOC = new Op("MAXLOC");

  /** Of pairs, the smallest value with its lowest index. */
  public static final Op MINLOC = new Op("MINLOC");

  /** For {@code mpi.mesh} only: the new value takes the place of the old. */
  public static final Op REPLACE = new Op("REPLACE");

  /** Lets a receive match any sender. */
  public static final int ANY_SOURCE = Communicator.ANY_SOURCE;

  /** Lets a receive match any tag. */
  public static final int ANY_TAG = Tags.ANY;

  /** The rank to and from which a message does nothing. */
  public static final int PROC_NULL = Communicator.PROC_NULL;

  /** No rank, count, index, colour or topology. */
  public static final int UNDEFINED = Communicator.UNDEFINED;

  /** The same communicator, or groups with the same members in the same order. */
  public static final int IDENT = 0;

  /** The same members in another order. */
  public static final int SIMILAR = 1;

  /** Different members. */
  public static final int UNEQUAL = 2;

  /** Two communicators with the same members in the same order. */
  public static final int CONGRUENT = 3;

  /** The topology of a {@link Graphcomm}. */
  public static final int GRAPH = 1;

  /** The topology of a {@link Cartcomm}. */
  public static final int CART = 2;

  /** The key of the host process's rank. Programs also use it as rank 0. */
  public static final int HOST = 0;

  /** The key of the largest tag. */
  public static final int TAG_UB = 1;

  /** The key of the rank that can do input and output. */
  public static final int IO = 2;

  /** The bytes that a message needs in the attached buffer, beyond its data. */
  public static final int BSEND_OVERHEAD = 0;

  /** The bytes that a send needs in a program's buffer, beyond its data. */
  public static final int SEND_OVERHEAD = 0;

  /** The bytes that a receive needs in a program's buffer, beyond its data. */
  public static final int RECV_OVERHEAD = 0;

  /** Calls never overlap. */
  public static final int THREAD_SINGLE = 1;

  /** Only the main thread calls. */
  public static final int THREAD_FUNNELED = 2;

  /** Threads take turns. */
  public static final int THREAD_SERIALIZED = 3;

  /** Any thread may call at any time, as after {@link #Init}. */
  public static final int THREAD_MULTIPLE = 4;

  /** The processors that this rank may use. */
  public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

  private static final List<String> COMPARISONS =
      List.of("IDENT", "SIMILAR", "UNEQUAL", "CONGRUENT");
  private static final List<String> THREAD_LEVELS =
      List.of("THREAD_SINGLE", "THREAD_FUNNELED", "THREAD_SERIALIZED", "THREAD_MULTIPLE");

  /** For programs that extend this class to use its names. */
  public MPI() {}

  /**
   * Starts MPI, or resumes it after {@link #Finalize}. Returns the arguments without the three that
   * {@code mpjrun.sh} puts first. Under a plain {@code mpirun} it removes none.
   */
  public static String[] Init(String @Nullable [] argv) throws MPIException {
    Session.open("THREAD_MULTIPLE");
    return argv == null ? new String[0] : Session.ownArguments(argv);
  }

  /**
   * As {@link #Init}, at a thread level. Below {@link #THREAD_MULTIPLE} small messages are faster,
   * and calls that overlap throw. Returns the level that MPI has, which the first start fixes.
   */
  public static int InitThread(String @Nullable [] argv, int required) throws MPIException {
    if (required < THREAD_SINGLE || required > THREAD_MULTIPLE) {
      throw Failures.raise(ERR_ARG, "required is " + required + ", which is no THREAD_ level");
    }
    return THREAD_SINGLE
        + indexOf(THREAD_LEVELS, Session.open(THREAD_LEVELS.get(required - THREAD_SINGLE)));
  }

  /** Ends this rank's use of MPI, and waits for no other. Its messages still arrive. */
  public static void Finalize() throws MPIException {
    Session.close();
    Sends.detach();
  }

  /** Tells whether {@link #Init} has been called, and no {@link #Finalize} since. */
  public static boolean Initialized() throws MPIException {
    return Session.isOpen();
  }

  /** Returns seconds since a fixed moment, which is the same for all ranks on one host. */
  public static double Wtime() throws MPIException {
    return System.nanoTime() * Wtick();
  }

  /** Returns the unit of {@link #Wtime}'s clock in seconds. */
  public static double Wtick() throws MPIException {
    return 1e-9;
  }

  /** Returns the host's name. */
  public static String Get_processor_name() throws MPIException {
    return EnvironmentNatives.processorName();
  }

  /** Allows {@link Comm#Bsend} of any objects, and of numbers up to the buffer's size. */
  public static void Buffer_attach(byte[] buffer) throws MPIException {
    Sends.attach(given(buffer).length);
  }

  /** As {@link #Buffer_attach(byte[])}. */
  public static void Buffer_attach(ByteBuffer userBuffer) throws MPIException {
    Sends.attach(given(userBuffer).capacity());
  }

  /** Takes that back. Messages that have been sent still arrive. */
  public static void Buffer_detach() throws MPIException {
    Sends.detach();
  }

  /** Returns the handler of {@link #COMM_WORLD}. */
  public static Errhandler Errorhandler_get() throws MPIException {
    return COMM_WORLD.Errorhandler_get();
  }

  /** Sets the handler of {@link #COMM_WORLD}. */
  public static void Errorhandler_set(Errhandler errhandler) throws MPIException {
    COMM_WORLD.Errorhandler_set(errhandler);
  }

  private static <T> T given(@Nullable T buffer) {
    if (buffer == null) {
      throw Failures.raise(ERR_BUFFER, "the buffer is null");
    }
    return buffer;
  }

  /** This spelling's number for MPI's result of a comparison. */
  static int comparison(int result) {
    return indexOf(COMPARISONS, result);
  }

  private static int indexOf(List<String> constants, int value) {
    int index = 0;
    while (EnvironmentNatives.constant(constants.get(index)) != value) {
      index++;
    }
    return index;
  }
}
