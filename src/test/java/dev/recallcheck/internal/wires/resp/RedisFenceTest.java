package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.gate.GatedServer;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.RawClient;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.servers.redis.RedisSocket;
import dev.recallcheck.internal.servers.redis.RedisSocket.ErrorReply;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

@Timeout(60)
class RedisFenceTest {
  @RegisterExtension final GatedServer setup = new GatedServer(ServerTypes.named("redis"));

  private Port port;
  private RedisSocket layer;
  private RedisSocket neighbour;

  @BeforeEach
  void fillTheNeighbouringDatabase() throws IOException {
    port = setup.borrowedPort(5);
    layer = setup.client(port);
    layer.call("SET", "mine", "v");
    neighbour = setup.direct();
    neighbour.call("SET", "theirs", "v");
  }

  private void assertNeighbourUntouched() throws IOException {
    assertThat(neighbour.call("KEYS", "*")).isEqualTo(List.of("theirs"));
  }

  @Test
  void selectingTheDefaultDatabaseStaysPutAndFlushAllEmptiesOnlyOurs() throws IOException {
    assertThat(layer.call("SELECT", 0)).isEqualTo("OK");
    assertThat(layer.call("SELECT", 5)).isEqualTo("OK");
    assertThat(layer.call("KEYS", "*")).isEqualTo(List.of("mine"));
    assertThat(layer.call("flushall", "SYNC")).isEqualTo("OK");
    assertThat(layer.call("DBSIZE")).isEqualTo(0L);
    assertNeighbourUntouched();
    assertThat(port.trouble()).isNull();
  }

  @Test
  void theLayersOwnCredentialsAreAcceptedAndNeverForwarded() throws IOException {
    assertThat(layer.call("AUTH", "nobody", "wrong")).isEqualTo("OK");
    layer.call("HELLO", 3, "SETNAME", "AUTH", "auth", "nobody", "wrong");
    assertThat(layer.call("CLIENT", "GETNAME")).isEqualTo("AUTH");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 1",
        "swapdb 0 5",
        "MOVE mine 0",
        "COPY mine copy db 0",
        "COPY mine c \"DB\\x00\" 0",
        "MIGRATE",
        "RESET",
        "SHUTDOWN ABORT",
        "DEBUG HELP",
        "CONFIG RESETSTAT",
        "CONFIG GET *",
        "CONFIG GET save requirepass",
        "ACL LIST",
        "REPLICAOF NO ONE",
        "FAILOVER ABORT",
        "MODULE UNLOAD search",
        "CLUSTER RESET",
        "MONITOR",
        "PSYNC",
        "CLIENT KILL ID 0",
        "CLIENT PAUSE 0",
        "CLIENT LIST",
        "SCRIPT FLUSH",
        "FUNCTION FLUSH",
        "FCALL f 0",
        "BGSAVE",
        "DEL " + RedisRules.REGISTER,
        "TS.ADD k * 1",
        "FT.DROPINDEX i DD"
      })
  void aCommandThatReachesFurtherIsRefusedAloneAndFailsItsTransaction(String command)
      throws IOException {
    List<String> replies =
        setup.wire(port).send(command, "MULTI", "DEL mine", command, "EXEC", "KEYS *").replies(6);
    assertThat(replies.get(0)).startsWith("-ERR RecallCheck refused").isEqualTo(replies.get(3));
    assertThat(replies.get(4)).startsWith("-EXECABORT");
    assertThat(replies.get(5)).isEqualTo("*1 $4 mine");
    assertThat(port.trouble()).startsWith("the gate refused");
    assertNeighbourUntouched();
  }

  @Test
  void harmlessFormsOfGuardedCommandsPass() throws IOException {
    assertThat(layer.call("CONFIG", "GET", "databases")).isEqualTo(List.of("databases", "16"));
    assertThat(layer.call("COPY", "mine", "db")).isEqualTo(1L);
  }

  @Test
  void aCommandWithTheWrongArgumentsGetsTheServersOwnError() {
    assertThatThrownBy(() -> layer.call("RPUSH", "list")).hasMessageContaining("wrong number");
    assertThatThrownBy(() -> layer.call("NO-SUCH")).hasMessageContaining("unknown command");
    assertThatThrownBy(() -> layer.call("EVAL", "redis.call('GET', {})", 0))
        .hasMessageContaining("must be");
    assertThat(port.trouble()).isNull();
  }

  @Test
  void rewrittenCommandsKeepTheirPlacesInATransaction() throws IOException {
    RawClient wire = setup.wire(port);
    wire.send(
        "MULTI", "SELECT 0", "AUTH x", "FLUSHALL", "SCRIPT LOAD 'return 1'", "INCR n", "EXEC");
    assertThat(wire.replies(7))
        .last()
        .isEqualTo("*5 +OK +OK +OK $40 " + neighbour.call("SCRIPT", "LOAD", "return 1") + " :1");
    assertNeighbourUntouched();
  }

  @Test
  void aSubscriberIsStillFenced() throws IOException {
    RawClient wire = setup.wire(port).send("HELLO 3", "SUBSCRIBE a", "SWAPDB 0 5", "FLUSHALL");
    List<String> replies = wire.replies(4);
    assertThat(replies.get(2)).startsWith("-ERR RecallCheck refused SWAPDB");
    assertThat(replies.get(3)).isEqualTo("+OK");
    assertNeighbourUntouched();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "redis.call('SEL' .. 'ECT', 1)",
        "return redis.pcall('swapdb', 0, 5)",
        "redis.call('MOVE', 'mine', 0)",
        "redis.call('COPY', 'mine', 'copy', 'db', 0)",
        "#!lua\nredis.call('MOVE', 'mine', 0)"
      })
  void aScriptIsRefusedTheSameCommands(String script) throws IOException {
    assertThatThrownBy(() -> layer.call("EVAL", script, 0))
        .hasMessageContaining("RecallCheck refused");
    assertThat(port.trouble()).contains("in a script");
    assertNeighbourUntouched();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_G.redis.call('FLUSHALL')",
        "getfenv(0).redis.call('FLUSHALL')",
        "loadstring(\"redis.call('FLUSHALL')\")()"
      })
  void aScriptCannotReachTheUnguardedApi(String script) throws IOException {
    assertThatThrownBy(() -> layer.call("EVAL", script, 0)).isInstanceOf(ErrorReply.class);
    assertNeighbourUntouched();
  }

  @Test
  void aScriptThatFlushesEverythingEmptiesOnlyOurDatabase() throws IOException {
    layer.call("EVAL", "redis.call('SELECT', 0) redis.call('FLUSHALL')", 0);
    assertThat(layer.call("DBSIZE")).isEqualTo(0L);
    assertNeighbourUntouched();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-- only a comment",
        "(function() end)() return {KEYS[1], ARGV[1], redis.sha1hex(''), redis.LOG_DEBUG}",
        "return redis.pcall('INCR', ARGV[1]).err or cjson.encode({1})",
        "redis.call('SET', KEYS[1], 'é', 'EX', 60) return redis.call('GET', KEYS[1])",
        "#!lua flags=no-writes\nreturn redis.status_reply('fine')",
        "#!lua flags=no-writes\nreturn {redis.call('GET', 'mine'), redis.call('TTL', 'none')}",
        "redis.setresp(3) redis.call('SET', 'new', 1) return redis.call('GET', 'new')",
        "\n\nreturn select(2, pcall(function() error('here') end))"
      })
  void anOrdinaryScriptAnswersAsItDoesWithoutTheFence(String script) throws IOException {
    RedisSocket unfenced = setup.direct();
    unfenced.call("SELECT", 5);
    assertThat(layer.call("EVAL", script, 1, "k", "mine"))
        .isEqualTo(unfenced.call("EVAL", script, 1, "k", "mine"));
  }

  @Test
  void aLoadedScriptKeepsItsDigestOnALaterPort() throws IOException {
    String script = "return redis.call('GET', KEYS[1])";
    String digest = Scripts.digest(script.getBytes(UTF_8));
    assertThat(layer.call("SCRIPT", "LOAD", script)).isEqualTo(digest);
    port.close();

    Jedis later = setup.closing(new Jedis("127.0.0.1", setup.borrowedPort(5).number(), 20_000));
    assertThat(later.scriptExists(digest)).isTrue();
    assertThat(later.evalsha(digest, 1, "mine")).isEqualTo("v");
  }

  @Test
  void aScriptThatTheGateHasNotSeenDoesNotExist() throws IOException {
    String digest = String.valueOf(neighbour.call("SCRIPT", "LOAD", "redis.call('FLUSHALL') --"));
    assertThat(layer.call("SCRIPT", "EXISTS", digest)).isEqualTo(List.of(0L));
    assertThatThrownBy(() -> layer.call("EVALSHA", digest, 0)).hasMessageStartingWith("NOSCRIPT");
    assertNeighbourUntouched();
  }
}
