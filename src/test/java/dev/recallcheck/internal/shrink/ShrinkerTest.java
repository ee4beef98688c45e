package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.REOPEN;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.failure;
import static dev.recallcheck.internal.shrink.Cases.gated;
import static dev.recallcheck.internal.shrink.Cases.history;
import static dev.recallcheck.internal.shrink.Cases.invoke;
import static dev.recallcheck.internal.shrink.Cases.outlines;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.written;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shrinker alone, with a rule on the scenario's data in the place of a layer. */
class ShrinkerTest extends ShrinkingByRule {
  @Test
  void oneCulpritAmongSixtyFourStepsIsFoundInAFewRuns() {
    Scenario shrunk = shrink(appends(64), scenario -> written(scenario).contains("m37"));

    assertThat(written(shrunk)).containsExactly("m37");
    assertThat(runs).isLessThanOrEqualTo(20);
  }

  @Test
  void theWriteThatAnAnswerShowsIsFoundWithoutASearch() {
    Scenario shrunk =
        shrinkAnswer(
            appendsWithOnePinned(),
            Anomaly.CORRUPTION,
            scenario -> pinned(scenario).stream().findFirst().map(t -> new Wrong(List.of(t), t)));

    assertThat(shrunk.operations())
        .containsExactly(
            Operations.append(ALICE, List.of(new Message("user", "m1", Map.of("pinned", 1L)))),
            Operations.history(BOB, null));
    assertThat(runs).isLessThanOrEqualTo(8);
  }

  @Test
  void aFailureAmongTheCasesOfManyUsersIsCutToItsOwnCaseInAFewRuns() {
    List<Step> steps = new ArrayList<>();
    for (int id = 1; id <= 150; id++) {
      steps.add(append(id, id / 10 == 7 ? BOB : new Caller("u" + id / 10, "s1", null), "m" + id));
    }

    Scenario shrunk =
        shrinkAnswer(
            new Scenario(steps),
            Anomaly.LOST_WRITE,
            scenario ->
                Optional.of(new Wrong(List.of(), "m73"))
                    .filter(any -> written(scenario).containsAll(List.of("m73", "m77"))));

    assertThat(written(shrunk)).containsExactly("m73", "m77");
    assertThat(runs).isLessThanOrEqualTo(25);
  }

  @Test
  void aVerdictThatBlamesTheWrongWriteOnlyCostsRuns() {
    Scenario shrunk =
        shrinkAnswer(
            appendsWithOnePinned(),
            Anomaly.CORRUPTION,
            scenario -> pinned(scenario).stream().findFirst().map(t -> new Wrong(List.of(), "m5")));

    assertThat(written(shrunk)).containsExactly("m1");
    assertThat(pinned(shrunk)).containsExactly("m1");
    assertThat(runs).isLessThanOrEqualTo(21);
  }

  @Test
  void aBulkWriteIsCutToOneItemPastALimit() {
    Scenario shrunk =
        shrinkAnswer(
            new Scenario(List.of(append(1, BOB, "m1").withCount(1001))),
            Anomaly.LOST_WRITE,
            scenario ->
                Optional.of(written(scenario))
                    .filter(all -> all.size() > 100)
                    .map(all -> new Wrong(all.subList(0, 100), all.get(100))));

    assertThat(written(shrunk)).hasSize(101);
    assertThat(runs).isLessThanOrEqualTo(15);
  }

  @Test
  void manyWritesThatOnlyPassALimitBecomeOneInAFewRuns() {
    List<Step> writes =
        IntStream.rangeClosed(1, 30).<Step>mapToObj(id -> append(id, BOB, "m" + id)).toList();

    Scenario shrunk =
        shrinkAnswer(
            new Scenario(writes),
            Anomaly.LOST_WRITE,
            scenario ->
                Optional.of(written(scenario))
                    .filter(all -> all.size() > 20)
                    .map(all -> new Wrong(all.subList(0, 20), all.get(20))));

    assertThat(shrunk.steps()).hasSize(2);
    assertThat(written(shrunk)).hasSize(21);
    assertThat(runs).isLessThanOrEqualTo(20);
  }

  @Test
  void aReadThatShowsWhatAnEarlierScenarioLeftNeedsNoWrite() {
    Scenario shrunk =
        shrinkAnswer(
            appends(3), Anomaly.LEAK, scenario -> Optional.of(new Wrong(List.of("m1"), "m1")));

    assertThat(shrunk.operations()).containsExactly(Operations.history(ALICE, null));
  }

  @Test
  void aStepThatIsNeededIsNotDroppedAgainOnceTheValuesArePlain() {
    Caller odd = new Caller("u*", "a:b", null);
    List<Scenario> withoutReopen = new ArrayList<>();
    Scenario shrunk =
        shrink(
            new Scenario(List.of(append(1, odd, "m1 and more"), REOPEN)),
            scenario -> {
              if (scenario.faults().isEmpty()) {
                withoutReopen.add(scenario);
              }
              return scenario.size() == 2 && !written(scenario).isEmpty();
            });

    assertThat(shrunk.steps()).containsExactly(append(1, ALICE, "m1"), REOPEN);
    assertThat(withoutReopen).hasSize(1);
  }

  @Test
  void aLastReadThatShowsNothingIsDropped() {
    Scenario start = appends(1).plus(0, Operations.history(ALICE, null));

    assertThat(shrink(start, scenario -> !written(scenario).isEmpty())).isEqualTo(appends(1));
  }

  @Test
  void manyWritesBecomeOneBulkWriteWithTheLeastCountThatFails() {
    Scenario shrunk = shrink(appends(30), scenario -> written(scenario).size() > 20);

    assertThat(shrunk.steps())
        .containsExactly(append(shrunk.invokes().get(0).id(), ALICE, "m1").withCount(21));
  }

  @Test
  void aMessageBetweenTwoEqualOnesIsDropped() {
    Message same = Message.of("hi");
    Scenario shrunk =
        shrink(
            scenario(append(1, same, Message.of("m1"), same)),
            scenario -> Collections.frequency(written(scenario), "hi") == 2);

    assertThat(written(shrunk)).containsExactly("hi", "hi");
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
                        1, 2, Operations.append(new Caller("u*", "a:b", null), List.of(rich))))),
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
            new Invoke(1, 0, Operations.append(new Caller("u*", "s1", null), List.of(plain))));
  }

  @Test
  void aRaceThatIsNotNeededBecomesPlainSteps() {
    List<Invoke> racing =
        List.of(
            append(1, ALICE, "m1"),
            new Invoke(2, 1, Operations.whole(ConversationOperation.CLEAR, ALICE)));
    Scenario shrunk =
        shrink(
            new Scenario(Scenario.race(Step.Mode.FREE, racing, List.of())),
            scenario ->
                scenario.operations().stream()
                    .map(Operation::type)
                    .toList()
                    .equals(List.of(ConversationOperation.APPEND, ConversationOperation.CLEAR)));

    assertThat(shrunk.steps()).containsExactly(racing.get(0), racing.get(1).withClient(0));
  }

  @Test
  void theAnomalyChangesOnlyForAShorterCaseThatIsNotReportedYet() {
    Scenario start = new Scenario(List.of(append(1, ALICE, "m1 x"), append(2, BOB, "m2")));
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

  @Test
  void anInconsistentCaseTakesASharperNameForAnySimplerCase() {
    Scenario start = scenario(append(1, ALICE, "m1 x"));
    Function<Scenario, Anomaly> rule =
        scenario ->
            written(scenario).isEmpty()
                ? null
                : written(scenario).contains("m1 x") ? Anomaly.INCONSISTENT : Anomaly.REORDER;

    assertThat(shrink(start, rule, failure -> false).anomaly()).isEqualTo(Anomaly.REORDER);
  }

  @Test
  void aNewFailureNeverShrinksIntoAReportedOneOfItsOwnAnomaly() {
    Scenario start = scenario(append(1), REOPEN, append(2, BOB, "m2"));
    Function<Scenario, Anomaly> rule =
        scenario -> written(scenario).contains("m1") ? Anomaly.LEAK : null;

    assertThat(shrink(start, rule, failure -> failure.scenario().faults().isEmpty()).scenario())
        .isEqualTo(scenario(append(1), REOPEN));
    assertThat(shrink(start, rule, failure -> true).scenario()).isEqualTo(scenario(append(1)));
  }

  @Test
  void aClosingReadThatShowsTheAnomalyTakesThePlaceOfTheStepThatNamedItsScope() {
    Operation bobsRead = Operations.history(BOB, null);
    Function<Scenario, Optional<Verdict.Violation>> leaksToBob =
        scenario -> {
          List<String> texts = written(scenario);
          if (texts.isEmpty() || !scenario.operations().contains(bobsRead)) {
            return Optional.empty();
          }
          Invoke last = scenario.invokes().get(scenario.invokes().size() - 1);
          Invoke read = last.operation().equals(bobsRead) ? last : invoke(Call.CLOSING, bobsRead);
          return Optional.of(new Wrong(texts, texts.get(0)).to(read, Anomaly.LEAK));
        };

    assertThat(
            shrinkBy(scenario(invoke(1, bobsRead), append(7)), leaksToBob, failure -> false)
                .scenario())
        .isEqualTo(scenario(append(7, ALICE, "m1"), invoke(8, bobsRead)));
  }

  @Test
  void tokensKeepTheirNumbersIfTheAnomalyDependsOnThem() {
    Function<Scenario, Anomaly> rule =
        scenario ->
            written(scenario).isEmpty()
                ? null
                : written(scenario).contains("m37") ? Anomaly.WRONG_SEARCH : Anomaly.REORDER;

    assertThat(shrink(scenario(append(37)), rule, failure -> false).scenario())
        .isEqualTo(scenario(append(37)));
  }

  @Test
  void aReadThatOnlyWarmsARacingClientUpIsDropped() {
    Invoke rival = append(3).withClient(1);
    Scenario start = scenario(history(1), gated(List.of(2, 3, 2), append(2), rival));
    // The rival must come after the first append's read, which a cold client makes second.
    Predicate<Scenario> fails =
        scenario -> {
          boolean cold = scenario.steps().get(0) instanceof Step.Race;
          List<Integer> losing = cold ? List.of(2, 2, 3, 2) : List.of(2, 3, 2);
          return written(scenario).size() == 2
              && scenario.races().stream()
                  .anyMatch(
                      race -> race.mode() == Step.Mode.EXPLORED || race.schedule().equals(losing));
        };
    Scenario shrunk =
        shrinkAnswer(
            start,
            Anomaly.LOST_WRITE,
            scenario -> Optional.of(scenario).filter(fails).map(lost -> new Wrong(List.of(), "")));

    assertThat(outlines(Stream.of(shrunk))).containsExactly("gated{2 3} 4");
  }

  @Test
  void noCandidateRunsOnceTheTimeIsUp() {
    Function<Scenario, Optional<Failure>> trial =
        scenario -> {
          runs++;
          return Optional.empty();
        };
    Failure first = failure(appends(64), Anomaly.ERROR, "", null);

    assertThat(
            new Shrinker(SIMPLIFICATIONS, trial, failure -> false, () -> runs == 3).shrink(first))
        .isEqualTo(first);
    assertThat(runs).isEqualTo(3);
  }
}
