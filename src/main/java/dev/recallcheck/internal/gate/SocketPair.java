package dev.recallcheck.internal.gate;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.Socket;
import org.jspecify.annotations.Nullable;

/**
 * The two sockets of one connection. They close by reset where that loses nothing, because the
 * TIME_WAIT after an orderly close would use up the machine's ports within a minute.
 */
final class SocketPair {
  /** On loopback this much is in the client's hands as soon as it is written. */
  private static final int SURELY_RECEIVED = 32 << 10;

  private final Socket client;
  private final Object writing = new Object();
  private volatile @Nullable Socket server;
  private volatile boolean closed;
  private volatile boolean orderly;
  private long written;

  SocketPair(Socket client) {
    this.client = client;
  }

  Input fromClient() throws IOException {
    client.setTcpNoDelay(true);
    return new Input(client.getInputStream());
  }

  Input connect(Upstream upstream) throws IOException {
    Socket socket = upstream.connect();
    server = socket;
    if (closed) {
      close(socket, false);
    }
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(0);
    return new Input(socket);
  }

  /** The server sees a clean end of stream, and the reset that follows it saves the TIME_WAIT. */
  void leaveServer() {
    try {
      requireNonNull(server).shutdownOutput();
    } catch (IOException ignored) {
      // The server has left first.
    }
    close(server, false);
  }

  void toServer(byte[] message) throws IOException {
    requireNonNull(server).getOutputStream().write(message);
  }

  void toClient(byte[] message) throws IOException {
    synchronized (writing) {
      written += message.length;
      client.getOutputStream().write(message);
    }
  }

  /** The client must get all that it was sent, and then a clean end of stream. */
  void endInOrder() {
    orderly = true;
  }

  /** The client has stopped sending, but it may be reading still. */
  void hungUp() {
    synchronized (writing) {
      if (written > SURELY_RECEIVED) {
        endInOrder();
      }
    }
  }

  synchronized void closeServer() {
    closed = true;
    close(server, false);
  }

  /** Returns once both are closed, whichever thread came first. */
  synchronized void close() {
    closeServer();
    close(client, orderly);
  }

  private static void close(@Nullable Socket socket, boolean orderly) {
    try (socket) {
      if (socket != null && !orderly && !socket.isClosed()) {
        socket.setSoLinger(true, 0);
      }
    } catch (IOException ignored) {
      // The socket is broken already, and closed all the same.
    }
  }
}
