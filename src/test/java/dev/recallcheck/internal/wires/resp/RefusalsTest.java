package dev.recallcheck.internal.wires.resp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.gate.GatedServer;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Port;
import dev.recallcheck.internal.gate.RawClient;
import dev.recallcheck.internal.gate.Traffic.Fate;
import dev.recallcheck.internal.launch.ServerTypes;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A refusal by the gate is one that the real server gives too. */
@Timeout(120)
class RefusalsTest {
  @RegisterExtension final GatedServer setup = new GatedServer(ServerTypes.named("redis"));

  @Test
  void eachCommandIsRefusedAsItsFlagsAllow() throws IOException {
    List<?> commands = (List<?>) setup.direct().call("COMMAND");
    assertThat(commands).hasSizeGreaterThan(200);
    for (Object command : commands) {
      List<?> subcommands = (List<?>) ((List<?>) command).get(9);
      for (Object each : subcommands.isEmpty() ? List.of(command) : subcommands) {
        assertRefusedByFlags((String) ((List<?>) each).get(0), (List<?>) ((List<?>) each).get(2));
      }
    }
  }

  private static void assertRefusedByFlags(String name, List<?> flags) {
    Handling refusal = RedisRefusals.of(Command.of((Object[]) name.split("\\|")), null);
    assertThat(refusal == null).as(name).isEqualTo(flags.contains("allow_busy"));
    if (Set.of("denyoom", "readonly", "write").stream().anyMatch(flags::contains)) {
      assertThat(refusal.localReply())
          .asString()
          .as(name)
          .startsWith(flags.contains("denyoom") ? "-OOM " : "-BUSY ");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LRANGE k 0 -1",
        "DEL k",
        "EVAL \"return redis.call('GET', 'k')\" 0",
        "MULTI;GET k;DEL k;EXEC",
        "WATCH k"
      })
  void whatAFullServerWouldRunIsRefusedAsABusyOneDoes(String script) throws Exception {
    List<String> commands = List.of(script.split(";"));
    String last = commands.get(commands.size() - 1);
    Port port = setup.port();
    RawClient real = setup.wire(port);
    RawClient refused = setup.wire(port);
    for (String command : commands.subList(0, commands.size() - 1)) {
      real.send(command).replies(1);
      refused.send(command).replies(1);
    }
    List<String> whileBusy = answerWhileBusy(real, last, port);

    setup.traffic.onAdmit = exchange -> Fate.REFUSE;
    assertThat(refused.send(last).replies(1)).isEqualTo(whileBusy);
  }

  private List<String> answerWhileBusy(RawClient wire, String command, Port port)
      throws IOException {
    RawClient admin = setup.wire(port);
    admin.send("CONFIG SET busy-reply-threshold 1").replies(1);
    RawClient looping = setup.wire(port).send("EVAL \"while true do end\" 0");
    try {
      while (!admin.send("PING").replies(1).get(0).startsWith("-BUSY")) {
        Thread.onSpinWait();
      }
      return wire.send(command).replies(1);
    } finally {
      admin.send("SCRIPT KILL").replies(1);
      looping.replies(1);
      admin.send("CONFIG SET busy-reply-threshold 5000").replies(1);
    }
  }
}
