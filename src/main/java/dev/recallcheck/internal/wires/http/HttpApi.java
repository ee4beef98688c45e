package dev.recallcheck.internal.wires.http;

import java.util.List;
import java.util.Optional;

/**
 * What the paths of one sort of server mean. Each is found through {@link java.util.ServiceLoader}
 * and asked about every request, since a user may also give such a server as any service.
 */
public interface HttpApi {
  /** Empty if the request is not one of this API's. */
  Optional<HttpExchange> exchange(HttpRequest request, byte[] body);

  /** Whether its clients send the request as they connect, so that it is no move. */
  boolean isHandshake(HttpRequest request);

  /** The JSON keys under which its bodies hold lists of vectors. */
  List<String> vectorKeys();
}
