package mpi.junit.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A loopback socket between the driver and a rank. Unlike MPI it still works when a test has gone
 * wrong, and a rank that waits on it neither spins nor needs a second thread.
 */
final class Connection implements AutoCloseable {
  private static final int GREETING_MILLIS = 10_000;

  private static @Nullable Connection toDriver;

  private final Socket socket;
  private final DataInputStream in;
  private final DataOutputStream out;

  private Connection(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream()));
  }

  /** Connects this rank to its driver. */
  static Connection open(InetAddress address, int port, String secret) throws IOException {
    Connection connection = new Connection(new Socket(address, port));
    connection.out.write(secret.getBytes(UTF_8));
    connection.out.flush();
    toDriver = connection;
    return connection;
  }

  static Connection toDriver() {
    return Objects.requireNonNull(toDriver, "this JVM is not a rank of a test job");
  }

  /** Admits only a peer that knows the secret, since any user of the host can reach the port. */
  static Optional<Connection> admit(Socket socket, String secret) throws IOException {
    Connection connection = new Connection(socket);
    byte[] expected = secret.getBytes(UTF_8);
    socket.setSoTimeout(GREETING_MILLIS);
    boolean known;
    try {
      known = MessageDigest.isEqual(expected, connection.in.readNBytes(expected.length));
    } catch (IOException silent) {
      known = false;
    }
    if (!known) {
      connection.close();
      return Optional.empty();
    }
    socket.setSoTimeout(0);
    return Optional.of(connection);
  }

  /** Sends a message. If the peer is gone, {@link #receive} is what says so. */
  void send(Message message) {
    try {
      out.writeUTF(message.kind.name());
      write(message.text.getBytes(UTF_8));
      write(message.serialized);
      out.flush();
    } catch (IOException gone) {
      close();
    }
  }

  Message receive() {
    try {
      return new Message(Message.Kind.valueOf(in.readUTF()), new String(read(), UTF_8), read());
    } catch (IOException gone) {
      return Message.of(Message.Kind.GONE);
    }
  }

  private void write(byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private byte[] read() throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException ignored) {
      // Nothing more will be sent or received either way.
    }
  }
}
