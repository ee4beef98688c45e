package dev.recallcheck.internal.wires.http;

import java.util.Optional;

/**
 * What the paths of one sort of server mean. Each is found through {@link java.util.ServiceLoader}
 * and asked about every request, since a user may also give such a server as any service.
 */
public interface HttpApi {
  /** Empty if the request is not one of this API's. */
  Optional<HttpExchange> exchange(HttpRequest request, byte[] body);
}
