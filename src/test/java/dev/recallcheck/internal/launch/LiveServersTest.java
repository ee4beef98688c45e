package dev.recallcheck.internal.launch;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Commands;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;

/** Several servers answer as one, and yet nothing of one is taken for another's. */
class LiveServersTest {
  /** A write of the key {@code k}. */
  private static Exchange write() {
    Map<String, Object> answers =
        Map.of(
            "keys",
            List.of("k"),
            "reach",
            Set.of("k"),
            "action",
            Exchange.Action.WRITE,
            "name",
            "SET");
    InvocationHandler handler =
        (self, method, arguments) ->
            answers.containsKey(method.getName())
                ? answers.get(method.getName())
                : InvocationHandler.invokeDefault(self, method, arguments);
    return (Exchange)
        Proxy.newProxyInstance(
            Exchange.class.getClassLoader(), new Class<?>[] {Exchange.class}, handler);
  }

  private static ServerSpec service(int port) {
    return new ServerSpec(
        ServerTypes.named("http"), ServerSpec.Launch.AUTO, "http://127.0.0.1:" + port, null, true);
  }

  @Test
  void aLabelledExchangeLeavesNoQuestionToADefault() {
    assertThat(Stream.of(ServerExchange.class.getDeclaredMethods()).map(Method::getName))
        .containsAll(
            Stream.of(Exchange.class.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(Method::getName)
                .toList());
  }

  @Test
  void writesOfOneKeyConflictOnOneServerAndCommuteOnTwo() {
    Exchange first = new ServerExchange("a", write());
    Exchange beside = new ServerExchange("a", write());
    Exchange elsewhere = new ServerExchange("b", write());

    assertThat(first.commutesWith(beside)).isFalse();
    assertThat(first.keys()).isEqualTo(beside.keys());
    assertThat(first.commutesWith(elsewhere)).isTrue();
    assertThat(first.keys()).doesNotContainAnyElementsOf(elsewhere.keys());
    assertThat(first.shape()).isNotEqualTo(elsewhere.shape());
  }

  @Test
  void aLeaseIsSeenAndAgedOnItsOwnServerAlone() throws IOException {
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        LiveServers servers =
            LiveServers.start(
                List.of(service(listener.getLocalPort()), ServerFixtures.process(REDIS)),
                System.err::println);
        Jedis redis =
            new Jedis("127.0.0.1", servers.members().get(1).directPort().orElseThrow(), 60_000)) {
      redis.set("k", "held");
      redis.expire("k", 3600L);
      String onService = servers.labelled(servers.members().get(0), write()).keys().get(0);
      String onRedis = servers.labelled(servers.members().get(1), write()).keys().get(0);

      assertThat(servers.timeToLive(onRedis)).isPresent();
      assertThat(servers.has(onRedis)).isTrue();
      assertThat(servers.timeToLive(onService)).isEmpty();
      assertThat(servers.has(onService)).isFalse();

      servers.advance(Duration.ofHours(2));
      assertThat(servers.has(onRedis)).isFalse();
    }
  }

  @Test
  void ifOneCannotBeHadTheOthersAreStopped() {
    Set<ProcessHandle> before = ProcessHandle.current().descendants().collect(Collectors.toSet());
    List<ServerSpec> specs =
        List.of(ServerFixtures.process(REDIS), ServerSpec.of(ServerTypes.named("http")));

    assertThatThrownBy(() -> LiveServers.start(specs, System.err::println))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("needs the --url");

    ProcessHandle.current()
        .descendants()
        .filter(
            process ->
                !before.contains(process)
                    && process.info().command().orElse("").contains("redis-server"))
        .forEach(Commands::awaitGone);
  }
}
