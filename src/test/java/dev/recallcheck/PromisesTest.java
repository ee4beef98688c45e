package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.LongTermMemory;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.controls.SynchronizedMemory;
import dev.recallcheck.internal.specimens.LateIndex;
import dev.recallcheck.stores.ChromaLongTermMemory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One layer passes or fails, depending on what its contract promises and on its server. */
class PromisesTest {
  @TempDir Path reports;

  private Check<ConversationMemory> check(
      Adapter.Factory<ConversationMemory> layer, String promises) {
    return RecallCheck.conversation(layer)
        .contractText("memory: conversation\n" + promises)
        .seed(1)
        .scenarios(72)
        .stopAtFirstFinding()
        .reportsIn(reports)
        .named(promises);
  }

  @Test
  void aRedisWithoutPersistenceFailsOnlyAContractThatPromisesDurability() {
    Server forgetful = Server.redis().withoutPersistence();

    Result durable = check(ListMemory::new, "").on(forgetful).run();
    assertThat(durable.findings()).extracting(Finding::anomaly).containsExactly("lost-write");
    assertThat(durable.toString()).contains("3 steps", "the server restarts", "durability: none");

    Result modest = Expect.pass(check(ListMemory::new, "durability: none").on(forgetful));
    assertThat(modest.toString()).containsPattern("restart \\d+, kill \\d+");
  }

  @Test
  void aRacyLayerPassesIfItsCallsAreKeptApart() {
    Check<ConversationMemory> check =
        check(
            SynchronizedMemory::new,
            "window: 20\nttl: 1h\nrefreshOn: [write]\nconcurrentCalls: false");
    Expect.pass(check);
  }

  @Test
  void aLateIndexPassesADeadlineThatItMeetsAndFailsAShorterOne() {
    Function<String, Check<?>> within =
        deadline ->
            RecallCheck.longTerm(context -> new LateIndex(context, Duration.ofMinutes(1)))
                .contractText(
                    "{memory: long-term, consistency: {search: eventual}, deadline: "
                        + deadline
                        + "}")
                .seed(1)
                .scenarios(12)
                .stopAtFirstFinding()
                .reportsIn(reports)
                .named(deadline);

    Expect.pass(within.apply("2m"));
    assertThat(Expect.finding(within.apply("5s").faults(), "stale-read", 2).steps()).isEqualTo(2);
  }

  @Test
  void aShortTimeToLiveIsWaitedOutForALayerThatIgnoresTheClock() {
    Result result = check(ListMemory::new, "ttl: 100ms\nrefreshOn: [write]").faults().run();
    assertThat(result.findings()).extracting(Finding::anomaly).containsExactly("missed-expiry");
  }

  @Test
  void anUpgradeMayWorkInOneGoAndFailSideBySide() {
    // The new version marks what it writes, and reads both forms. The old one knows no mark.
    Adapter.Factory<ConversationMemory> marking =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                super.append(
                    user,
                    session,
                    messages.stream().map(m -> m.withContent("v2|" + m.content())).toList());
              }

              @Override
              public List<Message> history(String user, String session) throws Exception {
                return super.history(user, session).stream()
                    .map(m -> m.withContent(m.content().replaceFirst("^v2\\|", "")))
                    .toList();
              }
            };

    Expect.pass(
        check(marking, "upgrades: [layer]").upgradingFrom(ListMemory::new).faults("upgrade-layer"));
    Result rolling =
        check(marking, "upgrades: [rolling]")
            .upgradingFrom(ListMemory::new)
            .faults("upgrade-layer")
            .run();
    assertThat(rolling.findings()).extracting(Finding::anomaly).containsExactly("corruption");
    assertThat(rolling.toString()).contains("alone");
  }

  @Test
  void aStoreThatChoosesItsOwnIdsIsFollowedThroughFaults() {
    Adapter.Factory<LongTermMemory> ownIds =
        context ->
            new ChromaLongTermMemory(
                context.host(), context.port(), context.namespace(), context.embedder()) {
              private MemoryRecord named(MemoryRecord record) {
                return record.withId(UUID.randomUUID().toString());
              }

              @Override
              public String put(Caller caller, MemoryRecord record) throws IOException {
                return super.put(caller, named(record));
              }

              @Override
              public List<String> putAll(Caller caller, List<MemoryRecord> records)
                  throws IOException {
                return super.putAll(caller, records.stream().map(this::named).toList());
              }

              @Override
              public String share(Caller caller, MemoryRecord record, Set<String> readers)
                  throws IOException {
                return super.share(caller, named(record), readers);
              }
            };

    Expect.pass(
        RecallCheck.longTerm(ownIds)
            .contractText("{memory: long-term, ids: store}")
            .seed(1)
            .scenarios(24)
            .reportsIn(reports));
  }
}
