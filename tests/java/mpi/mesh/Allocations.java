package mpi.mesh;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

final class Allocations {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private Allocations() {}

  /** All that this thread has allocated on the heap so far. */
  static long bytes() {
    return THREADS.getThreadAllocatedBytes(Thread.currentThread().getId());
  }
}
