package dev.recallcheck;

import static dev.recallcheck.internal.launch.ServerFixtures.REDIS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

/**
 * A layer gets ids that somebody could have only once it has shown that it keeps scenarios apart.
 */
class SeparationTest {
  private static final List<Message> PRECIOUS = List.of(Message.of("my address is private"));

  @TempDir Path reports;
  private final Map<String, List<Message>> store = new ConcurrentHashMap<>();

  private Check<ConversationMemory> check(Adapter.Factory<ConversationMemory> layer) {
    return RecallCheck.conversation(layer)
        .seed(1)
        .scenarios(24)
        .stopAtFirstFinding()
        .reportsIn(reports);
  }

  /** A layer over the test's map, which outlives every scenario. */
  private ConversationMemory inStore(BinaryOperator<String> key) {
    return new ConversationMemory() {
      @Override
      public void append(String user, String session, List<Message> messages) {
        store.merge(
            key.apply(user, session),
            List.copyOf(messages),
            (a, b) -> Stream.concat(a.stream(), b.stream()).toList());
      }

      @Override
      public List<Message> history(String user, String session) {
        return store.getOrDefault(key.apply(user, session), List.of());
      }

      @Override
      public void clear(String user, String session) {
        store.remove(key.apply(user, session));
      }
    };
  }

  /** It sends one command to the given server as it opens, and does its work on another. */
  private static ListMemory astray(
      Context context, UsersServer real, String command, boolean apart) {
    try (Jedis given = new Jedis(context.host(), context.port())) {
      if (command.equals("PING")) {
        given.ping();
      } else {
        given.set("health", "ok");
      }
    }
    return new ListMemory(context) {
      @Override
      protected Jedis connect() {
        return real.redis(0);
      }

      @Override
      protected String key(String user, String session) {
        return (apart ? context.namespace() : "") + super.key(user, session);
      }

      @Override
      public void clear(String user, String session) {
        try (Jedis redis = connect()) {
          redis.flushDB();
        }
      }
    };
  }

  @ParameterizedTest
  @CsvSource({
    "PING, false, no read or write of the layer reached redis",
    "PING, true, no read or write of the layer reached redis",
    "SET, false, state outlives a scenario"
  })
  void aLayerWithAnAddressOfItsOwnIsStoppedBeforeItTouchesAnybodysData(
      String command, boolean apart, String message) {
    try (UsersServer real = new UsersServer(REDIS);
        Jedis owner = real.redis(0)) {
      owner.rpush("5:alice:s1", "private");

      assertThatThrownBy(check(c -> astray(c, real, command, apart))::run)
          .hasMessageContaining(message);
      assertThat(owner.lrange("5:alice:s1", 0, -1)).containsExactly("private");
      assertThat(owner.dbSize()).isEqualTo(2);
      assertThat(reports).isEmptyDirectory();
    }
  }

  @Test
  void anOldVersionMustKeepScenariosApartToo(@TempDir Path folder) throws IOException {
    Path contract =
        Files.writeString(folder.resolve("c.yaml"), "memory: conversation\nupgrades: [layer]");
    Check<?> check =
        check(c -> inStore((user, session) -> List.of(c.namespace(), user, session).toString()))
            .upgradingFrom(c -> inStore((user, session) -> user + "/" + session))
            .contract(contract.toString())
            .on(Server.none());
    assertThatThrownBy(check::run).hasMessageContaining("state outlives a scenario");
    assertThat(store.keySet()).noneMatch(key -> key.contains("alice"));
  }

  @ParameterizedTest
  @CsvSource({"0", "2"})
  void aCacheThatOutlivesAScenarioIsNoFindingEvenIfOnlyLongerConversationsFillIt(int least) {
    Check<?> check =
        check(
            context ->
                new ListMemory(context) {
                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    super.append(user, session, messages);
                    List<Message> all = super.history(user, session);
                    if (all.size() >= least) {
                      store.put(key(user, session), all);
                    }
                  }

                  @Override
                  public List<Message> history(String user, String session) throws Exception {
                    List<Message> cached = store.get(key(user, session));
                    return cached != null ? cached : super.history(user, session);
                  }
                });
    assertThatThrownBy(check.faults("none")::run).hasMessageContaining("state outlives a scenario");
    assertThat(reports).isEmptyDirectory();
  }

  @Test
  void aLayerThatIgnoresBothUserAndNamespaceLeaksButMeetsNobodysConversation() {
    store.put("s1", PRECIOUS);
    Result result = check(c -> inStore((user, session) -> session)).on(Server.none()).run();

    assertThat(result.findings()).extracting(Finding::anomaly).containsExactly("leak");
    assertThat(result.toString()).doesNotContain("private");
    assertThat(store).containsEntry("s1", PRECIOUS);
  }

  @Test
  void aLayerThatCannotReadItsOwnWriteMeetsNobodysConversation() {
    store.put("alice/s1", PRECIOUS);
    ConversationMemory real = inStore((user, session) -> user + "/" + session);
    ConversationMemory blind =
        new ConversationMemory() {
          @Override
          public void append(String user, String session, List<Message> messages) throws Exception {
            real.append(user, session, messages);
          }

          @Override
          public List<Message> history(String user, String session) {
            return List.of();
          }
        };

    assertThat(check(c -> blind).on(Server.none()).run().findings())
        .extracting(Finding::anomaly)
        .containsExactly("lost-write");
    assertThat(store).containsEntry("alice/s1", PRECIOUS);
  }

  @Test
  void aSearchThatShowsRealRecordsToANewUserStopsTheCheckWithoutQuotingThem() {
    Map<String, MemoryRecord> records =
        new ConcurrentHashMap<>(Map.of("r1", new MemoryRecord("r1", "private")));
    LongTermMemory unscoped =
        new LongTermMemory() {
          @Override
          public String put(Caller caller, MemoryRecord record) {
            records.put(record.id(), record);
            return record.id();
          }

          @Override
          public List<Hit> search(Caller caller, Query query) {
            return records.values().stream().map(Hit::new).toList();
          }
        };

    assertThatThrownBy(
            RecallCheck.longTerm(c -> unscoped)
                    .on(Server.none())
                    .seed(1)
                    .scenarios(8)
                    .reportsIn(reports)
                ::run)
        .hasMessageContaining("data that no check wrote")
        .hasMessageNotContaining("private");
    assertThat(records.get("r1").text()).isEqualTo("private");
  }
}
