package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.Reasons;
import dev.recallcheck.internal.SetupException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/** Opens connections to servers. */
public final class Sockets {
  public static final String LOOPBACK = "127.0.0.1";

  /** How long our own requests wait for an answer. */
  public static final int REPLY_MILLIS = 20_000;

  /** How long a user's server may take to accept a connection and a login. */
  static final int CONNECT_MILLIS = 5_000;

  private static final int FIRST_PORT = 12_000;
  private static final int PORTS = 20_000;
  private static final AtomicInteger NEXT_PORT = new AtomicInteger(new SecureRandom().nextInt());

  /** What a protocol says in the clear, before the handshake. */
  interface BeforeTls {
    void say(Socket plain) throws IOException;
  }

  private Sockets() {}

  /** Always IPv4, like the address that our servers bind. */
  @SuppressWarnings("AddressSelection")
  static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(LOOPBACK, port);
  }

  /**
   * A port for a server that is about to start. It lies below those that the system hands out, so
   * that no gate takes it meanwhile, and is then mistaken for the server.
   */
  static int freePort() {
    for (int left = PORTS; ; left--) {
      int port = FIRST_PORT + Math.floorMod(NEXT_PORT.getAndIncrement(), PORTS);
      try (ServerSocket socket = new ServerSocket(port, 1, loopback(0).getAddress())) {
        return socket.getLocalPort();
      } catch (IOException e) {
        if (left == 0) {
          throw new SetupException("Cannot find a free port: " + Reasons.of(e), e);
        }
      }
    }
  }

  static Socket open(InetSocketAddress address) throws IOException {
    return open(address, CONNECT_MILLIS);
  }

  /** A limit of 0 is none. */
  static Socket open(InetSocketAddress address, int limitMillis) throws IOException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    try {
      socket.setTcpNoDelay(true);
      socket.connect(address, limitMillis);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  public static void closeQuietly(Socket socket) {
    try {
      socket.close();
    } catch (IOException ignored) {
      // It is of no more use either way.
    }
  }

  /** Checks the certificate and the host name against the JVM's trust store. */
  static Socket openTls(String host, int port, BeforeTls before) throws IOException {
    Socket plain = open(new InetSocketAddress(host, port));
    try {
      plain.setSoTimeout(CONNECT_MILLIS);
      before.say(plain);
      SSLSocketFactory factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
      SSLSocket socket = (SSLSocket) factory.createSocket(plain, host, port, true);
      SSLParameters parameters = socket.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      socket.setSSLParameters(parameters);
      socket.setSoTimeout(CONNECT_MILLIS);
      socket.startHandshake();
      socket.setSoTimeout(0);
      return socket;
    } catch (IOException e) {
      plain.close();
      throw e;
    }
  }
}
