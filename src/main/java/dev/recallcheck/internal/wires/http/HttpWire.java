package dev.recallcheck.internal.wires.http;

import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.http.HttpConnection;
import java.io.IOException;
import java.net.Socket;
import java.util.Map;

/** HTTP/1.1 to any service. A subclass fences a layer in. */
public class HttpWire implements GatedWire {
  /** Set on every request. */
  protected final Map<String, String> headers;

  /** To a server of our own, whose replies need no care and are passed on as they are. */
  public HttpWire() {
    this(Map.of());
  }

  /** To a user's server. The headers are its Host and any credentials. */
  public HttpWire(Map<String, String> headers) {
    this.headers = headers;
  }

  @Override
  public final String scheme() {
    return "http";
  }

  @Override
  public final boolean serves(Socket socket) throws IOException {
    return HttpConnection.sendOn(socket, "GET", "/", Map.of("Host", "127.0.0.1"), "").status()
        != 503;
  }

  @Override
  public final Codec codec(int port, ClockShift shift, Problems problems) {
    return new HttpCodec(this, port, problems);
  }

  /** Decides how a request is served. */
  protected Handling handle(HttpRequest request, byte[] body, Problems problems) {
    return request.forward(request.target(), request.head().set(headers), body, reply -> reply);
  }

  /**
   * Whether every reply is known to end, and to name no address of the server in its body. It is
   * then read whole, and its body is left as it is.
   */
  protected boolean hasPlainReplies() {
    return false;
  }
}
