package dev.recallcheck;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.stores.RedisConversationMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.params.SetParams;

/** A check on a user's Redis changes only what it has made. */
class BorrowedRedisTest {
  @TempDir Path reports;
  private final UsersServer server = new UsersServer(REDIS);
  private final Jedis other = server.redis(3);

  @AfterEach
  void stop() {
    other.close();
    server.close();
  }

  private Check<ConversationMemory> check(Adapter.Factory<ConversationMemory> layer) {
    return RecallCheck.conversation(layer)
        .on(Server.redis().url(server.url("/3")))
        .seed(1)
        .scenarios(8)
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  /** A correct layer that does something more before each append of the search. */
  private Check<ConversationMemory> checkThatAlso(Consumer<Jedis> extra) {
    return check(
            context ->
                new ListMemory(context) {
                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    if (user.equals("alice")) {
                      try (Jedis redis = connect()) {
                        extra.accept(redis);
                      }
                    }
                    super.append(user, session, messages);
                  }
                })
        .faults("none");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nothing",
        "FLUSHDB",
        "DEL",
        "redis.call('FLUSHALL')",
        "for _, key in ipairs(redis.call('KEYS', '*')) do redis.call('DEL', key) end"
      })
  void anotherProgramsKeyIsKeptAndStopsTheCheckWhateverTheLayerErases(String erasure) {
    Check<?> check =
        checkThatAlso(
            redis -> {
              try (Jedis program = server.redis(3)) {
                program.set("theirs", "precious", SetParams.setParams().nx());
              }
              switch (erasure) {
                case "nothing" -> redis.ping();
                case "FLUSHDB" -> redis.flushDB();
                case "DEL" -> redis.keys("*").forEach(redis::del);
                default -> redis.eval(erasure);
              }
            });

    assertThatThrownBy(check::run).hasMessageContaining("data that the check did not make");
    assertThat(other.keys("*")).containsExactly("theirs");
    assertThat(other.get("theirs")).isEqualTo("precious");
    assertThat(reports).isEmptyDirectory();
  }

  @Test
  void keysThatAreBinaryOrMadeInAScriptAreTheChecksOwnAndTheLayerSeesNoOthers() {
    Result result =
        checkThatAlso(
                redis -> {
                  redis.set(new byte[] {(byte) 0xac, (byte) 0xed, 0}, new byte[0]);
                  redis.eval("redis.call('SET', 'n' .. redis.call('INCR', 'n'), 1)");
                  redis.mset(
                      Stream.iterate(0, i -> i + 1)
                          .limit(8000)
                          .map(i -> "b" + i % 8)
                          .toArray(String[]::new));
                  assertThat(redis.keys("*")).noneMatch(key -> key.contains("recallcheck"));
                  assertThat(redis.scan("0").getResult()).noneMatch(k -> k.contains("recallcheck"));
                })
            .run();

    assertThat(result.holds()).as("%s", result).isTrue();
    assertThat(other.dbSize()).isZero();
  }

  @Test
  void aSecondCheckInAnotherProcessIsRefusedUntilTheFirstHasEnded() throws Exception {
    try (RunningCheck first = check(ListMemory::new).open()) {
      other.keys("*:*:*").forEach(other::del);
      Commands.Ran second =
          Commands.run(
              Commands.inNewJvm(
                  "check",
                  "redis",
                  "--url",
                  server.url("/3"),
                  "--scenarios",
                  "1",
                  "--out",
                  reports.toString()));
      assertThat(second.exit()).as("while %s is open", first).isEqualTo(2);
      assertThat(second.err()).contains("in use by another check");
    }
    assertThat(check(ListMemory::new).run().holds()).isTrue();
  }

  @Test
  void aLayerMayAskForTheModulesAsItConnects() {
    Result result =
        check(
                context -> {
                  try (Jedis redis = new Jedis(context.host(), context.port())) {
                    redis.sendCommand(Protocol.Command.MODULE, "LIST");
                  }
                  return new ListMemory(context);
                })
            .run();
    assertThat(result.holds()).as("%s", result).isTrue();
  }

  @Test
  void aLayerThatNeedsARefusedCommandIsNotBlamed() {
    assertThatThrownBy(checkThatAlso(redis -> redis.swapDB(0, 3))::run)
        .hasMessageContainingAll("refused SWAPDB", "without a URL");
    assertThat(reports).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SUBSCRIBE", "PSUBSCRIBE"})
  void aLayerMayPublishButNotToASubscriberOutsideTheCheck(Protocol.Command subscribe) {
    Check<?> check = checkThatAlso(redis -> redis.publish("changes", "alice"));
    assertThat(check.run().holds()).isTrue();

    other.sendCommand(subscribe, "changes");
    assertThatThrownBy(check::run).hasMessageContaining("a subscriber outside the check");
    assertThat(other.sendCommand(Protocol.Command.PING))
        .asInstanceOf(InstanceOfAssertFactories.LIST)
        .hasSize(2);
  }

  /** The rights that the manual lists for the check, and those that this layer needs. */
  private Check<?> checkAsTheManualsUser(String... lessRights) throws IOException {
    String listed =
        Manual.find("docs/servers.md", "(?s)ACL SETUSER checker on >\\S+ (.*?)\n\n").get(0);
    String layers = " +lindex +lpop +lrange +ltrim +rpop +rpush +scan ";
    other.aclSetUser(
        "checker",
        ("reset on >word " + listed + layers + String.join(" ", lessRights)).strip().split("\\s+"));
    return check(
            c ->
                new RedisConversationMemory(
                    c.host(), c.port(), c.namespace(), 20, Duration.ofHours(1)))
        .on(Server.redis().url(server.url("/3").replace("//", "//checker:word@")))
        .contract("models/redis.yaml")
        .scenarios(24);
  }

  @Test
  void theRightsThatTheManualListsAreEnough() throws IOException {
    Result result = checkAsTheManualsUser().run();
    assertThat(result.holds()).as("%s", result).isTrue();
    assertThat(other.dbSize()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"hpttl", "del", "rpop"})
  void aDeniedCommandStopsTheCheckAndIsNamed(String command) throws IOException {
    assertThatThrownBy(checkAsTheManualsUser("-" + command)::run)
        .satisfies(e -> assertThat(e.getMessage().toLowerCase(Locale.ROOT)).contains(command));
    assertThat(other.dbSize()).isZero();
    assertThat(reports).isEmptyDirectory();
  }
}
