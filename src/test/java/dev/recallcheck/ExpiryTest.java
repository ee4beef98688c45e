package dev.recallcheck;

import static dev.recallcheck.TimedMemory.RANGE;
import static dev.recallcheck.TimedMemory.comparing;
import static dev.recallcheck.TimedMemory.expiring;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.redisson.Redisson;
import org.redisson.api.RMapCache;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.ZRangeParams;

/** The verdicts on layers that keep their deadlines in different ways, and by different clocks. */
class ExpiryTest {
  private static final Caller ALICE = new Caller("alice", "s1", null);
  private static final String NOT_EXERCISED = "not exercised";

  @TempDir Path reports;

  private static String contract(String ttl) {
    String refresh = ttl.contains("refreshOn") ? "" : "refreshOn: [write], ";
    return "{memory: conversation, " + refresh + "ttl: " + ttl + "}";
  }

  private static Step append(int id) {
    return new Step.Invoke(id, 0, Operations.append(ALICE, List.of(Message.of("m" + id))));
  }

  private static Step read(int id) {
    return new Step.Invoke(id, 0, Operations.history(ALICE, null));
  }

  private static Engine start(Adapter.Factory<?> layer, Contract contract) {
    LayerUnderTest underTest =
        new LayerUnderTest(
            JavaLayer.opener(layer), JavaLayer.opener(layer), LayerUnderTest.Topology.SHARED);
    return Engines.start(underTest, ServerSpec.of(ServerTypes.named("redis")), contract);
  }

  /** Of a read on each side of a deadline, with the clock moved already before the write. */
  private static String verdict(Adapter.Factory<ConversationMemory> layer, String ttl) {
    Contract contract = Contracts.parse(contract(ttl), "test");
    Step.Advance alive = new Step.Advance(Lifetime.surelyAlive(contract.expiry()));
    Step.Advance gone = new Step.Advance(Lifetime.surelyGone(contract.expiry()));
    Step rest = new Step.Advance(gone.by().minus(alive.by()));
    Scenario scenario =
        new Scenario(
            List.of(gone, append(1), alive, read(2), append(3), rest, read(4), alive, read(5)));
    try (Engine engine = start(layer, contract)) {
      Replay replay = Engines.replay(engine, scenario, 1);
      if (replay.failed() != null) {
        return Words.of(replay.failed().anomaly());
      }
      assertThat(replay.passed()).isOne();
      return engine.terms(Set.of()).clock() == ScenarioTerms.ClockMoves.IMPOSSIBLE
          ? NOT_EXERCISED
          : "pass";
    }
  }

  private Check<ConversationMemory> check(Adapter.Factory<ConversationMemory> layer, String ttl) {
    return RecallCheck.conversation(layer)
        .contractText(contract(ttl))
        .seed(1)
        .faults()
        .stopAtFirstFinding()
        .reportsIn(reports)
        .named("expiry");
  }

  @Test
  void aTimeToLiveOfOneSecondDoesNotExcuseAnAppendThatErasesTheRest() {
    TimedMemory erasing =
        new TimedMemory("redis.call('DEL', key) push() redis.call('EXPIRE', key, 1)", RANGE);

    assertThat(check(erasing.layer(false), "1s").run().findings())
        .extracting(Finding::anomaly)
        .containsExactly("lost-write");
  }

  @ParameterizedTest
  @CsvSource({"1h, 3630, missed", "30d, 29 * 86400, early", "30d, 31 * 86400, missed"})
  void theSearchFindsALifeThatIsALittleOff(String ttl, String seconds, String side) {
    Result result = check(expiring("EXPIRE", seconds).layer(false), ttl).run();
    assertThat(result.findings()).extracting(Finding::anomaly).containsExactly(side + "-expiry");
  }

  @ParameterizedTest
  @ValueSource(strings = {"floor", "ceil"})
  void aDeadlineOneSecondAwayMayBeRoundedToAWholeSecond(String rounding) {
    TimedMemory rounded = expiring("EXPIREAT", "math." + rounding + "(now / 1000) + 1");

    Result result = check(rounded.layer(true), "1s").scenarios(25).run();
    assertThat(result.holds()).as("%s", result).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1h, ttlSlack: 1m  | 3660       | pass
          1h, ttlSlack: 1m  | 3665       | missed-expiry
          30d, ttlSlack: 1d | 29 * 86400 | pass
          """)
  void aLifeMayDifferFromTheTtlOnlyByTheSlack(String ttl, String seconds, String verdict) {
    assertThat(verdict(expiring("EXPIRE", seconds).layer(false), ttl)).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({
    "time() + 3600000, time(), false, pass",
    "time() + 3600000, time(), true, pass",
    "now + 3600000, time(), true, pass",
    "time() + 1800000, time(), false, early-expiry",
    "time() + 7200000, time(), false, missed-expiry",
    "now + 3600000, now, false, not exercised",
    "now + 3600000, time(), false, not exercised",
    "now + 3600000, 0, false, missed-expiry"
  })
  void aDeadlineThatIsKeptAsAValueIsJudgedWhereItsClockCanBeMoved(
      String deadline, String present, boolean declared, String verdict) {
    assertThat(verdict(comparing(deadline, present).layer(declared), "1h")).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"now, true", "now, false", "time(), true", "time(), false"})
  void anAbsoluteExpiryMayBeSetInLuaByAnyClock(String clock, boolean declared) {
    assertThat(verdict(expiring("PEXPIREAT", clock + " + 3600000").layer(declared), "1h"))
        .isEqualTo("pass");
  }

  @ParameterizedTest
  @CsvSource({
    "PEXPIREAT, due, not exercised",
    "PEXPIRE, due - now, not exercised",
    "PEXPIREAT, now + 3600000, missed-expiry"
  })
  void aLayerMayGiveRedisAStoredDeadlineAgainAtEachWrite(
      String command, String time, String verdict) {
    String write =
        """
        if redis.call('EXISTS', key) == 0 then redis.call('SET', 'due' .. key, now + 3600000) end
        local due = tonumber(redis.call('GET', 'due' .. key))
        push()
        redis.call('%s', key, %s)
        """
            .formatted(command, time);

    assertThat(verdict(new TimedMemory(write, RANGE).layer(false), "1h, refreshOn: []"))
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"true, pass", "false, not exercised"})
  void aStreamMayBeCutByTheTimesInItsIds(boolean declared, String verdict) {
    String trim =
        """
        if #redis.call('XRANGE', key, now - 3600000, '+') == 0 then
          redis.call('XTRIM', key, 'MINID', now - 3600000)
        end
        """;
    TimedMemory stream =
        new TimedMemory(
            trim + "for i = 2, #ARGV do redis.call('XADD', key, '*', 'text', ARGV[i]) end",
            trim
                + """
                local texts = {}
                for i, entry in ipairs(redis.call('XRANGE', key, '-', '+')) do
                  texts[i] = entry[2][2]
                end
                return texts
                """);

    assertThat(verdict(stream.layer(declared), "1h")).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"1s, false", "365d, false", "1h, true"})
  void aTimeInEachMessageExcusesALayerOnlyIfItHeedsIt(String ttl, boolean heeds) {
    Adapter.Factory<ConversationMemory> stamping =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                String stamp = Instant.now() + " ";
                super.append(
                    user,
                    session,
                    messages.stream().map(each -> Message.of(stamp + each.content())).toList());
              }

              @Override
              public List<Message> history(String user, String session) throws Exception {
                Instant oldest = heeds ? Instant.now().minusSeconds(3600) : Instant.MIN;
                return super.history(user, session).stream()
                    .map(each -> each.content().split(" ", 2))
                    .filter(parts -> Instant.parse(parts[0]).isAfter(oldest))
                    .map(parts -> Message.of(parts[1]))
                    .toList();
              }
            };

    assertThat(verdict(stamping, ttl)).isEqualTo(heeds ? NOT_EXERCISED : "missed-expiry");
  }

  @ParameterizedTest
  @CsvSource({"EXPIRE, not exercised", "ECHO, missed-expiry"})
  void aCopyInTheProcessIsNotBlamedIfRedisLetsTheDataGo(String command, String verdict) {
    String write = "push() redis.pcall('%s', key, 3600)".formatted(command);
    Adapter.Factory<ConversationMemory> caching =
        context -> {
          ConversationMemory store = new TimedMemory(write, RANGE).layer(false).open(context);
          Map<String, List<Message>> copies = new HashMap<>();
          return new ListMemory(context) {
            @Override
            public void append(String user, String session, List<Message> messages)
                throws Exception {
              store.append(user, session, messages);
              copies.put(key(user, session), store.history(user, session));
            }

            @Override
            public List<Message> history(String user, String session) throws Exception {
              return copies.getOrDefault(key(user, session), store.history(user, session));
            }
          };
        };

    assertThat(verdict(caching, "1h")).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"true, IMPOSSIBLE", "false, FREE"})
  void deadlinesInScoresAreNoticedBesideATimeToLiveOnTheWholeSet(
      boolean heeds, ScenarioTerms.ClockMoves moves) {
    Adapter.Factory<LongTermMemory> scored =
        context ->
            new LongTermMemory() {
              @Override
              public String put(Caller caller, MemoryRecord record) {
                try (Jedis redis = new Jedis(context.host(), context.port())) {
                  redis.zadd(caller.user(), System.currentTimeMillis() + 3.6e6, record.text());
                  redis.expire(caller.user(), 3600);
                  return record.id();
                }
              }

              @Override
              public List<Hit> search(Caller caller, Query query) {
                double from = heeds ? System.currentTimeMillis() : 0;
                try (Jedis redis = new Jedis(context.host(), context.port())) {
                  return redis.zrange(caller.user(), new ZRangeParams(from, 1e18)).stream()
                      .map(text -> new Hit(new MemoryRecord(text, text)))
                      .toList();
                }
              }
            };
    Contract contract = Contracts.parse("{memory: long-term, ttl: 1h, refreshOn: []}", "test");

    try (Engine engine = start(scored, contract)) {
      assertThat(engine.terms(Set.of()).clock()).isEqualTo(moves);
    }
  }

  @Test
  void aRedisFunctionThatGoesByTheServersClockIsNotBlamed() {
    String library =
        """
        #!lua name=chat
        redis.register_function('add', function(keys, args)
          local now = redis.call('TIME')[1]
          if tonumber(redis.call('GET', 'due' .. keys[1]) or 0) < now + 0 then
            redis.call('DEL', keys[1])
          end
          for _, text in ipairs(args) do
            redis.call('RPUSH', keys[1], text)
            redis.call('SET', 'due' .. keys[1], now + 3600)
          end
          return redis.call('LRANGE', keys[1], 0, -1)
        end)
        """;
    Adapter.Factory<ConversationMemory> layer =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages) {
                add(key(user, session), messages.stream().map(Message::content).toList());
              }

              @Override
              public List<Message> history(String user, String session) {
                return add(key(user, session), List.of());
              }

              private List<Message> add(String key, List<String> texts) {
                try (Jedis redis = connect()) {
                  redis.functionLoadReplace(library);
                  return ((List<?>) redis.fcall("add", List.of(key), texts))
                      .stream().map(text -> Message.of((String) text)).toList();
                }
              }
            };

    assertThat(verdict(layer, "1h")).isEqualTo(NOT_EXERCISED);
  }

  @Test
  void redissonsCacheIsNotBlamedForGoingByTheRealClock() {
    Adapter.Factory<ConversationMemory> layer =
        context -> {
          Config config = new Config().setNettyThreads(1).setThreads(1);
          config
              .useSingleServer()
              .setAddress("redis://" + context.host() + ":" + context.port())
              .setConnectionMinimumIdleSize(1);
          RedissonClient redisson = Redisson.create(config);
          RMapCache<String, List<String>> chats = redisson.getMapCache("chats");
          return new ListMemory(context) {
            @Override
            public void append(String user, String session, List<Message> messages) {
              List<String> texts = new ArrayList<>();
              history(user, session).forEach(message -> texts.add(message.content()));
              messages.forEach(message -> texts.add(message.content()));
              chats.fastPut(key(user, session), texts, 1, TimeUnit.HOURS);
            }

            @Override
            public List<Message> history(String user, String session) {
              List<String> texts = chats.getOrDefault(key(user, session), List.of());
              return texts.stream().map(Message::of).toList();
            }

            @Override
            public void close() {
              redisson.shutdown();
            }
          };
        };

    assertThat(verdict(layer, "1h")).isEqualTo(NOT_EXERCISED);
  }

  @Test
  void aWholeCheckPassesADeadlineByTheServersClockAndOneByTheLayersOwn() {
    for (String clock : List.of("time()", "now")) {
      Result result =
          check(comparing(clock + " + 3600000", clock).layer(false), "1h").scenarios(25).run();
      assertThat(result.holds()).as("%s", result).isTrue();
      assertThat(result.toString().contains("its own clock")).isEqualTo(clock.equals("now"));
    }
  }
}
