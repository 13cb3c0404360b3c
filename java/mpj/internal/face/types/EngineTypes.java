package mpi.internal.face.types;

import static mpi.internal.Constants.ERR_COUNT;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import mpi.internal.BaseType;
import mpi.internal.Failures;
import mpi.internal.bridge.Codes.Handle;
import mpi.internal.face.types.TypeMap.Block;
import mpi.internal.natives.DatatypeNatives;
import mpi.internal.natives.EnvironmentNatives;

/**
 * The engine's datatype for each {@link TypeMap} of numbers. This spelling cannot free a type, so
 * making one frees those that have been collected.
 */
final class EngineTypes {
  private static final long[] BASIC = new long[BaseType.values().length];
  private static final ReferenceQueue<TypeMap> COLLECTED = new ReferenceQueue<>();
  private static final Map<Reference<TypeMap>, Long> MADE = new HashMap<>();

  /** Keeps the two types of a thread's call from being collected before the engine has them. */
  private static final ThreadLocal<TypeMap[]> IN_USE = new ThreadLocal<>();

  static {
    for (BaseType base : BaseType.values()) {
      BASIC[base.code] = EnvironmentNatives.predefined(base.name());
    }
  }

  private EngineTypes() {}

  static long basic(BaseType base) {
    return BASIC[base.code];
  }

  static long derived(TypeMap type) {
    TypeMap[] inUse = IN_USE.get();
    if (inUse == null) {
      inUse = new TypeMap[2];
      IN_USE.set(inUse);
    }
    inUse[1] = inUse[0];
    inUse[0] = type;
    long known = type.handle;
    return known != Handle.NULL ? known : make(type);
  }

  private static synchronized long make(TypeMap type) {
    if (type.handle == Handle.NULL) {
      for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
        DatatypeNatives.free(MADE.getOrDefault(gone, (long) Handle.NULL));
        MADE.remove(gone);
      }
      boolean isRun = type.isDense || type.size == 0;
      long made = isRun ? DatatypeNatives.contiguous(type.size, basic(type.base)) : withGaps(type);
      DatatypeNatives.commit(made);
      MADE.put(new PhantomReference<>(type, COLLECTED), made);
      type.handle = made;
    }
    return type.handle;
  }

  private static long withGaps(TypeMap type) {
    Block[] blocks =
        Arrays.stream(type.blocks)
            .filter(block -> block.length > 0 && block.type.size > 0)
            .toArray(Block[]::new);
    int lb = bytes(type, type.lb);
    int extent = bytes(type, type.extent);
    long[] parts = new long[blocks.length];
    int[] lengths = new int[blocks.length];
    int[] displacements = new int[blocks.length];
    for (int i = 0; i < blocks.length; i++) {
      TypeMap part = blocks[i].type;
      parts[i] = part.isDense && part.size == 1 ? basic(part.base) : make(part);
      lengths[i] = blocks[i].length;
      displacements[i] = bytes(type, blocks[i].displacement);
    }
    long unbounded =
        type.repeats > 1
            ? DatatypeNatives.vector(
                type.repeats, lengths[0], bytes(type, type.stride), true, parts[0])
            : DatatypeNatives.structure(lengths, displacements, parts);
    try {
      return DatatypeNatives.resized(unbounded, lb, extent);
    } finally {
      DatatypeNatives.free(unbounded);
    }
  }

  private static int bytes(TypeMap type, long elements) {
    long bytes = elements * type.base.width;
    if (bytes != (int) bytes) {
      throw Failures.raise(ERR_COUNT, type + " has gaps, and one item spans more than 2 GiB");
    }
    return (int) bytes;
  }
}
