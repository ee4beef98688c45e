package dev.recallcheck.internal.wires.http;

import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.gate.Wire;
import java.util.Map;
import java.util.function.UnaryOperator;

/** HTTP/1.1 to any service. A subclass knows the paths of one server. */
public class HttpWire implements Wire {
  private final Map<String, String> headers;

  /** To a server of our own, whose replies need no care and are passed on as they are. */
  public HttpWire() {
    this(Map.of());
  }

  /** To a user's server. The headers, its Host and any credentials, are set on every request. */
  public HttpWire(Map<String, String> headers) {
    this.headers = headers;
  }

  @Override
  public final String scheme() {
    return "http";
  }

  @Override
  public final Codec codec(int port, ClockShift shift, Problems problems) {
    return new HttpCodec(this, port, problems);
  }

  protected final Map<String, String> headers() {
    return headers;
  }

  /** Decides how a request is served. */
  protected Handling handle(HttpRequest request, byte[] body, Problems problems) {
    HttpHead head = request.head().set(headers);
    return request.forward(request.target(), head, body, UnaryOperator.identity());
  }

  protected HttpExchange exchange(HttpRequest request, byte[] body) {
    return new HttpExchange(request, body);
  }

  /**
   * Whether every reply is known to end, and to name no address of the server in its body. It is
   * then read whole, and its body is left as it is.
   */
  protected boolean hasPlainReplies() {
    return false;
  }
}
