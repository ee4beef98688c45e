package dev.recallcheck.spi;

import java.net.URI;

/**
 * Something that you do to a server through a client of your own, such as emptying it.
 *
 * <pre>{@code
 * ServerAction flush = url -> {
 *   try (Jedis valkey = new Jedis(url)) {
 *     valkey.flushAll();
 *   }
 * };
 * }</pre>
 */
@FunctionalInterface
public interface ServerAction {
  /**
   * Does it, and throws if it could not.
   *
   * @param url the wire's scheme with a host and a port, such as {@code redis://127.0.0.1:21870}
   */
  void on(URI url) throws Exception;
}
