package dev.recallcheck.stores.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;

/**
 * One kept-alive HTTP/1.1 connection for JSON. The JDK's clients will not do: they may send a
 * request again when a connection breaks, and on Java 17 the newer one cannot be closed.
 */
final class HttpConnection implements Closeable {
  private static final int TIMEOUT_MILLIS = 60_000;

  /** A usual request leaves in one write, and not as a head and then a body. */
  private static final Http1Config ONE_WRITE =
      Http1Config.custom().setBufferSize(32 << 10).setChunkSizeHint(32 << 10).build();

  private final String host;
  private final int port;
  private final HttpRequestExecutor executor = new HttpRequestExecutor();
  private final DefaultBHttpClientConnection connection =
      new DefaultBHttpClientConnection(ONE_WRITE);

  record Reply(int status, String body) {}

  HttpConnection(String host, int port) {
    this.host = host;
    this.port = port;
  }

  Reply send(String method, String path, String json) throws IOException {
    if (!connection.isOpen()) {
      connect();
    }
    String name = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, path);
    request.setHeader("Host", name + ":" + port);
    request.setHeader("Content-Type", "application/json");
    request.setHeader("Content-Length", json.getBytes(UTF_8).length);
    request.setEntity(new StringEntity(json, UTF_8));
    HttpCoreContext context = HttpCoreContext.create();
    try {
      ClassicHttpResponse response = executor.execute(request, connection, context);
      String body =
          response.getEntity() == null ? "" : EntityUtils.toString(response.getEntity(), UTF_8);
      if (!executor.keepAlive(request, response, connection, context)) {
        close();
      }
      return new Reply(response.getCode(), body);
    } catch (HttpException e) {
      throw new IOException(name + ":" + port + " does not answer in HTTP", e);
    }
  }

  private void connect() throws IOException {
    Socket socket = new Socket(Proxy.NO_PROXY);
    // It is bound first, so that closing the connection also closes a socket that never connected.
    connection.bind(socket);
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(TIMEOUT_MILLIS);
    socket.connect(new InetSocketAddress(host, port), TIMEOUT_MILLIS);
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
