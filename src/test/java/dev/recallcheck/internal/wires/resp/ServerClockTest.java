package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.internal.gate.GatedServer;
import dev.recallcheck.internal.gate.Timestamps;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.servers.redis.RedisSocket;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a layer sees of Redis's clock once time has moved. */
class ServerClockTest {
  private static final long AHEAD = Duration.ofDays(30).toMillis() + 500;

  /** For each command that takes an absolute expiry, a use on the string s or the hash h. */
  private static final Map<String, String> USES =
      Map.of(
          "expireat", "s 4000000000",
          "pexpireat", "s 4000000000000",
          "hexpireat", "h 4000000000 FIELDS 1 f",
          "hpexpireat", "h 4000000000000 FIELDS 1 f",
          "set", "s EXAT WHEN",
          "getex", "s WHEN",
          "msetex", "1 s EXAT WHEN",
          "increx", "s BYINT 2 WHEN",
          "hgetex", "h WHEN FIELDS 1 f",
          "hsetex", "h WHEN FIELDS 1 f EXAT");

  @RegisterExtension final GatedServer setup = new GatedServer(ServerTypes.named("redis"));

  private static Object send(RedisSocket layer, boolean inLua, String line) throws IOException {
    List<Object> parts = new ArrayList<>();
    if (inLua) {
      parts.addAll(List.of("EVAL", "return redis.call(unpack(ARGV))", 0));
    }
    parts.addAll(List.of(line.split(" ")));
    return layer.call(parts.toArray());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyAbsoluteExpiryThatTheServerDocumentsLandsInRealTime(boolean inLua) throws IOException {
    setup.clockOffset.set(AHEAD);
    RedisSocket layer = setup.client(setup.port());
    RedisSocket direct = setup.direct();
    List<?> docs = (List<?>) direct.call("COMMAND", "DOCS");
    TreeSet<String> timed = new TreeSet<>();
    for (int i = 0; i < docs.size(); i += 2) {
      if (docs.get(i + 1).toString().contains("type, unix-time")) {
        timed.add((String) docs.get(i));
      }
    }
    // Its time is that of a delivery, and nothing expires by it.
    timed.remove("xclaim");
    assertThat(timed).contains("set").isSubsetOf(USES.keySet());

    for (String name : timed) {
      for (String when : List.of("EXAT 4000000000", "pxat 4000000000000")) {
        direct.pipeline("DEL h", "SET s 1", "HSET h f 1");
        String line = name + " " + USES.get(name).replace("WHEN", when);
        send(layer, inLua, line);
        String ask = name.startsWith("h") ? "HPEXPIRETIME h FIELDS 1 f" : "PEXPIRETIME s";
        assertThat(send(direct, false, ask))
            .as(line)
            .isIn(4_000_000_000_000L - AHEAD, List.of(4_000_000_000_000L - AHEAD));
        assertThat(send(layer, inLua, ask.replaceFirst("PE", "E")))
            .as(line)
            .isIn(4_000_000_000L, List.of(4_000_000_000L));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "false, true", "true, true"})
  void theTimeAndTheIdsOfAStreamAreAhead(boolean inLua, boolean fenced) throws IOException {
    setup.clockOffset.set(AHEAD);
    RedisSocket layer = setup.client(fenced ? setup.borrowedPort(3) : setup.port());
    long before = System.currentTimeMillis() + AHEAD;

    List<?> time = (List<?>) send(layer, inLua, "TIME");
    List<Long> millis = new ArrayList<>();
    millis.add(
        Long.parseLong((String) time.get(0)) * 1000 + Long.parseLong((String) time.get(1)) / 1000);
    for (int i = 0; i < 20; i++) {
      String id = (String) send(layer, inLua, "XADD log MINID = " + before + " * text *");
      millis.add(Long.parseLong(id.split("-")[0]));
    }

    assertThat(millis)
        .isSorted()
        .allSatisfy(each -> assertThat(each).isGreaterThanOrEqualTo(before));
    assertThat(millis.get(20)).isLessThanOrEqualTo(System.currentTimeMillis() + AHEAD);
    assertThat(layer.call("XLEN", "log")).isEqualTo(20L);
    assertThat(send(layer, inLua, "XADD other 5-1 text *")).isEqualTo("5-1");
    assertThat(send(layer, inLua, "PEXPIRETIME log")).isEqualTo(-1L);
    assertThatThrownBy(() -> send(layer, inLua, "XADD log * odd"))
        .hasMessageContaining("rong number");
  }

  @Test
  void aScriptThatWentPastTheGateIsAskedForAgainAndKeepsItsArguments() throws IOException {
    String script = "#!lua flags=no-writes\nreturn {redis.call('TIME')[1] + 0, #ARGV}";
    Object digest = setup.direct().call("SCRIPT", "LOAD", script);
    setup.clockOffset.set(AHEAD);
    RedisSocket layer = setup.client(setup.port());
    long before = (System.currentTimeMillis() + AHEAD) / 1000;

    assertThatThrownBy(() -> layer.call("EVALSHA", digest, 0)).hasMessageContaining("NOSCRIPT");
    assertThat(layer.call("SCRIPT", "LOAD", script)).isEqualTo(digest);
    List<?> answer = (List<?>) layer.call("EVALSHA_RO", digest, 0, "a");
    assertThat((Long) answer.get(0)).isGreaterThanOrEqualTo(before);
    assertThat(answer.get(1)).isEqualTo(1L);
  }

  @ParameterizedTest
  @CsvSource({
    "t=1700000000;, t=1700000060;",
    "1700000000.25, 1700000060.25",
    "(1700000000123, (1700000060123",
    "1.700000000123E12, 1.700000060123E12",
    "1700000000123456789, 1700000060123456789",
    "2023-11-14 22:13:20.5Z, 2023-11-14 22:14:20.5Z",
    "3600000 2023-13-14T22:13:20, 3600000 2023-13-14T22:13:20"
  })
  void aTimeIsMovedInEachOfItsUsualSpellings(String text, String moved) {
    assertThat(new String(aMinuteOn(text.getBytes(ISO_8859_1)), ISO_8859_1)).isEqualTo(moved);
  }

  @Test
  void aTimeIsMovedAsABinaryNumberToo() {
    assertThat(aMinuteOn(ByteBuffer.allocate(16).putLong(1700000000123L).putDouble(1.7e9).array()))
        .isEqualTo(ByteBuffer.allocate(16).putLong(1700000060123L).putDouble(1.7e9 + 60).array());
  }

  private static byte[] aMinuteOn(byte[] frame) {
    Duration reach = Duration.ofMillis(System.currentTimeMillis() - 1_699_000_000_000L);
    return new Timestamps(60, reach).moved(frame);
  }
}
