package dev.recallcheck.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.controls.SynchronizedMemory;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.sweep.Plan;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** For each key of a contract and each feature, a layer that ignores it does not pass. */
class IgnoredPromisesTest {
  private static final ServerSpec EMBEDDED = ServerSpec.of(ServerTypes.named("none"));
  private static final ServerSpec REDIS = ServerSpec.of(ServerTypes.named("redis"));
  private static final ServerSpec FORGETFUL =
      new ServerSpec(ServerTypes.named("redis"), ServerSpec.Launch.AUTO, null, null, false);

  /** Runs the sweep until two cases have failed. Shrinking them would show nothing more. */
  private static void assertFinds(
      Adapter.Factory<?> layer, ServerSpec server, String contract, String anomalies) {
    try (Engine engine = AimedScenariosTest.start(layer, server, "{memory: " + contract + "}")) {
      Plan plan = Plan.of(engine.setup(), engine.terms(EnumSet.allOf(Fault.class)), () -> true);
      ScenarioRunner runner = new ScenarioRunner(engine.setup());
      List<String> first =
          IntStream.range(0, plan.scenarios())
              .boxed()
              .flatMap(number -> plan.runs(number).untilFailure(runner, () -> true).stream())
              .flatMap(run -> run.failure().stream())
              .map(failure -> Words.of(failure.anomaly()))
              .limit(2)
              .toList();
      assertThat(first).containsAnyOf(anomalies.split(" "));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          window: 1                                     | window=99999                | resurrection inconsistent
          window: 10000                                 | window=99999                | resurrection inconsistent
          window: 5000                                  | window=99999                | resurrection inconsistent
          window: 10000                                 | window=9999                 | lost-write
          window: none                                  | window=100                  | lost-write
          ttl: 1s, refreshOn: [write]                   | refreshOn=write             | missed-expiry
          ttl: 365d, refreshOn: [write]                 | refreshOn=write             | missed-expiry
          ttl: 365d, refreshOn: [write]                 | refreshOn=write ttl=P364D   | early-expiry
          ttl: none                                     | refreshOn=write ttl=P365D   | lost-write early-expiry
          ttl: 1h, ttlSlack: 1ms, refreshOn: [write]    | refreshOn=write ttl=PT1H5S  | missed-expiry
          ttl: 365d, ttlSlack: 100d, refreshOn: [write] | refreshOn=write ttl=P466D   | missed-expiry
          ttl: 1h, refreshOn: [write]                   | ttl=PT1H                    | early-expiry
          ttl: 1h, refreshOn: [read]                    | ttl=PT1H                    | early-expiry
          ttl: 1h, refreshOn: []                        | ttl=PT1H refreshOn=write    | missed-expiry
          ttl: 1h, refreshOn: []                        | ttl=PT1H refreshOn=read     | missed-expiry
          numbers: exact                                | numbers=double              | corruption
          numbers: double                               | numbers=float               | corruption
          numbers: float                                | numbers=int                 | corruption
          addedKeys: []                                 | adds=seen                   | corruption
          addedKeys: [a1, a2, a3]                       | adds=seen                   | corruption
          window: none                                  | ignores=roles               | corruption
          window: none                                  | ignores=tool-calls          | corruption
          window: none                                  | drops=late-results          | lost-write
          window: none                                  | ignores=string-metadata     | corruption
          window: none                                  | ignores=integer-metadata    | corruption
          window: none                                  | ignores=fraction-metadata   | corruption
          window: none                                  | ignores=boolean-metadata    | corruption
          window: none                                  | ignores=list-metadata       | corruption
          window: none                                  | ignores=nested-metadata     | corruption
          ttl: 1h, refreshOn: []                        | ttl=PT1H ignores=clock      | missed-expiry
          """)
  void conversationsThatFollowOtherRulesFail(String promises, String rules, String anomalies) {
    assertFinds(EmbeddedChat.following(rules), EMBEDDED, "conversation, " + promises, anomalies);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ids: caller                      | ids=store             | lost-write corruption error
          ids: store                       | ids=caller            | lost-write corruption error inconsistent duplicate
          repeatedId: replace              | repeatedId=ignore     | lost-write
          repeatedId: replace              | repeatedId=merge      | corruption torn-record resurrection
          repeatedId: merge                | repeatedId=replace    | corruption lost-write
          repeatedId: ignore               | repeatedId=replace    | corruption lost-write inconsistent
          repeatedId: reject               | repeatedId=replace    | corruption lost-write inconsistent duplicate
          metadataUpdate: replace          | metadataUpdate=merge  | corruption lost-write torn-record
          metadataUpdate: merge            | metadataUpdate=replace| corruption lost-write
          sharedAcross: [agents]           | apart=none            | leak
          sharedAcross: [sessions]         | apart=none            | leak
          sharedAcross: [sessions, agents] | apart=sessions        | lost-write
          sharedAcross: [sessions, agents] | apart=agents          | lost-write
          metric: cosine                   | metric=l2             | wrong-search
          metric: l2                       | metric=cosine         | wrong-search
          threshold: -0.5                  | metric=cosine         | wrong-search
          threshold: 1                     | metric=cosine         | wrong-search
          threshold: -1                    | threshold=0           | wrong-search
          listCap: 1                       | metric=cosine         | inconsistent resurrection
          listCap: 10000                   | metric=cosine         | inconsistent resurrection
          listCap: none                    | listCap=100           | lost-write
          exactUpTo: 1, recall: 0          | searches=0            | wrong-search
          exactUpTo: 10000, recall: 0      | searches=50           | wrong-search
          exactUpTo: 0, recall: 0.01       | searches=0            | wrong-search
          exactUpTo: 0, recall: 1          | searches=50           | wrong-search
          ttl: 1s, refreshOn: []           | metric=cosine         | missed-expiry
          ttl: 365d, refreshOn: []         | metric=cosine         | missed-expiry
          metric: cosine                   | ignores=filters       | wrong-search
          metric: cosine                   | ignores=min-score     | wrong-search
          """)
  void recordsThatFollowOtherRulesFail(String promises, String rules, String anomalies) {
    assertFinds(EmbeddedRecords.following(rules), EMBEDDED, "long-term, " + promises, anomalies);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "consistency: linearizable",
        "consistency: eventual, deadline: 1ms",
        "consistency: eventual, deadline: 365d",
        "consistency: read-your-writes, deadline: 1ms",
        "consistency: read-your-writes, deadline: 365d"
      })
  void replicasThatNeverSeeEachOthersWritesFail(String promises) {
    assertFinds(OwnCopyMemory::new, REDIS, "conversation, " + promises, "lost-write");
  }

  /** Sends the messages of an append one by one, and clears before it replaces. */
  private static final class InParts extends ListMemory {
    InParts(Context context) {
      super(context);
    }

    @Override
    public void append(String user, String session, List<Message> messages) throws Exception {
      for (Message message : messages) {
        super.append(user, session, List.of(message));
      }
    }

    @Override
    public void replace(String user, String session, List<Message> messages) throws Exception {
      try (Jedis redis = connect()) {
        redis.del(key(user, session));
      }
      append(user, session, messages);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"atomic: [append]", "atomic: [replace]"})
  void writesInPartsFail(String promises) {
    assertFinds(InParts::new, REDIS, "conversation, " + promises, "torn-record reorder lost-write");
  }

  @Test
  void aLayerThatGuardsOnlyItsOwnInstanceFailsConcurrentCalls() {
    assertFinds(
        SynchronizedMemory::new,
        REDIS,
        "conversation, window: 20, ttl: 1h, refreshOn: [write], concurrentCalls: true",
        "lost-write resurrection torn-record reorder inconsistent");
  }

  @ParameterizedTest
  @ValueSource(strings = {"durability: kill", "durability: restart"})
  void aServerThatForgetsFails(String promises) {
    assertFinds(ListMemory::new, FORGETFUL, "conversation, " + promises, "lost-write");
  }
}
