package mpi;

import static mpi.internal.bridge.Codes.Overload.IN_PLACE;
import static mpi.internal.bridge.Codes.Overload.TWO_BUFFERS;
import static mpi.internal.bridge.Codes.Reduction.EX_SCAN;
import static mpi.internal.bridge.Codes.Reduction.SCAN;

import java.nio.Buffer;
import mpi.internal.natives.CartNatives;
import mpi.internal.natives.CommNatives;
import mpi.internal.natives.GraphNatives;
import mpi.internal.natives.ProcessNatives;
import mpi.internal.natives.SessionNatives;
import org.jspecify.annotations.Nullable;

/**
 * A communicator within one group. Its constructors are collective, and give a rank that they leave
 * out a communicator that {@linkplain #isNull is null}.
 */
public class Intracomm extends Comm {
  Intracomm(long handle) {
    super(handle);
  }

  @Override
  public Intracomm dup() throws MPIException {
    return inherit(new Intracomm(CommNatives.dup(handle, Handles.NULL)));
  }

  @Override
  public Intracomm dupWithInfo(Info info) throws MPIException {
    return inherit(new Intracomm(CommNatives.dup(handle, Handles.of(info))));
  }

  @Override
  public Intracomm iDup() throws MPIException {
    return startDup(Intracomm::new, MPI.INFO_NULL);
  }

  @Override
  public Intracomm iDupWithInfo(Info info) throws MPIException {
    return startDup(Intracomm::new, info);
  }

  @Override
  public Intracomm clone() {
    return Handles.cloned(this::dup);
  }

  /**
   * Returns the communicator of the ranks with the same colour, ordered by key. {@link
   * MPI#UNDEFINED} leaves a rank out.
   */
  public final Intracomm split(int colour, int key) throws MPIException {
    return new Intracomm(CommNatives.split(handle, colour, key));
  }

  /**
   * As {@link #split}, by hardware: {@code splitType} is {@link #TYPE_SHARED}, {@link
   * #TYPE_HW_GUIDED}, {@link #TYPE_HW_UNGUIDED} or {@link MPI#UNDEFINED}.
   */
  public final Intracomm splitType(int splitType, int key, Info info) throws MPIException {
    return new Intracomm(CommNatives.splitType(handle, splitType, key, Handles.of(info)));
  }

  /** Returns the communicator of a subgroup. */
  public final Intracomm create(Group group) throws MPIException {
    return new Intracomm(CommNatives.create(handle, Handles.of(group)));
  }

  /** As {@link #create}, but only the group's members need to call it. */
  public final Intracomm createGroup(Group group, int tag) throws MPIException {
    return new Intracomm(CommNatives.createGroup(handle, Handles.of(group), tag));
  }

  /**
   * Returns the communicator of a group, such as one from a {@link Session}. Collective over its
   * members, which all give the same {@code stringtag}. Calls that overlap need different ones.
   */
  public static Intracomm createFromGroup(Group group, String stringtag) throws MPIException {
    return createFromGroup(group, stringtag, MPI.INFO_NULL, MPI.ERRORS_RETURN);
  }

  /** As {@link #createFromGroup(Group, String)}, with the result's hints and error handler. */
  public static Intracomm createFromGroup(
      Group group, String stringtag, Info info, Errhandler errhandler) throws MPIException {
    return new Intracomm(
        SessionNatives.createFromGroup(
            Handles.of(group), stringtag, Handles.of(info), Errhandler.code(errhandler)));
  }

  /**
   * Arranges the first ranks in a grid, in row-major order.
   *
   * @param dims the number of ranks along each axis; see {@link CartComm#createDims}
   * @param periods whether each axis wraps around
   * @param reorder whether MPI may renumber the ranks
   */
  public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    return new CartComm(CartNatives.create(handle, dims, periods, reorder));
  }

  /**
   * Arranges the first ranks in a graph. {@code index[i]} is the number of edges of nodes 0 to
   * {@code i}, and {@code edges} lists their far ends.
   */
  public final GraphComm createGraph(int[] index, int[] edges, boolean reorder)
      throws MPIException {
    return new GraphComm(GraphNatives.create(handle, index, edges, reorder));
  }

  /**
   * Makes a graph of which each rank names some edges: {@code degrees[i]} from {@code sources[i]},
   * to the next entries of {@code destinations}, each with a weight.
   */
  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, int[] weights, Info info, boolean reorder)
      throws MPIException {
    return new GraphComm(
        GraphNatives.createDistributed(
            handle, sources, degrees, destinations, weights, true, Handles.of(info), reorder));
  }

  /** As createDistGraph with weights, for an unweighted graph. */
  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, Info info, boolean reorder)
      throws MPIException {
    return new GraphComm(
        GraphNatives.createDistributed(
            handle, sources, degrees, destinations, null, false, Handles.of(info), reorder));
  }

  /**
   * Makes a graph of which each rank names its own incoming and outgoing edges, each with a weight.
   */
  public final GraphComm createDistGraphAdjacent(
      int[] sources,
      int[] sourceWeights,
      int[] destinations,
      int[] destWeights,
      Info info,
      boolean reorder)
      throws MPIException {
    return new GraphComm(
        GraphNatives.createAdjacent(
            handle,
            sources,
            sourceWeights,
            destinations,
            destWeights,
            true,
            Handles.of(info),
            reorder));
  }

  /** As createDistGraphAdjacent with weights, for an unweighted graph. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, Info info, boolean reorder) throws MPIException {
    return new GraphComm(
        GraphNatives.createAdjacent(
            handle, sources, null, destinations, null, false, Handles.of(info), reorder));
  }

  /** Gives each rank the reduction of {@code count} items over the ranks up to itself. */
  public final void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, SCAN, sendbuf, recvbuf, count, null, type, op, 0);
  }

  /** Starts {@link #scan(Object, Object, int, Datatype, Op) scan}. */
  public final Request iScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, SCAN, sendbuf, recvbuf, count, null, type, op, 0, TWO_BUFFERS);
  }

  /** Starts {@link #scan(Object, Object, int, Datatype, Op) scan}. */
  public final Request iScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  /** Replaces {@code count} items with their reduction over the ranks up to this one. */
  public final void scan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, SCAN, null, buf, count, null, type, op, 0);
  }

  /** Starts {@link #scan(Object, int, Datatype, Op) scan}. */
  public final Request iScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, SCAN, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /** Starts {@link #scan(Object, int, Datatype, Op) scan}. */
  public final Request iScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iScan((Object) buf, count, type, op);
  }

  /**
   * Gives each rank the reduction of {@code count} items over the ranks before it. Rank 0's buffer
   * stays as it is.
   */
  public final void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, EX_SCAN, sendbuf, recvbuf, count, null, type, op, 0);
  }

  /** Starts {@link #exScan(Object, Object, int, Datatype, Op) exScan}. */
  public final Request iExScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, EX_SCAN, sendbuf, recvbuf, count, null, type, op, 0, TWO_BUFFERS);
  }

  /** Starts {@link #exScan(Object, Object, int, Datatype, Op) exScan}. */
  public final Request iExScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  /**
   * Replaces {@code count} items with their reduction over the ranks before this one, except on
   * rank 0.
   */
  public final void exScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, EX_SCAN, null, buf, count, null, type, op, 0);
  }

  /** Starts {@link #exScan(Object, int, Datatype, Op) exScan}. */
  public final Request iExScan(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, EX_SCAN, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /** Starts {@link #exScan(Object, int, Datatype, Op) exScan}. */
  public final Request iExScan(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) buf, count, type, op);
  }

  /** As {@link #scan(Object, Object, int, Datatype, Op) scan}, with a large count. */
  public final void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, SCAN, sendbuf, recvbuf, count, null, type, op, 0);
  }

  /** Starts {@link #scan(Object, Object, long, Datatype, Op) scan}. */
  public final Request iScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, SCAN, sendbuf, recvbuf, count, null, type, op, 0, TWO_BUFFERS);
  }

  /** As {@link #scan(Object, int, Datatype, Op) scan}, with a large count. */
  public final void scan(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, SCAN, null, buf, count, null, type, op, 0);
  }

  /** Starts {@link #scan(Object, long, Datatype, Op) scan}. */
  public final Request iScan(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, SCAN, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /** As {@link #exScan(Object, Object, int, Datatype, Op) exScan}, with a large count. */
  public final void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, EX_SCAN, sendbuf, recvbuf, count, null, type, op, 0);
  }

  /** Starts {@link #exScan(Object, Object, long, Datatype, Op) exScan}. */
  public final Request iExScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(
        handle, EX_SCAN, sendbuf, recvbuf, count, null, type, op, 0, TWO_BUFFERS);
  }

  /** As {@link #exScan(Object, int, Datatype, Op) exScan}, with a large count. */
  public final void exScan(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    Reductions.run(handle, EX_SCAN, null, buf, count, null, type, op, 0);
  }

  /** Starts {@link #exScan(Object, long, Datatype, Op) exScan}. */
  public final Request iExScan(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.start(handle, EX_SCAN, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /** As {@link #scan(Object, int, Datatype, Op) scan}, for all of {@code data}. */
  public final void scan(Object data, Op op) throws MPIException {
    scan(data, count(data), operand(data), op);
  }

  /** As {@link #exScan(Object, int, Datatype, Op) exScan}, for all of {@code data}. */
  public final void exScan(Object data, Op op) throws MPIException {
    exScan(data, count(data), operand(data), op);
  }

  /** Prepares {@link #scan(Object, Object, int, Datatype, Op) scan}. */
  public final Prequest scanInit(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(
        handle, SCAN, sendbuf, recvbuf, count, null, type, op, 0, TWO_BUFFERS);
  }

  /** Prepares {@link #scan(Object, int, Datatype, Op) scan}. */
  public final Prequest scanInit(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(handle, SCAN, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /** Prepares {@link #exScan(Object, Object, int, Datatype, Op) exScan}. */
  public final Prequest exScanInit(
      @Nullable Object sendbuf, @Nullable Object recvbuf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(
        handle, EX_SCAN, sendbuf, recvbuf, count, null, type, op, 0, TWO_BUFFERS);
  }

  /** Prepares {@link #exScan(Object, int, Datatype, Op) exScan}. */
  public final Prequest exScanInit(@Nullable Object buf, long count, Datatype type, Op op)
      throws MPIException {
    return Reductions.prepare(handle, EX_SCAN, null, buf, count, null, type, op, 0, IN_PLACE);
  }

  /**
   * Starts {@code maxprocs} processes, and returns the intercommunicator to them. Collective; the
   * arguments count on the root.
   *
   * @param command run as given: for a Java program, {@code java}
   * @param argv its arguments, or null
   * @param errcodes gets an entry for each process, or null
   */
  public final Intercomm spawn(
      String command,
      String @Nullable [] argv,
      int maxprocs,
      Info info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    String[][] arguments = argv == null ? null : new String[][] {argv};
    return spawnMultiple(
        new String[] {command}, arguments, new int[] {maxprocs}, new Info[] {info}, root, errcodes);
  }

  /** As {@link #spawn}, for several commands that share one {@code COMM_WORLD}. */
  public final Intercomm spawnMultiple(
      String[] commands,
      String @Nullable [][] argv,
      int[] maxprocs,
      Info[] info,
      int root,
      int @Nullable [] errcodes)
      throws MPIException {
    return Processes.spawn(this, commands, argv, maxprocs, info, root, errcodes);
  }

  /** Waits for another job to connect to the root's port. Collective. It takes hints. */
  public final Intercomm accept(@Nullable String port, Info info, int root) throws MPIException {
    return Processes.join(this, true, port, info, root);
  }

  /** Waits for another job to connect to the root's port. Collective. */
  public final Intercomm accept(@Nullable String port, int root) throws MPIException {
    return accept(port, MPI.INFO_NULL, root);
  }

  /**
   * Connects to the job that accepts on the port that the root names. Collective. It takes hints.
   */
  public final Intercomm connect(@Nullable String port, Info info, int root) throws MPIException {
    return Processes.join(this, false, port, info, root);
  }

  /** Connects to the job that accepts on the port that the root names. Collective. */
  public final Intercomm connect(@Nullable String port, int root) throws MPIException {
    return connect(port, MPI.INFO_NULL, root);
  }

  /** Opens a port for {@code accept}, and returns its name. It takes hints. */
  public static String openPort(Info info) throws MPIException {
    return ProcessNatives.openPort(Handles.of(info));
  }

  /** Opens a port for {@code accept}, and returns its name. */
  public static String openPort() throws MPIException {
    return openPort(MPI.INFO_NULL);
  }

  /** Closes a port. */
  public static void closePort(String name) throws MPIException {
    ProcessNatives.closePort(name);
  }

  /** Makes a port known under a service name. It takes hints. */
  public static void publishName(String service, Info info, String port) throws MPIException {
    ProcessNatives.announce(true, service, Handles.of(info), port);
  }

  /** Makes a port known under a service name. */
  public static void publishName(String service, String port) throws MPIException {
    publishName(service, MPI.INFO_NULL, port);
  }

  /** Withdraws a service name. It takes hints. */
  public static void unpublishName(String service, Info info, String port) throws MPIException {
    ProcessNatives.announce(false, service, Handles.of(info), port);
  }

  /** Withdraws a service name. */
  public static void unpublishName(String service, String port) throws MPIException {
    unpublishName(service, MPI.INFO_NULL, port);
  }

  /** Returns the port that is published under a service name. It takes hints. */
  public static String lookupName(String service, Info info) throws MPIException {
    return ProcessNatives.lookupName(service, Handles.of(info));
  }

  /** Returns the port that is published under a service name. */
  public static String lookupName(String service) throws MPIException {
    return lookupName(service, MPI.INFO_NULL);
  }
}
