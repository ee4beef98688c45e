package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a wrong answer tells about the steps that led to it. Clues only choose what is tried first;
 * a run decides.
 */
public final class Clues {
  private static final Pattern NO_TOKEN = Pattern.compile("[^a-z0-9]+");

  private final Failure failure;
  private final Call witness;

  /** The failure with the witness as a step. */
  private final Scenario whole;

  private final Map<String, Invoke> writers = new HashMap<>();

  /**
   * The steps that a minimal case is likely to keep: the witness, and the write that it wronged.
   */
  private final List<Invoke> suspects = new ArrayList<>();

  private Clues(Failure failure, Call witness) {
    this.failure = failure;
    this.witness = witness;
    this.whole = failure.counted();
    List<Invoke> invokes = whole.invokes();
    // A text without a token may have many writers. The reader's own last one is the likeliest.
    Comparator<Invoke> ownLast =
        Comparator.comparing(i -> i.operation().caller().equals(witness.operation().caller()));
    for (Invoke invoke : invokes.stream().sorted(ownLast).toList()) {
      invoke.calls().stream()
          .flatMap(call -> call.texts().stream())
          .forEach(text -> writers.put(Token.of(text), invoke));
    }
    wronged().ifPresent(suspects::add);
    suspects.add(
        invokes.stream()
            .filter(invoke -> invoke.id() == witness.step())
            .findFirst()
            .orElse(invokes.get(invokes.size() - 1)));
  }

  static Optional<Clues> in(Failure failure) {
    return Optional.ofNullable(failure.violation().witness()).map(call -> new Clues(failure, call));
  }

  /**
   * The write whose token the verdict names; else of one that is only allowed or only answered, or
   * that came back changed; else the last that either mentions.
   */
  private Optional<Invoke> wronged() {
    Violation violation = failure.violation();
    Set<String> allowed =
        tokens(violation.fact(Fact.Type.EXPECTED).stream().flatMap(fact -> fact.values().stream()));
    Set<String> answered = Set.copyOf(WrongAnswer.tokens(witness.answer().texts()));
    return Stream.of(
            tokens(violation.facts().stream().map(Fact::text)),
            allowed.stream().filter(token -> !answered.contains(token)).toList(),
            changed(),
            answered.stream().filter(token -> !allowed.contains(token)).toList(),
            allowed)
        .flatMap(
            tokens ->
                tokens.stream()
                    .flatMap(token -> Stream.ofNullable(writers.get(token)))
                    .max(Comparator.comparingInt(whole.invokes()::indexOf))
                    .stream())
        .findFirst();
  }

  private static Set<String> tokens(Stream<String> texts) {
    // The message of an exception may quote several texts.
    return texts
        .flatMap(NO_TOKEN::splitAsStream)
        .filter(Token::isIn)
        .map(Token::of)
        .collect(Collectors.toSet());
  }

  /** The tokens of the answer's items that no call wrote just so. */
  private List<String> changed() {
    Set<Object> written =
        whole.invokes().stream()
            .flatMap(invoke -> invoke.calls().stream())
            .<Object>flatMap(
                call -> Stream.concat(call.messages().stream(), call.records().stream()))
            .collect(Collectors.toSet());
    Answer answer = witness.answer();
    return Stream.concat(
            answer.messages().stream().filter(m -> !written.contains(m)).map(Message::content),
            answer.hits().stream()
                .filter(hit -> !written.contains(hit.record()))
                .map(hit -> hit.record().text()))
        .map(Token::of)
        .toList();
  }

  Anomaly anomaly() {
    return failure.anomaly();
  }

  boolean suspects(Invoke invoke) {
    return suspects.stream().anyMatch(suspect -> suspect.id() == invoke.id());
  }

  /**
   * The suspects alone, and then with ever more around them: the faults and clock moves since the
   * write, the calls that could have removed it, the writes to the same place, and all since.
   */
  Stream<Scenario> guesses() {
    int written =
        IntStream.range(0, whole.steps().size())
            .filter(at -> whole.steps().get(at).invokes().contains(suspects.get(0)))
            .findFirst()
            .orElseThrow();
    int never = whole.steps().size();
    Set<Invoke> since = Set.copyOf(new Scenario(whole.steps().subList(written, never)).invokes());
    Predicate<Invoke> writes = invoke -> invoke.operation().type().writes();
    Predicate<Invoke> nearby =
        writes.and(i -> suspects.stream().anyMatch(s -> meet(s.operation(), i.operation())));

    boolean aged = anomaly() == Anomaly.EARLY_EXPIRY || anomaly() == Anomaly.MISSED_EXPIRY;
    boolean missing = anomaly() == Anomaly.EARLY_EXPIRY || anomaly() == Anomaly.LOST_WRITE;
    Predicate<Invoke> removes =
        writes.and(since::contains).and(i -> i.operation().texts().isEmpty());
    int calm = aged ? written : never;
    return Stream.of(
            guess(invoke -> false, calm),
            guess(invoke -> false, written),
            guess(invoke -> missing && removes.test(invoke), never),
            guess(nearby, calm),
            guess(writes.and(since::contains), calm),
            guess(nearby, 0),
            guess(writes, 0))
        .filter(guess -> !aged || missing || guess.movesClock());
  }

  /** Whether the second acts on the first's item, or on all that the first's caller holds. */
  public static boolean meet(Operation suspect, Operation other) {
    if (suspect.ids().isEmpty() || other.ids().isEmpty()) {
      return other.ids().isEmpty() && suspect.caller().equals(other.caller());
    }
    return suspect.caller().user().equals(other.caller().user())
        && !Collections.disjoint(suspect.ids(), other.ids());
  }

  /** A race with a suspect in it stays whole. */
  private Scenario guess(Predicate<Invoke> also, int eventsFrom) {
    List<Step> kept = new ArrayList<>();
    for (int at = 0; at < whole.steps().size(); at++) {
      Step step = whole.steps().get(at);
      if (step.invokes().isEmpty()
          ? at >= eventsFrom
          : step.invokes().stream().anyMatch(also.or(this::suspects))) {
        kept.add(step);
      }
    }
    return new Scenario(kept);
  }

  /** A limit shows in the size of the answer: each bulk write cut to one item more, and to that. */
  Stream<Scenario> counts(Scenario scenario) {
    int written =
        scenario.invokes().stream()
            .flatMap(invoke -> invoke.calls().stream())
            .mapToInt(call -> call.texts().size())
            .sum();
    int beyond = written - witness.answer().texts().size();
    return scenario.invokes().stream()
        .flatMap(
            bulk ->
                IntStream.of(bulk.count() - beyond + 1, bulk.count() - beyond)
                    .filter(count -> count > 0 && beyond > 0)
                    .mapToObj(bulk::withCount))
        .map(scenario::replacing);
  }

  /**
   * Where nothing is written, a read can only be wrong by showing what an earlier scenario left.
   * The witness alone tells that, and need not if it showed nothing.
   */
  boolean rulesOut(Scenario candidate) {
    List<String> shown = WrongAnswer.tokens(witness.answer().texts());
    boolean alone = candidate.size() == 1 && candidate.operations().contains(witness.operation());
    return witness.ok()
        && (!witness.type().writes() || witness.type().answer() == AnswerForm.MESSAGE)
        && !writers.isEmpty()
        && writers.keySet().containsAll(shown)
        && candidate.operations().stream().allMatch(operation -> operation.texts().isEmpty())
        && (shown.isEmpty() || !alone);
  }
}
