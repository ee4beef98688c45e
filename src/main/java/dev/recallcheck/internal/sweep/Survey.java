package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.DropSteps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The requests that a layer sends for each form of each operation, from each start. */
final class Survey {
  private record Asked(Form form, Start start) {}

  final ScenarioTerms terms;

  /** Whether one instance serves all clients, so that they share more than the server. */
  final boolean shared;

  private final Map<Asked, List<Exchange>> sent = new HashMap<>();
  private boolean whole = true;
  private @Nullable FailedRun failed;

  /** Makes each call once, for as long as there is time. */
  Survey(Setup setup, ScenarioTerms terms, BooleanSupplier inTime) {
    this.terms = terms;
    this.shared = setup.shared();
    if (terms.watched()) {
      watch(setup, inTime);
    }
  }

  private void watch(Setup setup, BooleanSupplier inTime) {
    List<Form> forms = Form.all(terms);
    List<Asked> all = new ArrayList<>();
    forms.stream().filter(Form::isStaple).forEach(form -> all.add(new Asked(form, Start.NEW)));
    Start.usual(terms).forEach(start -> forms.forEach(form -> all.add(new Asked(form, start))));
    Stream.concat(Form.special(terms).stream(), Form.largeWrites(terms).stream())
        .forEach(form -> all.add(new Asked(form, Start.UNREAD)));
    List<List<Step>> calls =
        IntStream.range(0, all.size()).mapToObj(at -> calls(all.get(at), at + 1)).toList();

    Scenario scenario = new Scenario(calls.stream().flatMap(List::stream).toList());
    try (Execution execution = Execution.watched(setup, scenario)) {
      for (int at = 0; at < all.size() && whole; at++) {
        // Each form is watched from the first of the usual starts, however late it is.
        whole = !execution.broken() && (at <= forms.size() || inTime.getAsBoolean());
        execution.runAlso(whole ? calls.get(at) : List.of());
      }
      Run run = execution.result();
      for (int at = 0; at < all.size(); at++) {
        Step.Invoke last = (Step.Invoke) calls.get(at).get(calls.get(at).size() - 1);
        sent.put(all.get(at), Requests.exchanges(Requests.of(last.id(), run)));
      }
      failed = JudgedRun.of(terms.contract(), run).asFailed().orElse(null);
    }
  }

  private List<Step> calls(Asked asked, int slot) {
    CaseDraft draft = new CaseDraft(terms, slot);
    asked.start.prepare(draft.alice(), draft);
    return draft.add(asked.form.invoke(0, draft.alice(), draft)).scenario().steps();
  }

  /** How these calls broke the contract, if they did: by one user's alone, if that fails again. */
  Optional<FailedRun> failure(ScenarioRunner runner) {
    Call witness = failed == null ? null : failed.failure().violation().witness();
    if (failed == null || witness == null) {
      return Optional.ofNullable(failed);
    }
    String user = witness.operation().caller().user();
    Scenario own =
        DropSteps.keeping(
            failed.failure().trimmed(), call -> call.operation().caller().user().equals(user));
    return Optional.of(runner.run(own).asFailed().orElse(failed));
  }

  /** False if a call hung, or the time ran out, before all were made. */
  boolean isWhole() {
    return whole;
  }

  /** None if the call was not watched. */
  List<Exchange> requests(Form form, Start start) {
    return sent.getOrDefault(
        new Asked(form, start == Start.BESIDE ? Start.UNREAD : start), List.of());
  }

  /** The large and the special writes that take a path of their own from {@link Start#UNREAD}. */
  List<Form> inParts() {
    Set<List<Object>> paths = new HashSet<>();
    return Stream.of(Form.writes(terms), Form.special(terms), Form.largeWrites(terms))
        .flatMap(List::stream)
        .filter(form -> paths.add(List.of(form.type(), path(form, Start.UNREAD))) && form.isLarge())
        .toList();
  }

  /** Whether a key that the layer named has this word in it. */
  boolean hasKeyWith(String word) {
    return sent.values().stream()
        .flatMap(List::stream)
        .flatMap(exchange -> exchange.keys().stream())
        .anyMatch(key -> key.contains(word));
  }

  /** Two calls take the same path through a layer if this is the same. */
  List<String> path(Form form, Start start) {
    return requests(form, start).stream().map(Exchange::shape).toList();
  }
}
