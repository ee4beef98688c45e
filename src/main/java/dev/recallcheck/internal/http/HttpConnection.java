package dev.recallcheck.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.Map;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;

/**
 * One kept-alive HTTP/1.1 connection for JSON, on a socket that the caller provides. The JDK's
 * clients will not do: they may send a request again when a connection breaks, and on Java 17 the
 * newer one cannot be closed.
 */
public final class HttpConnection extends DefaultBHttpClientConnection {
  /** A usual request leaves in one write, and not as a head and then a body. */
  private static final Http1Config ONE_WRITE =
      Http1Config.custom().setBufferSize(32 << 10).setChunkSizeHint(32 << 10).build();

  private static final HttpRequestExecutor EXECUTOR = new HttpRequestExecutor();

  private final int longestBody;

  /** What the server answered. The origin is the one that it allows; empty if it names none. */
  public record Reply(int status, String origin, String body) {}

  public HttpConnection(int longestBody) {
    super(ONE_WRITE);
    this.longestBody = longestBody;
  }

  /** One request to a server that may not be what it is taken for, and so may send no end. */
  public static Reply sendOn(
      Socket socket, String method, String path, Map<String, String> headers, String json)
      throws IOException {
    HttpConnection connection = new HttpConnection(64 << 20);
    connection.bind(socket);
    return connection.send(method, path, headers, json);
  }

  public Reply send(String method, String path, Map<String, String> headers, String json)
      throws IOException {
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, path);
    headers.forEach(request::setHeader);
    request.setHeader("Content-Type", "application/json");
    request.setHeader("Content-Length", json.getBytes(UTF_8).length);
    request.setEntity(new StringEntity(json, UTF_8));
    HttpCoreContext context = HttpCoreContext.create();
    try {
      ClassicHttpResponse response = EXECUTOR.execute(request, this, context);
      String body = response.getEntity() == null ? "" : read(response.getEntity().getContent());
      if (!EXECUTOR.keepAlive(request, response, this, context)) {
        close();
      }
      Header origin = response.getFirstHeader("Access-Control-Allow-Origin");
      return new Reply(response.getCode(), origin == null ? "" : origin.getValue(), body);
    } catch (HttpException e) {
      throw new ProtocolException("the answer is not valid HTTP");
    }
  }

  /** The stream is left open, since closing it would read all that is left. */
  private String read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(longestBody);
    if (body.read() >= 0) {
      throw new ProtocolException("the answer is longer than " + (longestBody >> 20) + " MB");
    }
    return new String(bytes, UTF_8);
  }
}
