package example;

import dev.recallcheck.Server;
import dev.recallcheck.spi.Wire;
import java.util.List;
import java.util.Map;

/** etcd as a server of one's own, over its JSON API. */
final class Etcd {
  /** In base64, the range from the zero byte to the zero byte, which stands for all keys. */
  private static final Map<String, String> ALL = Map.of("key", "AA==", "range_end", "AA==");

  static final Server PROGRAM =
      Server.of("etcd", Wire.http())
          .runBy(Etcd::command)
          .cleanedBy(url -> EtcdChat.post(url, "deleterange", ALL));

  private Etcd() {}

  private static List<String> command(String host, int port) {
    return List.of(
        "etcd",
        "--listen-client-urls=http://" + host + ":" + port,
        "--advertise-client-urls=http://" + host + ":" + port,
        "--listen-peer-urls=http://" + host + ":0",
        // A single node need not wait long before it elects itself.
        "--heartbeat-interval=10",
        "--election-timeout=50");
  }
}
