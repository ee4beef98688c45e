package dev.recallcheck.internal.shrink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.report.Contracts;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shrinker alone, with a rule on the scenario's data in the place of a layer. */
class ShrinkerTest {
  private static final Caller ALICE = new Caller("alice", "s1", null);
  private static final Simplifications SIMPLIFICATIONS =
      new Simplifications(
          Contracts.defaults(Memory.CONVERSATION),
          new Profile(EnumSet.allOf(Kind.class), Set.of()));

  private int runs;

  private static Invoke append(int id, Caller caller, String content) {
    return new Invoke(id, 0, new Operation.Append(caller, List.of(Message.of(content))));
  }

  private static Scenario appends(int count) {
    return new Scenario(
        IntStream.rangeClosed(1, count).<Step>mapToObj(i -> append(i, ALICE, "m" + i)).toList());
  }

  private static List<String> written(Scenario scenario) {
    return scenario.invokes().stream()
        .flatMap(i -> i.calls().stream())
        .flatMap(op -> op.texts().stream())
        .toList();
  }

  private Failure shrink(
      Scenario start, Function<Scenario, Anomaly> rule, Predicate<Failure> reported) {
    Function<Scenario, Optional<Failure>> trial =
        scenario -> {
          runs++;
          return Optional.ofNullable(rule.apply(scenario))
              .map(
                  anomaly ->
                      new Failure(scenario, new Verdict.Violation(anomaly, "", null, "", false)));
        };
    return new Shrinker(SIMPLIFICATIONS, trial, reported, () -> false)
        .shrink(trial.apply(start).orElseThrow());
  }

  private Scenario shrink(Scenario start, Predicate<Scenario> fails) {
    return shrink(start, scenario -> fails.test(scenario) ? Anomaly.ERROR : null, failure -> false)
        .scenario();
  }

  @Test
  void oneCulpritAmongSixtyFourStepsIsFoundInAFewRuns() {
    Scenario shrunk = shrink(appends(64), scenario -> written(scenario).contains("m37"));

    assertThat(written(shrunk)).containsExactly("m37");
    assertThat(runs).isLessThanOrEqualTo(20);
  }

  @Test
  void manyWritesBecomeOneBulkWriteWithTheLeastCountThatFails() {
    Scenario shrunk = shrink(appends(30), scenario -> written(scenario).size() > 20);

    assertThat(shrunk.steps())
        .containsExactly(append(shrunk.invokes().get(0).id(), ALICE, "m1").withCount(21));
  }

  @Test
  void clockMovesBecomeOne() {
    Step.Advance hours = new Step.Advance(Duration.ofHours(9));
    Scenario shrunk =
        shrink(
            new Scenario(List.of(hours, append(1, ALICE, "m1"), hours, hours)),
            scenario ->
                scenario.steps().stream()
                        .mapToLong(s -> s instanceof Step.Advance a ? a.by().toHours() : 0)
                        .sum()
                    >= 20);

    assertThat(shrunk.steps()).containsExactly(new Step.Advance(Duration.ofDays(1)));
  }

  @Test
  void idsAndValuesThatDoNotMatterBecomePlainAndTokensStay() {
    Message rich = new Message("system", "m9 \"quoted\"", Map.of("timestamp", 17L, "b", "x"));
    Scenario shrunk =
        shrink(
            new Scenario(
                List.of(
                    new Invoke(
                        1, 2, new Operation.Append(new Caller("u*", "a:b", null), List.of(rich))))),
            scenario ->
                scenario.operations().stream()
                    .anyMatch(
                        op ->
                            op.caller().user().contains("*")
                                && op.messages().stream()
                                    .anyMatch(m -> m.metadata().containsKey("timestamp"))));

    Message plain = new Message("user", "m1", Map.of("timestamp", 1L));
    assertThat(shrunk.steps())
        .containsExactly(
            new Invoke(1, 0, new Operation.Append(new Caller("u*", "s1", null), List.of(plain))));
  }

  @Test
  void aRaceThatIsNotNeededBecomesPlainSteps() {
    List<Invoke> racing =
        List.of(append(1, ALICE, "m1"), new Invoke(2, 1, new Operation.Whole(Kind.CLEAR, ALICE)));
    Scenario shrunk =
        shrink(
            new Scenario(Scenario.race(Step.Mode.FREE, racing, List.of())),
            scenario ->
                scenario.operations().stream()
                    .map(Operation::kind)
                    .toList()
                    .equals(List.of(Kind.APPEND, Kind.CLEAR)));

    assertThat(shrunk.steps()).containsExactly(racing.get(0), racing.get(1).withClient(0));
  }

  @Test
  void theAnomalyChangesOnlyForAShorterCaseThatIsNotReportedYet() {
    Caller bob = new Caller("bob", "s1", null);
    Scenario start = new Scenario(List.of(append(1, ALICE, "m1 x"), append(2, bob, "m2")));
    Function<Scenario, Anomaly> rule =
        scenario ->
            scenario.size() == 0
                ? null
                : scenario.size() == 1
                    ? Anomaly.LEAK
                    : written(scenario).contains("m1 x") ? Anomaly.CORRUPTION : Anomaly.REORDER;

    assertThat(shrink(start, rule, failure -> false).anomaly()).isEqualTo(Anomaly.LEAK);
    assertThat(shrink(start, rule, failure -> failure.anomaly() == Anomaly.LEAK).anomaly())
        .isEqualTo(Anomaly.CORRUPTION);
  }
}
