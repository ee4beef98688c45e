package dev.recallcheck.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.internal.cli.BuiltIn;
import dev.recallcheck.internal.evidence.Promise;
import dev.recallcheck.internal.evidence.Promises;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.Status;
import dev.recallcheck.internal.launch.ServerSpec;
import dev.recallcheck.internal.launch.ServerTypes;
import dev.recallcheck.internal.run.JavaLayer;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.LayerUnderTest;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import dev.recallcheck.internal.search.PropertyRuns;
import dev.recallcheck.internal.specimens.Targets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each promise's own scenario gives a correct layer a witness, and catches one that breaks it. */
class AimedScenariosTest {
  static Engine start(Adapter.Factory<?> layer, ServerSpec server, String contract) {
    Layer.Opener opener = JavaLayer.opener(layer);
    return Engines.start(
        new LayerUnderTest(opener, opener, LayerUnderTest.Topology.REPLICAS),
        server,
        Contracts.parse(contract, "the test's contract"));
  }

  /** The promises that none of their first attempts witnesses. */
  private static List<String> unwitnessed(Engine engine) {
    try (engine) {
      ScenarioTerms terms = engine.terms(EnumSet.allOf(Fault.class));
      List<Promise> promises = Promises.of(terms);
      assertThat(promises).extracting(Promise::name).contains("isolation").doesNotHaveDuplicates();
      List<String> left = new ArrayList<>();
      for (Promise promise : promises) {
        PropertyRuns runs = new PropertyRuns(engine, terms.faults());
        for (int attempt = 0; attempt < 4 && runs.evidence().get(promise.name()) == 0; attempt++) {
          Replay replay = runs.run(promise.scenario(terms, attempt));
          assertThat(replay.status())
              .as("%s: %s", promise.name(), replay.text())
              .isNotEqualTo(Status.FAIL);
        }
        if (runs.evidence().get(promise.name()) == 0) {
          left.add(promise.name());
        }
      }
      return left;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          window: none                                         | window=99999
          window: 1                                            | window=1
          window: 10000                                        | window=10000
          ttl: 365d, refreshOn: [write]                        | ttl=P365D refreshOn=write
          ttl: 1h, ttlSlack: 5m, refreshOn: [read]             | ttl=PT1H2M refreshOn=read
          ttl: 1m, refreshOn: []                               | ttl=PT1M
          ttl: 1h, refreshOn: [write, read], window: 2         | ttl=PT1H refreshOn=write+read window=2
          consistency: eventual, deadline: 1h, numbers: double | numbers=double
          consistency: read-your-writes, durability: none      | window=99999
          """)
  void conversationsAreWitnessed(String promises, String rules) {
    String contract = "{memory: conversation, " + promises + "}";
    assertThat(
            unwitnessed(
                start(
                    EmbeddedChat.following(rules),
                    ServerSpec.of(ServerTypes.named("none")),
                    contract)))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          atomic: [list, search, deleteAll, putAll], metadataUpdate: replace | metric=cosine
          ids: store, metadataUpdate: merge, listCap: 1     | ids=store metadataUpdate=merge listCap=1
          repeatedId: merge, sharedAcross: [], listCap: 300 | repeatedId=merge apart=sessions+agents listCap=300
          repeatedId: ignore, metric: l2, threshold: 0.3    | repeatedId=ignore metric=l2 threshold=0.3
          repeatedId: reject, threshold: 0.9, exactUpTo: 1  | repeatedId=reject threshold=0.9
          ttl: 30d, refreshOn: [write], threshold: -0.5     | ttl=P30D refreshOn=write threshold=-0.5
          ttl: 1h, refreshOn: [read], exactUpTo: 2000       | ttl=PT1H refreshOn=read
          """)
  void recordsAreWitnessed(String promises, String rules) {
    String contract = "{memory: long-term, " + promises + "}";
    assertThat(
            unwitnessed(
                start(
                    EmbeddedRecords.following(rules),
                    ServerSpec.of(ServerTypes.named("none")),
                    contract)))
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"redis", "chroma"})
  void theBuiltInLayersAreWitnessedThroughEveryFault(String name) {
    assertThat(unwitnessed(BuiltIn.start(Targets.find(name).orElseThrow(), line -> {}))).isEmpty();
  }

  @Test
  void aSearchThatFailsOnlyAmongManyRecordsIsCaught() {
    String contract = "{memory: long-term, exactUpTo: 10000}";
    try (Engine engine =
        start(
            EmbeddedRecords.following("searches=5000"),
            ServerSpec.of(ServerTypes.named("none")),
            contract)) {
      ScenarioTerms terms = engine.terms(Set.of());
      Promise exact =
          Promises.of(terms).stream().filter(p -> p.name().equals("exactUpTo")).findFirst().get();
      Replay replay = new PropertyRuns(engine, Set.of()).run(exact.scenario(terms, 0));
      assertThat(replay.status()).isEqualTo(Status.FAIL);
    }
  }
}
