package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a wrong answer tells about the steps that led to it. Clues only choose what is tried; a run
 * decides.
 */
record Clues(Failure failure, Call witness) {
  static Optional<Clues> in(Failure failure) {
    return Optional.ofNullable(failure.violation().witness()).map(call -> new Clues(failure, call));
  }

  /**
   * The witness and the write that it wronged: alone, with the faults and clock moves, with their
   * users' writes as well, and with all calls of those users. Then runs of the other steps go.
   */
  Stream<Scenario> guesses() {
    List<Invoke> calls = failure.counted().invokes();
    List<Invoke> suspects = new ArrayList<>();
    wronged(calls).ifPresent(suspects::add);
    calls.stream().filter(call -> call.id() == witness.step()).forEach(suspects::add);
    if (witness.step() == Call.CLOSING) {
      suspects.add(calls.get(calls.size() - 1));
    }
    List<String> users = suspects.stream().map(Clues::user).toList();
    Predicate<Invoke> suspect = suspects::contains;
    Predicate<Invoke> own = call -> users.contains(user(call));
    Predicate<Invoke> writes = call -> call.operation().type().writes();
    Scenario calm = DropSteps.without(around(suspect), step -> step.invokes().isEmpty());
    return Stream.of(
            Stream.of(calm, around(suspect), around(suspect.or(own.and(writes))), around(own)),
            DropSteps.runs(failure.trimmed(), suspect).limit(2),
            // Where neither half can go, the failure may need only the number of the items.
            MergeSteps.manyWrites(failure.trimmed()),
            DropSteps.runs(failure.trimmed(), suspect))
        .flatMap(Function.identity());
  }

  private static String user(Invoke call) {
    return call.operation().caller().user();
  }

  /** A race with one of the calls in it stays whole. */
  private Scenario around(Predicate<Invoke> kept) {
    return DropSteps.without(
        failure.counted(),
        step -> !step.invokes().isEmpty() && step.invokes().stream().noneMatch(kept));
  }

  /** The last write of an item that the verdict names, or else that is only allowed or answered. */
  private Optional<Invoke> wronged(List<Invoke> calls) {
    List<String> named = new ArrayList<>();
    List<String> allowed = new ArrayList<>();
    for (Fact fact : failure.violation().facts()) {
      (fact.type() == Fact.Type.EXPECTED ? allowed : named).addAll(tokens(fact.values()));
    }
    List<String> answered = tokens(witness.answer().texts());
    Predicate<String> differs = token -> allowed.contains(token) != answered.contains(token);
    return lastWriter(calls, named::contains).or(() -> lastWriter(calls, differs));
  }

  private static Optional<Invoke> lastWriter(List<Invoke> calls, Predicate<String> sought) {
    return calls.stream()
        .filter(call -> call.calls().stream().flatMap(Clues::written).anyMatch(sought))
        .reduce((earlier, later) -> later);
  }

  private static Stream<String> written(Operation operation) {
    List<String> ids = operation.type().writes() ? operation.ids() : List.of();
    return Stream.concat(tokens(operation.texts()).stream(), ids.stream());
  }

  private static List<String> tokens(List<String> texts) {
    return texts.stream().map(Token::of).toList();
  }

  /** A read that has shown nothing is not wrong unless something is written. */
  boolean rulesOut(Scenario candidate) {
    return witness.ok()
        && !witness.type().writes()
        && witness.answer().texts().isEmpty()
        && candidate.operations().stream().allMatch(operation -> operation.texts().isEmpty());
  }
}
