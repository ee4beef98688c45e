package dev.recallcheck;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.HeapLayers.Chat;
import dev.recallcheck.HeapLayers.Records;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** The line of a finding that says which contract would allow it. */
class ContractAdviceTest {
  private static final String HINT = "If this is intended";
  private static final String EXPIRING =
      "{memory: conversation, ttl: 1h, refreshOn: [write], concurrentCalls: false}";

  @TempDir Path reports;

  private String finding(Check<?> check) {
    return Expect.finding(check.seed(1).scenarios(2000).reportsIn(reports)).toString();
  }

  private static Check<?> reading(UnaryOperator<List<Message>> change) {
    return RecallCheck.conversation(
            context ->
                new Chat() {
                  @Override
                  public Set<Feature> features() {
                    return Set.of(Feature.INTEGER_METADATA, Feature.FRACTION_METADATA);
                  }

                  @Override
                  public List<Message> history(String user, String session) {
                    return change.apply(super.history(user, session));
                  }
                })
        .on(Server.none())
        .faults();
  }

  private static List<Message> newest(List<Message> all, int count) {
    return all.subList(Math.max(0, all.size() - count), all.size());
  }

  @Test
  void aMessageThatIsNeverReturnedGetsNoHint() {
    Check<?> check = reading(all -> all.stream().filter(m -> m.metadata().isEmpty()).toList());
    assertThat(finding(check)).startsWith("lost-write").doesNotContain(HINT);
  }

  @Test
  void aRecordThatAFilterOnItsNumberNeverFindsGetsNoHint() {
    Check<?> check =
        RecallCheck.longTerm(
            context ->
                new Records(context.embedder()) {
                  @Override
                  public Set<Feature> features() {
                    return Set.of(Feature.INTEGER_METADATA, Feature.FILTERS);
                  }

                  @Override
                  public List<Hit> search(Caller caller, Query query) {
                    if (query.filter().isEmpty()) {
                      return super.search(caller, query);
                    }
                    Condition first = query.filter().get(0);
                    if (query.filter().size() > 1
                        || first.comparison() != Condition.Comparison.EQ
                        || !(first.value() instanceof Number number)
                        || Math.abs(number.doubleValue()) < 0x1p53) {
                      throw new IllegalArgumentException("only large numbers can be looked up");
                    }
                    return List.of();
                  }
                });
    assertThat(finding(check.on(Server.none()).faults()))
        .startsWith("wrong-search")
        .doesNotContain(HINT);
  }

  @ParameterizedTest
  @ValueSource(ints = {11, Integer.MAX_VALUE})
  void aWindowThatIsOverrunIsNotRaisedToFit(int kept) {
    Check<?> check = reading(all -> newest(all, kept));
    assertThat(finding(check.contractText("{memory: conversation, window: 10}")))
        .doesNotContain(HINT);
  }

  @Test
  void aSmallerWindowIsOfferedAsALossOfData() {
    Check<?> check = reading(all -> newest(all, 5));
    assertThat(finding(check.contractText("{memory: conversation, window: 10}")))
        .containsPattern(HINT + ".*: window: 5 .*permits data loss");
  }

  @Test
  void aLayerThatKeepsFloatsIsNotOfferedDoubles() {
    UnaryOperator<Message> rounded =
        message -> {
          Map<String, Object> metadata = new LinkedHashMap<>(message.metadata());
          metadata.replaceAll((key, number) -> (double) ((Number) number).floatValue());
          return message.withMetadata(metadata);
        };
    assertThat(finding(reading(all -> all.stream().map(rounded).toList())))
        .containsPattern(HINT + ".*: numbers: float .*permits data loss");
  }

  @Test
  void aThresholdIsTheLayersOwnAndNotTheLowestThatFitsTheCase() {
    Check<?> check =
        RecallCheck.longTerm(
            context ->
                new Records(context.embedder()) {
                  @Override
                  public List<Hit> search(Caller caller, Query query) {
                    return super.search(caller, query).stream()
                        .filter(hit -> hit.score() >= 0.3)
                        .toList();
                  }
                });
    assertThat(finding(check.on(Server.none()).faults())).contains("threshold: 0.3");
  }

  @Test
  void aReplaceThatDeletesAndThenFailsIsAllowedOnlyAsALossOfData() {
    Check<?> check =
        RecallCheck.conversation(
            context ->
                new ListMemory(context) {
                  @Override
                  public void replace(String user, String session, List<Message> messages)
                      throws Exception {
                    try (Jedis redis = connect()) {
                      redis.del(key(user, session));
                    }
                    if (!messages.isEmpty()) {
                      append(user, session, messages);
                    }
                  }
                });
    check.contractText("{memory: conversation, concurrentCalls: false}").faults("drop-request");
    assertThat(finding(check)).containsPattern(HINT + ".*: atomic: \\[append\\] .*data loss");
  }

  @Test
  void keepingCallsApartIsSaidToTurnTestsOff() {
    String line = "check specimen:append-race --seed 1 --first --out DIR";
    assertThat(Commands.runIn(reports, line).out())
        .containsPattern(HINT + ".*: concurrentCalls: false .*turns off");
  }

  private static Check<?> expiringAfter(int seconds) {
    return RecallCheck.conversation(
            context ->
                new ListMemory(context) {
                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    super.append(user, session, messages);
                    try (Jedis redis = connect()) {
                      redis.expire(key(user, session), seconds);
                    }
                  }
                })
        .contractText(EXPIRING)
        .faults();
  }

  @Test
  void aLifeThatIsALittleOffGetsSlackAndOneThatIsFarOffNoHint() {
    assertThat(finding(expiringAfter(3600 + 300))).contains("ttlSlack: 6m");
    assertThat(finding(expiringAfter(24 * 3600))).startsWith("missed-expiry").doesNotContain(HINT);
  }

  @Test
  void aStoreThatSurvivesNoStopIsNotSaidToSurviveARestart() {
    Check<?> check = RecallCheck.conversation(ListMemory::new).faults("kill");
    assertThat(finding(check.on(Server.redis().withoutPersistence())))
        .containsPattern("durability: none .*permits data loss");
  }

  @Test
  void aLayerThatFailsFastForAWhileAfterAFaultIsOfferedARecovery() {
    Check<?> check =
        RecallCheck.conversation(
            context ->
                new ListMemory(context) {
                  private long openUntil;

                  @Override
                  public Set<Feature> features() {
                    return Set.of(Feature.CLOCK);
                  }

                  @Override
                  protected Jedis connect() {
                    if (context.clock().millis() < openUntil) {
                      throw new IllegalStateException("the breaker is open");
                    }
                    return super.connect();
                  }

                  @Override
                  public void append(String user, String session, List<Message> messages)
                      throws Exception {
                    try {
                      super.append(user, session, messages);
                    } catch (JedisException e) {
                      openUntil = context.clock().millis() + 30_000;
                      throw e;
                    }
                  }
                });
    assertThat(finding(check.faults("refuse"))).startsWith("error").contains("recovery: 1m");
  }

  @Test
  void aLayerThatNothingRefreshesIsNotSaidToRefreshOnReads() {
    String line = "check specimen:ttl-not-refreshed --seed 1 --first --out DIR";
    assertThat(Commands.runIn(reports, line).out()).contains("refreshOn: []");
  }
}
