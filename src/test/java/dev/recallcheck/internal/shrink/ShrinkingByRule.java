package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.shrink.Cases.ALICE;
import static dev.recallcheck.internal.shrink.Cases.BOB;
import static dev.recallcheck.internal.shrink.Cases.OFFERS_ALL;
import static dev.recallcheck.internal.shrink.Cases.append;
import static dev.recallcheck.internal.shrink.Cases.scenario;
import static dev.recallcheck.internal.shrink.Cases.showing;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.check.Violations;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The shrinker alone, with a rule on the scenario's data in the place of a layer. */
/** Shrinks scenarios whose failure a rule decides, in the place of a layer. */
abstract class ShrinkingByRule {
  static final Simplifications SIMPLIFICATIONS =
      new Simplifications(Contracts.defaults(Operations.CONVERSATION), OFFERS_ALL);

  int runs;

  static Scenario appends(int count) {
    return new Scenario(
        IntStream.rangeClosed(1, count).<Step>mapToObj(i -> append(i, ALICE, "m" + i)).toList());
  }

  Failure shrink(Scenario start, Function<Scenario, Anomaly> rule, Predicate<Failure> reported) {
    return shrinkBy(
        start,
        scenario ->
            Optional.ofNullable(rule.apply(scenario))
                .map(anomaly -> Violations.of(anomaly, "", null)),
        reported);
  }

  Failure shrinkBy(
      Scenario start,
      Function<Scenario, Optional<Verdict.Violation>> rule,
      Predicate<Failure> reported) {
    Function<Scenario, Optional<Failure>> trial =
        scenario -> {
          runs++;
          return rule.apply(scenario).map(violation -> new Failure(asRun(scenario), violation));
        };
    return new Shrinker(SIMPLIFICATIONS, trial, reported, () -> false)
        .shrink(new Failure(start, rule.apply(start).orElseThrow()));
  }

  /** An explored race that has failed is a gated one. */
  private static Scenario asRun(Scenario scenario) {
    return ReplaceSteps.all(
        scenario,
        Step.Race.class,
        race ->
            race.mode() == Step.Mode.EXPLORED
                ? Scenario.race(Step.Mode.GATED, race.invokes(), race.schedule())
                : List.of(race));
  }

  /** Shrinks a wrong answer to a last step that reads Bob's conversation. */
  Scenario shrinkAnswer(
      Scenario writes, Anomaly anomaly, Function<Scenario, Optional<Wrong>> rule) {
    return shrinkBy(
            writes.plus(0, Operations.history(BOB, null)),
            scenario ->
                scenario.invokes().stream()
                    .reduce((earlier, later) -> later)
                    .filter(last -> last.operation().type() == ConversationOperation.HISTORY)
                    .flatMap(read -> rule.apply(scenario).map(wrong -> wrong.to(read, anomaly))),
            failure -> false)
        .scenario();
  }

  /** An answer, and the text that the verdict blames. */
  record Wrong(List<String> answer, String blamed) {
    Verdict.Violation to(Invoke read, Anomaly anomaly) {
      Call witness = showing(read, answer.toArray(String[]::new));
      return Violations.of(anomaly, blamed, witness);
    }
  }

  static List<String> pinned(Scenario scenario) {
    return scenario.operations().stream()
        .flatMap(operation -> operation.messages().stream())
        .filter(message -> message.metadata().containsKey("pinned"))
        .map(Message::content)
        .toList();
  }

  static Scenario appendsWithOnePinned() {
    Message pinned = new Message("system", "m37 and more", Map.of("pinned", 1L));
    return appends(64).replacing(new Invoke(37, 0, Operations.append(ALICE, List.of(pinned))));
  }

  Scenario shrink(Scenario start, Predicate<Scenario> fails) {
    return shrink(start, scenario -> fails.test(scenario) ? Anomaly.ERROR : null, failure -> false)
        .scenario();
  }
}
