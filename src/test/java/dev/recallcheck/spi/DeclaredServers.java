package dev.recallcheck.spi;

import dev.recallcheck.Server;
import dev.recallcheck.internal.launch.ServerFixtures;
import java.net.URI;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import redis.clients.jedis.Jedis;

/** A real Redis, which RecallCheck is given as a server that it has never heard of. */
final class DeclaredServers {
  static final ServerAction FLUSH = url -> use(url, Jedis::flushAll);

  private DeclaredServers() {}

  static Program program(String appendOnly) {
    List<String> executable = ServerFixtures.command(ServerFixtures.REDIS);
    return (host, port) ->
        Stream.concat(
                executable.stream(),
                Stream.of(
                    "--bind",
                    host,
                    "--port",
                    "" + port,
                    "--appendonly",
                    appendOnly,
                    "--appendfsync",
                    "no"))
            .toList();
  }

  static Server over(Wire wire) {
    return Server.of("store", wire).runBy(program("yes")).cleanedBy(FLUSH);
  }

  static Server over(Framing framing) {
    return over(Wire.of("redis", framing)).readyWhen(url -> use(url, Jedis::dbSize));
  }

  static <T> T use(URI url, Function<Jedis, T> work) {
    try (Jedis redis = new Jedis(url)) {
      return work.apply(redis);
    }
  }
}
