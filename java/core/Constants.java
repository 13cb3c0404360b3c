package mpi.internal;

import static mpi.internal.natives.EnvironmentNatives.constant;

/** Numbers of the MPI in use, for code that cannot take them from a spelling's {@code MPI}. */
public final class Constants {
  public static final int ANY_SOURCE = constant("ANY_SOURCE");
  public static final int ANY_TAG = constant("ANY_TAG");
  public static final int PROC_NULL = constant("PROC_NULL");
  public static final int UNDEFINED = constant("UNDEFINED");
  public static final int ORDER_C = constant("ORDER_C");

  public static final int ERR_ACCESS = constant("ERR_ACCESS");
  public static final int ERR_ARG = constant("ERR_ARG");
  public static final int ERR_BAD_FILE = constant("ERR_BAD_FILE");
  public static final int ERR_BUFFER = constant("ERR_BUFFER");
  public static final int ERR_COMM = constant("ERR_COMM");
  public static final int ERR_COUNT = constant("ERR_COUNT");
  public static final int ERR_DIMS = constant("ERR_DIMS");
  public static final int ERR_GROUP = constant("ERR_GROUP");
  public static final int ERR_IO = constant("ERR_IO");
  public static final int ERR_KEYVAL = constant("ERR_KEYVAL");
  public static final int ERR_NO_MEM = constant("ERR_NO_MEM");
  public static final int ERR_NO_SPACE = constant("ERR_NO_SPACE");
  public static final int ERR_NO_SUCH_FILE = constant("ERR_NO_SUCH_FILE");
  public static final int ERR_OP = constant("ERR_OP");
  public static final int ERR_OTHER = constant("ERR_OTHER");
  public static final int ERR_PENDING = constant("ERR_PENDING");
  public static final int ERR_QUOTA = constant("ERR_QUOTA");
  public static final int ERR_RANK = constant("ERR_RANK");
  public static final int ERR_READ_ONLY = constant("ERR_READ_ONLY");
  public static final int ERR_REQUEST = constant("ERR_REQUEST");
  public static final int ERR_ROOT = constant("ERR_ROOT");
  public static final int ERR_TAG = constant("ERR_TAG");
  public static final int ERR_TRUNCATE = constant("ERR_TRUNCATE");
  public static final int ERR_TYPE = constant("ERR_TYPE");

  private Constants() {}
}
