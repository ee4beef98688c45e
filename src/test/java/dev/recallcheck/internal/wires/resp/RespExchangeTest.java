package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.Exchange.Action;
import dev.recallcheck.internal.gate.Exchange.Ending;
import dev.recallcheck.internal.gate.GatedExchange;
import dev.recallcheck.internal.gate.GatedWire;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Meaning.Location;
import dev.recallcheck.internal.gate.Problems;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RespExchangeTest {

  /** The last of the commands, which are separated by semicolons. */
  private static GatedExchange sent(String commands) throws IOException {
    Codec codec = GatedWire.of("redis").codec(0, () -> 0, new Problems(stop -> {}));
    Input client = new Input((commands.replace(';', '\n') + "\n").getBytes(UTF_8));
    GatedExchange last = null;
    while (client.begin()) {
      last = codec.readRequest(client).move();
    }
    return last;
  }

  /** In the reply, ~ stands for CRLF. */
  private static Exchange answered(String commands, String reply) throws IOException {
    GatedExchange exchange = sent(commands);
    exchange.answer(reply.replace("~", "\r\n").getBytes(UTF_8));
    return exchange;
  }

  @ParameterizedTest
  @CsvSource({
    "LRANGE k 0 -1, READ",
    "WATCH k, WATCH",
    "SET k v PX 5 nx, LOCK",
    "SET k NX, OVERWRITE",
    "UNLINK k l, DELETE",
    "RPUSH k v, WRITE",
    "EVAL s 1 k, SCRIPT",
    "SORT k, UNKNOWN",
    "MULTI;GET k;EXEC, UNKNOWN",
    "MULTI;GET k;DEL l;EXEC, WRITE"
  })
  void aCommandSaysWhatItAsksForAndWhere(String commands, Action action) throws IOException {
    assertThat(sent(commands).action()).isEqualTo(action);
    assertThat(sent(commands).meaning().location()).isEqualTo(new Location(Location.Type.KEY, "k"));
  }

  @ParameterizedTest
  @CsvSource({
    "GET k, GET k, true",
    "SET k v, DEL l m, true",
    "SET k v, DEL l k, false",
    "GET k, EVAL s 1 l, false",
    "GET k, MULTI;GET l;EXEC, false"
  })
  void onlyReadsAndCommandsOnKnownOtherKeysCommute(String one, String other, boolean commute)
      throws IOException {
    assertThat(sent(one).commutesWith(sent(other))).isEqualTo(commute);
    assertThat(sent(other).commutesWith(sent(one))).isEqualTo(commute);
  }

  @ParameterizedTest
  @CsvSource({
    "SET k v NX, +OK~, DONE, false",
    "SET k v NX, $-1~, NOTHING, true",
    "SETNX k v, :0~, NOTHING, true",
    "HSET k f v, :0~, DONE_WITH_ZERO, true",
    "INCR k, -ERR no~, FAILED, false"
  })
  void theReplySaysHowItEnded(String command, String reply, Ending ending, boolean declined)
      throws IOException {
    assertThat(sent(command).ending()).isEqualTo(Ending.PENDING);
    assertThat(answered(command, reply).ending()).isEqualTo(ending);
    assertThat(answered(command, reply).declined()).isEqualTo(declined);
  }

  @ParameterizedTest
  @CsvSource({
    "RPUSH k v, false,",
    "SET k v, false, SET",
    "SET k v keepttl, true, SET",
    "EVAL s 1 k, true,",
    "MULTI;DEL k;RPUSH k v;EXEC, false, DEL",
    "MULTI;RPUSH k v;PEXPIRE k 5;EXEC, true,"
  })
  void aCommandSaysWhatItDoesToAnExpiry(String commands, boolean maySet, String remover)
      throws IOException {
    assertThat(sent(commands).meaning().maySetExpiry()).isEqualTo(maySet);
    assertThat(sent(commands).meaning().expiryRemovedBy()).isEqualTo(remover);
  }

  @Test
  void aPatternReachesOnlyTheKeysThatItListedOrThatAScriptsKeyMatches() throws IOException {
    Exchange listing = answered("KEYS a*0", "*1~$3~a10~");
    assertThat(listing.patternFor("a10")).contains("KEYS a*0");
    assertThat(listing.patternFor("a1")).isEmpty();
    assertThat(sent("EVAL s 1 a?*").patternFor("a10")).contains("a?*");
    assertThat(sent("EVAL s 1 a?*").patternFor("b10")).isEmpty();
    assertThat(sent("DEL a*").patternFor("a10")).isEmpty();
  }

  @Test
  void timesAreFoundInTheRequestAndTheReplyInAnyUnit() throws IOException {
    assertThat(answered("GETSET k 1900000000123", "$10~1800000000~").times())
        .containsExactly(1_900_000_000L, 1_800_000_000L);
    assertThat(answered("EVAL s 0", "*2~_~*1~:1800000000123~").times())
        .containsExactly(1_800_000_000L);
  }
}
