package example;

import dev.recallcheck.RecallCheck;
import dev.recallcheck.Server;
import dev.recallcheck.ServerKit;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class OwnServerTest {
  @TempDir Path reports;

  @Test
  void valkey() {
    checkOn(Valkey.PROGRAM);
  }

  @Test
  @Tag("docker")
  void valkeyInAContainer() {
    checkOn(Valkey.CONTAINER);
  }

  private void checkOn(Server valkey) {
    ServerKit.assertWorks(
        valkey, url -> new Jedis(url).set("a", "1"), url -> new Jedis(url).get("a"));
    Search.assertHolds(RecallCheck.conversation(ValkeyChat::new).on(valkey));
    Search.assertCaught(
            RecallCheck.conversation(ValkeyChat.Retrying::new).on(valkey), "duplicate", reports)
        .withStepsAtMost(3)
        .withFaults("drop-reply");
  }

  @Test
  void etcd() {
    ServerKit.assertWorks(
        Etcd.PROGRAM,
        url -> EtcdChat.post(url, "put", Map.of("key", "YQ==", "value", "MQ==")),
        url -> EtcdChat.post(url, "range", Map.of("key", "YQ==")).findValuesAsText("value"));
    Search.assertHolds(RecallCheck.conversation(EtcdChat::new).on(Etcd.PROGRAM));
    Search.assertCaught(
            RecallCheck.conversation(EtcdChat.Overwriting::new).on(Etcd.PROGRAM),
            "lost-write",
            reports)
        .withStepsAtMost(3)
        .withRace();
  }
}
