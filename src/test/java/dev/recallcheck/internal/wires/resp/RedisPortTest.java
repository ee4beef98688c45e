package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.GatedServer;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.RawClient;
import dev.recallcheck.internal.gate.Recorder;
import dev.recallcheck.internal.gate.Traffic.Fate;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.servers.redis.RedisSocket;
import dev.recallcheck.internal.servers.redis.RedisSocket.ErrorReply;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.TrackingArgs;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

@Timeout(60)
class RedisPortTest {
  private static final String OOM = "OOM command not allowed when used memory > 'maxmemory'.";

  @RegisterExtension final GatedServer setup = new GatedServer(ServerTypes.named("redis"));

  private final Recorder traffic = setup.traffic;

  private Jedis jedis(Port port) {
    return setup.closing(new Jedis("127.0.0.1", port.number(), 20_000));
  }

  @Test
  void thePlainClientDecodesRepliesAndSurvivesAnError() throws IOException {
    RedisSocket redis = setup.direct();
    assertThat(redis.call("SET", "k", "é".getBytes(UTF_8))).isEqualTo("OK");
    assertThatThrownBy(() -> redis.call("INCR", "k"))
        .isInstanceOf(ErrorReply.class)
        .hasMessageStartingWith("ERR value is not an integer");
    assertThat(redis.call("INCRBY", "n", 5)).isEqualTo(5L);
    assertThat(redis.call("MGET", "k", "none")).isEqualTo(Arrays.asList("é", null));
  }

  @Test
  void onlyWatchExecAndPlainCommandsAreMoves() {
    Jedis jedis = jedis(setup.port());
    jedis.ping();
    jedis.select(0);
    jedis.scriptLoad("return 1");
    jedis.watch("chat");
    var transaction = jedis.multi();
    transaction.rpush("chat", "m1", "m2");
    transaction.expire("chat", 60);
    transaction.exec();
    jedis.lrange("chat", 0, -1);

    assertThat(traffic.requests())
        .containsExactly(
            "WATCH chat", "EXEC [RPUSH chat m1 m2; EXPIRE chat 60]", "LRANGE chat 0 -1");
    assertThat(traffic.moves()).map(Exchange::reply).containsExactly("OK", "[2, 1]", "[m1, m2]");
    assertThat(traffic.moves()).allSatisfy(move -> assertThat(move.keys()).containsOnly("chat"));
  }

  @Test
  void pipelinedMovesGoInLockStep() throws Exception {
    Port port = setup.port();
    assertThat(setup.wire(port).send("SET k v", "", "PING", "GET k").replies(3))
        .containsExactly("+OK", "+PONG", "$1 v");
    traffic.awaitEnded(2);
    assertThat(traffic.events())
        .containsExactly(
            "admit SET", "replied SET", "ended SET", "admit GET", "replied GET", "ended GET");
    assertThat(port.served()).isEqualTo(3);
    assertThat(port.trouble()).isNull();
  }

  @Test
  void anExchangeKnowsItsKeyAndWhetherItWasDeclined() throws IOException {
    setup
        .wire(setup.port())
        .send("SET lock a NX", "SET lock b NX", "EVAL 'return 0' 1 k", "EVAL 'return 1' 0 x")
        .send("SET lock c NX", "ECHO " + "x".repeat(5000))
        .replies(6);
    List<Exchange> moves = traffic.moves();
    assertThat(moves)
        .map(Exchange::declined)
        .containsExactly(false, true, true, false, true, false);
    assertThat(moves.get(2).keys()).containsExactly("k");
    assertThat(moves.get(3).keys()).isEmpty();
    assertThat(moves.get(1).replyHash())
        .isEqualTo(moves.get(4).replyHash())
        .isNotEqualTo(moves.get(0).replyHash());
    assertThat(moves.get(5).request()).hasSize(160).endsWith("...");
    assertThat(moves.get(5).reply()).hasSize(160);
    assertThat(moves.get(5).values().get(0)).hasSizeBetween(3990, 4000);
  }

  @Test
  void binaryValuesPassUnchanged() {
    byte[] value = new byte[3 << 20];
    new Random(2).nextBytes(value);
    byte[] key = {0, '\r', '\n', -1};
    Jedis jedis = jedis(setup.port());
    jedis.set(key, value);
    assertThat(Arrays.equals(jedis.get(key), value)).isTrue();
  }

  @Test
  void aPipelineLargerThanEverySocketBufferDoesNotDeadlock() {
    String value = "x".repeat(8 << 10);
    var pipeline = jedis(setup.port()).pipelined();
    for (int i = 0; i < 3000; i++) {
      pipeline.setGet("k", value);
    }
    assertThat(pipeline.syncAndReturnAll()).hasSize(3000).last().isEqualTo(value);
  }

  @Test
  void aRefusalKeepsItsPlaceAmongTheRepliesAndHasNoEffect() throws IOException {
    traffic.decide("SET", Fate.REFUSE);
    assertThat(setup.wire(setup.port()).send("PING", "SET k v", "PING", "GET k").replies(4))
        .containsExactly("+PONG", "-" + OOM, "+PONG", "$-1");
  }

  @Test
  void aRefusedExecAbortsTheTransactionInTheWordsOfRedis() throws IOException {
    RawClient real = setup.wire(setup.port()).send("MULTI", "SET k v");
    real.replies(2);
    RedisSocket direct = setup.direct();
    direct.call("CONFIG", "SET", "maxmemory", 1);
    String abort;
    try {
      abort = real.send("EXEC").replies(1).get(0);
    } finally {
      direct.call("CONFIG", "SET", "maxmemory", 0);
    }

    traffic.decide("EXEC", Fate.REFUSE);
    assertThat(real.send("MULTI", "SET k v", "EXEC", "GET k").replies(4))
        .containsExactly("+OK", "+QUEUED", abort, "$-1");
  }

  @Test
  void pushesReachLettuceWhileItsRequestIsParked() throws Exception {
    RedisClient lettuce = RedisClient.create(RedisURI.create("127.0.0.1", setup.port().number()));
    setup.closing(() -> lettuce.shutdown(Duration.ZERO, Duration.ofSeconds(5)));
    var connection = lettuce.connect();
    var push = new CompletableFuture<String>();
    connection.addListener(message -> push.complete(message.getType()));
    connection.sync().clientTracking(TrackingArgs.Builder.enabled());
    connection.sync().hset("k", "f", "v");
    assertThat(connection.sync().hgetall("k")).isEqualTo(Map.of("f", "v"));

    var release = new CountDownLatch(1);
    traffic.onAdmit = traffic.parkUntil(release);
    var parked = connection.async().exists("k");
    traffic.awaitParked();
    setup.direct().call("DEL", "k");
    assertThat(push.get()).isEqualTo("invalidate");
    release.countDown();

    assertThat(parked.get()).isZero();
    assertThat(traffic.moves()).map(Exchange::reply).containsExactly("1", "{f: v}", "0");
  }

  @ParameterizedTest
  @CsvSource({"2, *", "3, >"})
  void aSubscriberGetsItsMessagesAndItsCommandsAreStillMoves(int protocol, String type)
      throws IOException {
    RawClient wire = setup.wire(setup.port());
    assertThat(wire.send("HELLO " + protocol, "SUBSCRIBE a b").replies(3))
        .endsWith(type + "3 $9 subscribe $1 b :2");
    setup.direct().call("PUBLISH", "a", "hi");
    assertThat(wire.replies(1)).containsExactly(type + "3 $7 message $1 a $2 hi");
    assertThat(wire.send("PING", "UNSUBSCRIBE", "RPUSH l message", "LRANGE l 0 -1").replies(5))
        .endsWith(":1", "*1 $7 message");
    assertThat(wire.send("RESET", "LLEN l").replies(2)).containsExactly("+RESET", ":1");
    assertThat(traffic.requests()).containsExactly("RPUSH l message", "LRANGE l 0 -1", "LLEN l");
  }

  @Test
  void repliesCanBeTurnedOffAndSkipped() throws IOException {
    RawClient wire = setup.wire(setup.port());
    wire.send("CLIENT REPLY OFF", "INCR n", "INCR n", "CLIENT REPLY ON");
    wire.send("CLIENT REPLY SKIP", "INCR n", "INCR n");
    assertThat(wire.replies(2)).containsExactly("+OK", ":4");
  }

  @Test
  void absoluteExpiriesFromAnAdvancedClockLandInRealTime() throws IOException {
    setup.clockOffset.set(3_600_500);
    RedisSocket layer = setup.client(setup.port());
    layer.call("SET", "a", "v", "EXAT", 4_000_000_000L);
    layer.call("MULTI");
    layer.call("SET", "b", "v");
    layer.call("EXPIREAT", "b", 4_000_000_000L);
    layer.call("EXEC");

    RedisSocket direct = setup.direct();
    assertThat(List.of("a", "b"))
        .allSatisfy(
            key -> assertThat(direct.call("PEXPIRETIME", key)).isEqualTo(3_999_996_399_500L));
    assertThat(traffic.requests()).startsWith("SET a v EXAT 4000000000");
  }

  @Test
  void credentialsAreNeverShown() throws IOException {
    setup.wire(setup.port()).send("MULTI", "AUTH hunter2", "EXEC").replies(3);
    assertThat(traffic.requests()).containsExactly("EXEC [AUTH ...]");
    assertThat(traffic.moves().get(0).values()).containsExactly("AUTH", "...");
  }

  @Test
  void httpSentToARedisPortIsNamed() throws IOException {
    Port port = setup.port();
    RawClient wire = setup.wire(port).send("GET /api/v2/heartbeat HTTP/1.1", "Host: h", "");
    assertThat(wire.replies(1).get(0)).startsWith("-ERR Protocol error");
    assertThat(wire.ends()).isTrue();
    assertThat(port.trouble()).isEqualTo("the layer sent HTTP to a Redis port");
  }
}
