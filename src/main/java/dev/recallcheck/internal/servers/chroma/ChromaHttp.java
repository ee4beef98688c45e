package dev.recallcheck.internal.servers.chroma;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.Map;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;

/** RecallCheck's own requests to a Chroma, each on a socket that the caller opens and closes. */
public final class ChromaHttp {
  /** The body is cut here, since a server that is not Chroma might send no end. */
  private static final int LONGEST_BODY = 64 << 20;

  /** What the server answered. The origin is the one that it allows; empty if it names none. */
  public record Response(int status, String origin, String body) {}

  private ChromaHttp() {}

  public static Response send(
      Socket socket, String method, String path, Map<String, String> headers, String json)
      throws IOException {
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, path);
    headers.forEach(request::setHeader);
    request.setHeader("Content-Type", "application/json");
    request.setHeader("Content-Length", json.getBytes(UTF_8).length);
    request.setEntity(new StringEntity(json, UTF_8));
    DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
    connection.bind(socket);
    try {
      ClassicHttpResponse response =
          new HttpRequestExecutor().execute(request, connection, HttpCoreContext.create());
      Header origin = response.getFirstHeader("Access-Control-Allow-Origin");
      HttpEntity body = response.getEntity();
      return new Response(
          response.getCode(),
          origin == null ? "" : origin.getValue(),
          body == null ? "" : EntityUtils.toString(body, UTF_8, LONGEST_BODY));
    } catch (HttpException e) {
      throw new ProtocolException("the answer is not valid HTTP");
    }
  }
}
