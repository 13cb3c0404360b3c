package cartwheel.core.buffers;

import static cartwheel.testing.MpiAssertions.assertError;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INFO_NULL;
import static mpi.MPI.INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cartwheel.testing.Launch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.FutureTask;
import mpi.MPI;
import mpi.Request;
import mpi.Status;
import mpi.Win;
import mpi.junit.MpiTest;
import mpi.junit.MpiTest.Threads;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An arena cannot be closed while MPI uses a buffer in it, and can be as soon as MPI is done. */
@Tag("matrix")
class ArenaTest {
  /** By reflection, since the tests are compiled for Java 11. */
  private static final class Memory {
    final AutoCloseable arena;
    final ByteBuffer buffer;

    Memory(String factory) throws ReflectiveOperationException {
      Class<?> arenas = Class.forName("java.lang.foreign.Arena");
      Class<?> segments = Class.forName("java.lang.foreign.MemorySegment");
      arena = (AutoCloseable) arenas.getMethod(factory).invoke(null);
      Object segment = arenas.getMethod("allocate", long.class, long.class).invoke(arena, 8L, 8L);
      buffer = (ByteBuffer) segments.getMethod("asByteBuffer").invoke(segment);
      buffer.order(ByteOrder.nativeOrder());
    }

    void assertHeld() {
      assertThrows(IllegalStateException.class, arena::close);
    }
  }

  @BeforeEach
  void needsArenas() {
    assumeTrue(Runtime.version().feature() >= 22, "Arena came with JDK 22");
  }

  @MpiTest(ranks = 2)
  void aRequestHoldsItsArena() throws Exception {
    int other = 1 - COMM_WORLD.getRank();
    for (String kind : new String[] {"ofConfined", "ofShared"}) {
      Memory memory = new Memory(kind);
      Request receive = COMM_WORLD.iRecv(memory.buffer.asIntBuffer(), 1, INT, other, 0);
      memory.assertHeld();
      COMM_WORLD.send(new int[] {7}, 1, INT, other, 0);
      receive.waitFor();
      assertEquals(7, memory.buffer.getInt(0));
      // The default order of a slice says nothing about a segment.
      COMM_WORLD.allReduce(memory.buffer.slice(), 1, INT, MPI.PROD);
      assertEquals(49, memory.buffer.getInt(0));
      Request persistent = COMM_WORLD.sendInit(memory.buffer, 1, INT, other, 0);
      memory.assertHeld();
      persistent.free();
      assertError(MPI.ERR_BUFFER, "Comm.send", () -> COMM_WORLD.send(memory.buffer, 3, INT, 0, 0));
      memory.arena.close();
      assertError(
          MPI.ERR_BUFFER,
          "Comm.send",
          () -> COMM_WORLD.send(memory.buffer, 1, INT, 0, 0),
          "closed");
    }
  }

  @MpiTest(ranks = 2, threads = Threads.MULTIPLE)
  void aCallHoldsItsArena() throws Exception {
    int me = COMM_WORLD.getRank();
    Memory memory = new Memory("ofShared");
    FutureTask<Status> call =
        new FutureTask<>(
            () -> COMM_WORLD.sendRecv(memory.buffer, 1, INT, me, 1, new int[1], 1, INT, me, 2));
    Thread thread = new Thread(call);
    thread.start();
    while (COMM_WORLD.iProbe(me, 1) == null) {
      Thread.onSpinWait();
    }
    memory.assertHeld();
    COMM_WORLD.recv(new int[1], 1, INT, me, 1);
    COMM_WORLD.send(new int[1], 1, INT, me, 2);
    assertEquals(2, call.get().getTag());
    thread.join();
    memory.arena.close();
  }

  @MpiTest(ranks = 2)
  void aWindowHoldsItsMemoryAndTheBuffersOfItsOperations() throws Exception {
    int other = 1 - COMM_WORLD.getRank();
    Memory exposed = new Memory("ofConfined");
    try (Win win = new Win(exposed.buffer, 8, 1, INFO_NULL, COMM_WORLD);
        Win dynamic = new Win(INFO_NULL, COMM_WORLD)) {
      exposed.assertHeld();
      Memory origin = new Memory("ofConfined");
      win.lockAll(0);
      for (int i = 0; i < 4; i++) {
        win.get(origin.buffer, 1, INT, other, 0, 1, INT);
        origin.assertHeld();
        win.flush(other);
      }
      origin.arena.close();
      win.unlockAll();
      Memory attached = new Memory("ofShared");
      dynamic.attach(attached.buffer, 8);
      attached.assertHeld();
      dynamic.detach(attached.buffer);
      attached.arena.close();
    }
    exposed.arena.close();
  }

  @Test
  void whatTheProgramHasDroppedIsLetGoOf() {
    Launch.java(Dropping.class).ranks(2).run().assertSuccess().assertPrinted("closed both");
  }

  static final class Dropping {
    private Dropping() {}

    public static void main(String[] args) throws Exception {
      MPI.Init(args);
      Memory exposed = new Memory("ofConfined");
      Memory origin = new Memory("ofConfined");
      Win unfreed = new Win(exposed.buffer, 8, 1, INFO_NULL, COMM_WORLD);
      try (Win win = new Win(MPI.newIntBuffer(1), 1, 1, INFO_NULL, COMM_WORLD)) {
        win.lockAll(0);
        win.rGet(origin.buffer, 1, INT, 0, 0, 1, INT);
        origin.assertHeld();
      }
      origin.arena.close();
      unfreed.fence(0);
      MPI.Finalize();
      exposed.arena.close();
      System.out.println("closed both");
    }
  }
}
