package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides one history, or a part of it, in the cheapest way that is exact. */
final class HistoryCheck {
  final Contract contract;
  final History whole;
  private final MemoryChecks checks;
  private @Nullable Staleness staleness;

  HistoryCheck(Contract contract, History whole) {
    this.contract = contract;
    this.whole = whole;
    this.checks = contract.memory().part(MemoryChecks.class);
  }

  /** The checks of which the history must pass one. */
  List<HistoryCheck> choices() {
    List<HistoryCheck> choices = new ArrayList<>();
    for (Contract choice : checks.choices(contract, whole)) {
      choices.add(new HistoryCheck(choice, whole));
    }
    return choices;
  }

  Checker.Decision decide() {
    Budget budget = Budget.full();
    List<Call> undecided = List.of();
    for (List<Call> scope : Scopes.of(contract.memory(), whole.calls())) {
      Legality legality = legality(whole.withCalls(scope), WaivedRule.NONE, budget);
      if (legality == Legality.ILLEGAL) {
        return new Checker.Decision(legality, List.of());
      }
      if (legality == Legality.UNDECIDED && undecided.isEmpty()) {
        undecided = scope;
      }
    }
    return new Checker.Decision(
        undecided.isEmpty() ? Legality.LEGAL : Legality.UNDECIDED, undecided);
  }

  /** The legality of a part of the history that lies within one of its {@link Scopes}. */
  Legality legality(History part, WaivedRule waived, Budget budget) {
    if (!checks.knows(contract, part.calls())) {
      return search(part, checks.effects(contract, part), waived).legality(budget);
    }
    Optional<Legality> decided = checks.decide(contract, part, waived, budget);
    if (decided.isPresent()) {
      return decided.get();
    }
    if (new Strays(contract, part.calls()).calls().findAny().isPresent()) {
      return Legality.ILLEGAL;
    }
    return search(part, checks.prunedEffects(contract, part), waived).legality(budget);
  }

  boolean isIllegal(History part, Budget budget) {
    return legality(part, WaivedRule.NONE, budget) == Legality.ILLEGAL;
  }

  /** The general search on the model itself, whose states can be shown. */
  GeneralSearch unpruned(History part) {
    return search(part, checks.effects(contract, part), WaivedRule.NONE);
  }

  private GeneralSearch search(History part, ModelEffects model, WaivedRule waived) {
    if (staleness == null) {
      staleness = new Staleness(contract, whole);
    }
    return new GeneralSearch(new Timeline(contract, part, staleness, model, waived));
  }
}
