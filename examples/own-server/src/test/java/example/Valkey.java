package example;

import dev.recallcheck.Server;
import dev.recallcheck.spi.Wire;
import java.net.URI;
import java.util.List;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import redis.clients.jedis.Jedis;

/** Valkey as a server of one's own, as a local program and in a container. */
final class Valkey {
  private static final String IMAGE = System.getProperty("image", "valkey/valkey:9.1.0");
  private static final Server ANY = Server.of("valkey", Wire.resp()).cleanedBy(Valkey::flush);

  static final Server PROGRAM =
      ANY.runBy(
          (host, port) ->
              List.of("valkey-server", "--bind", host, "--port", "" + port, "--appendonly", "yes"));

  static final Server CONTAINER =
      ANY.in(
          () ->
              new GenericContainer<>(IMAGE)
                  .withCommand("valkey-server", "--appendonly", "yes", "--protected-mode", "no")
                  .withExposedPorts(6379)
                  .waitingFor(Wait.forLogMessage(".*Ready to accept.*", 1)));

  private Valkey() {}

  private static void flush(URI url) {
    try (Jedis valkey = new Jedis(url)) {
      valkey.flushAll();
    }
  }
}
