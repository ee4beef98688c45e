package dev.recallcheck.spi;

import static dev.recallcheck.RecallAssertions.assertThat;
import static dev.recallcheck.spi.DeclaredServers.FLUSH;
import static dev.recallcheck.spi.DeclaredServers.over;
import static dev.recallcheck.spi.DeclaredServers.program;
import static dev.recallcheck.spi.DeclaredServers.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.Check;
import dev.recallcheck.Commands;
import dev.recallcheck.ListMemory;
import dev.recallcheck.RecallCheck;
import dev.recallcheck.Result;
import dev.recallcheck.Server;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.internal.bridge.ShellWords;
import dev.recallcheck.internal.launch.ServerFixtures;
import java.io.DataInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

class DeclaredServersTest {
  @TempDir Path reports;

  private Check<ConversationMemory> check(
      Server server, Adapter.Factory<? extends ConversationMemory> layer) {
    return RecallCheck.conversation(layer)
        .on(server)
        .named("chat")
        .seed(1)
        .scenarios(40)
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  private void assertStops(Server server, String... words) {
    assertThatThrownBy(check(server, ListMemory::new)::run)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll(words);
    assertThat(reports).isEmptyDirectory();
  }

  @Test
  void oneOnOurWireGetsEveryFaultAndSaysWhatItCannotDo() {
    Result result =
        check(over(Wire.resp()), ListMemory::new)
            .contractText("{memory: conversation, ttl: 1h, refreshOn: [write]}")
            .run();

    assertThat(result)
        .holds()
        .hasEvidenceOf("restart", "kill", "drop-reply", "refuse", "concurrentCalls");
    assertThat(result.notExercised())
        .anyMatch(gap -> gap.startsWith("expiry (") && gap.contains("store"));
  }

  @Test
  void oneOnAUsersWireGetsAllButRefusals() {
    Adapter.Factory<ListMemory> naming =
        context ->
            new ListMemory(context) {
              @Override
              protected Jedis connect() {
                Jedis redis = super.connect();
                redis.clientSetname("chat");
                return redis;
              }
            };
    Result result = check(over(new RespFraming()), naming).run();

    assertThat(result).holds().hasEvidenceOf("restart", "kill", "drop-reply", "concurrentCalls");
    assertThat(result.notExercised())
        .contains("refuse (the wire gives no refusal)")
        .anyMatch(gap -> gap.contains("CLIENT") && gap.contains("straight through"));
  }

  @Test
  void aRaceOnAUsersWireShowsItsRequestsAndReplays() {
    Check<ConversationMemory> racy =
        check(over(new RespFraming()), EditableChat.Racy::new).operation(EditableChat.REMOVE_AT);
    Result result = racy.run();

    assertThat(result)
        .hasOnlyFinding("lost-write")
        .withRace()
        .withText("LRANGE 5:alice:s1 0 -1 -> m1");
    Path report = result.findings().get(0).report().orElseThrow();
    assertThat(racy.replay(report, 5)).isEqualTo(5);
    assertThat(report).content().contains("\"server\": \"own:store\"");
    assertThat(Commands.run("replay", report.toString()).err()).contains("needs the server store");
  }

  @Test
  void oneWithoutACleanerIsReplaced() {
    assertThat(
            check(Server.of("store", Wire.resp()).runBy(program("yes")), ListMemory::new)
                .scenarios(4)
                .run())
        .holds();
  }

  @Test
  void aProgramStandsInForABuiltInServer() throws IOException {
    Path program = reports.resolve("other-server");
    Path started = reports.resolve("started");
    String real =
        ServerFixtures.command(ServerFixtures.REDIS).stream()
            .map(ShellWords::quote)
            .collect(Collectors.joining(" "));
    Files.writeString(program, "#!/bin/sh\necho >>'" + started + "'\nexec " + real + " \"$@\"\n");
    assertThat(program.toFile().setExecutable(true)).isTrue();

    assertThat(check(Server.redis().runBy(program), ListMemory::new).scenarios(3).run()).holds();
    assertThat(
            Commands.runIn(reports, "check redis --scenarios 3 --out DIR --program " + program)
                .exit())
        .isZero();
    assertThat(Files.readAllLines(started)).hasSize(2);
    assertThat(Commands.run("check", "redis", "--program", "no-such-server").err())
        .contains("there is no program no-such-server on the PATH");
  }

  @Test
  void aCleanerThatThrowsIsNamed() {
    assertStops(
        over(Wire.resp()).cleanedBy(url -> use(url, redis -> redis.select(99))),
        "the cleaner of store threw",
        "out of range");
  }

  @Test
  void aCleanerThatHangsIsNamed() {
    assertStops(
        over(Wire.resp()).cleanedBy(url -> new CountDownLatch(1).await()),
        "the cleaner of store did not return");
  }

  @Test
  void aCleanerThatLeavesDataIsNoFinding() {
    assertStops(over(Wire.resp()).cleanedBy(url -> {}), "the cleaner of store leaves data behind");
  }

  @Test
  void aWireThatThrowsOnSomeValuesIsNamed() {
    Framing small =
        new RespFraming() {
          @Override
          String bulk(DataInput in, int size) throws IOException {
            return super.bulk(in, Objects.checkIndex(size, 1000));
          }
        };

    assertStops(over(small), "readRequest of the wire redis (", "threw java.lang.IndexOutOfBounds");
  }

  @Test
  void aWireThatHangsIsNamed() {
    Framing endless =
        new RespFraming() {
          @Override
          public String readReply(DataInput server, WireRequest asked) throws IOException {
            return asked.isRead() ? new CompletableFuture<String>().join() : value(server);
          }
        };

    assertStops(over(endless), "the wire redis (", "did not return from readReply");
  }

  @Test
  void aWireThatEndsARequestEarlyIsNamed() {
    Framing hasty =
        new RespFraming() {
          @Override
          public WireRequest readRequest(DataInput client) throws IOException {
            return WireRequest.write("a line", client.readLine());
          }
        };

    assertStops(over(hasty), "expects a reply to a line, and none came");
  }

  private static Framing takingAPushFor(Function<String, WireRequest> kind) {
    return new RespFraming() {
      @Override
      public WireRequest readRequest(DataInput client) throws IOException {
        WireRequest usual = super.readRequest(client);
        return usual.name().equals("RPUSH") ? kind.apply("RPUSH") : usual;
      }
    };
  }

  @Test
  void aWireThatLetsWritesStraightThroughIsNoPass() {
    assertStops(
        over(takingAPushFor(WireRequest::handshake)),
        "took none of the layer's requests for a write");
    assertStops(over(takingAPushFor(WireRequest::oneWay)), "after RPUSH", "is not one-way");
  }

  @Test
  void aRefusalThatIsNoWholeReplyIsNoFinding() {
    byte[] unended = {'-', 'O', 'O', 'M'};

    assertStops(
        over(takingAPushFor(name -> WireRequest.write(name, "").refusedBy(unended))),
        "refuses RPUSH with bytes");
  }

  @Test
  void settingsThatDoNotFitAreRefused() {
    assertStops(Server.of("store", Wire.resp()), "needs either runBy(Program) or in(container)");
    assertStops(over(Wire.resp()).url("redis://127.0.0.1"), "takes no URL");
    assertStops(
        over(Wire.resp()).runBy((host, port) -> List.of("sh", "-c", "echo no room; exit 3")),
        "exited with status 3",
        "no room");
    assertThatThrownBy(() -> Server.redis().cleanedBy(FLUSH))
        .hasMessageContaining("redis is built in");
    assertThatThrownBy(() -> Server.of("redis", Wire.resp())).hasMessageContaining("another name");
  }
}
