package dev.recallcheck.internal.servers.chroma;

import dev.recallcheck.internal.wires.http.HttpExchange;
import dev.recallcheck.internal.wires.http.HttpRequest;
import dev.recallcheck.internal.wires.http.HttpWire;
import java.util.Map;

/** HTTP to a Chroma, whose paths say what a request does. */
public class ChromaWire extends HttpWire {

  /** To a server of our own. */
  public ChromaWire() {}

  ChromaWire(Map<String, String> headers) {
    super(headers);
  }

  @Override
  protected final HttpExchange exchange(HttpRequest request, byte[] body) {
    return new ChromaExchange(request, body);
  }

  @Override
  protected final boolean hasPlainReplies() {
    return true;
  }
}
