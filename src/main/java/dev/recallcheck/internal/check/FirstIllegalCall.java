package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.OwnOperationType;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a history turns illegal, and the facts of what is wrong there.
 *
 * @param prefix the calls of the witness's scope, as they were known when it ended
 * @param witness the call whose end makes the history illegal
 */
public record FirstIllegalCall(Checker check, History prefix, Call witness) {
  /** The search that gives the evidence against the witness. */
  public GeneralSearch search() {
    return check.unpruned(prefix);
  }

  /** Finds it in a history that is illegal. */
  static FirstIllegalCall first(Checker check) {
    Budget budget = check.fullBudget();
    FirstIllegalCall first = null;
    for (List<Call> scope : Scopes.of(check.contract, check.whole.calls())) {
      History part = check.whole.withCalls(scope);
      if (first != null) {
        part = part.until(first.witness.end().order() - 1);
      }
      if (!part.calls().isEmpty() && check.isIllegal(part, budget)) {
        first = in(check, part);
      }
    }
    return Objects.requireNonNull(first, "the history is not illegal");
  }

  private static FirstIllegalCall in(Checker check, History part) {
    List<Call> byEnd =
        part.calls().stream()
            .filter(call -> !(call.outcome() instanceof Outcome.Unknown))
            .sorted(Comparator.comparingLong(call -> call.end().order()))
            .toList();
    IntPredicate illegal = i -> check.isIllegal(upTo(part, byEnd, i), check.fullBudget());
    int last = Bisection.first(0, byEnd.size() - 1, illegal);
    return new FirstIllegalCall(check, upTo(part, byEnd, last), byEnd.get(last));
  }

  /** Of calls that end together, the later ones count as running, or they would share the blame. */
  private static History upTo(History history, List<Call> byEnd, int last) {
    long order = byEnd.get(last).end().order();
    Set<Call> tied = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int i = last + 1; i < byEnd.size() && byEnd.get(i).end().order() == order; i++) {
      tied.add(byEnd.get(i));
    }
    Outcome running = new Outcome.Unknown("still running");
    List<Call> calls = new ArrayList<>(history.calls());
    calls.replaceAll(call -> tied.contains(call) ? call.ending(running, call.end().never()) : call);
    return history.withCalls(calls).until(order);
  }

  /** Whether the prefix is legal once a rule is set aside. */
  private boolean isLegalWithout(WaivedRule waived) {
    return check.legality(prefix, waived, check.fullBudget()) == Legality.LEGAL;
  }

  /** Data may be missing only because it went to somebody else, so a later leak of it wins. */
  Violation violation() {
    Violation first = violation(List.of());
    if (first.anomaly().compareTo(Anomaly.LEAK) <= 0) {
      return first;
    }
    return new Strays(check.contract, check.whole).leakFrom(witness).orElse(first);
  }

  /** The proof is the calls that it rests on; empty if they have not been sought. */
  Violation violation(List<Call> proof) {
    Contract contract = check.contract;
    if (!witness.ok()) {
      return new Violation(witness, List.of(noAnswer()), "");
    }
    boolean recorded = prefix.recorded();
    boolean outdated = !witness.type().writes() && isLegalWithout(new WaivedRule(false, witness));
    WrongAnswer wrong = new WrongAnswer(contract, check.whole, witness, outdated);
    MemoryChecks memory = contract.memory().part(MemoryChecks.class);
    Violation violation =
        witness.type() instanceof OwnOperationType
            ? new OwnEffects(contract, prefix.calls()).compare(wrong, search())
            : memory.compare(wrong, this, recorded ? proof : List.of());
    violation = namingOwnModels(violation, wrong);
    if (isLegalIfConflictsTookEffect()) {
      violation = violation.with(Fact.Type.REFUSED_YET_DONE.of());
    }
    if (outdated) {
      violation = violation.with(Fact.Type.OUTDATED.of());
    }
    Contract.Expiry expiry = contract.expiry();
    if (expiry == null || witness.end().clock() == 0) {
      return violation;
    }
    String ttl = Show.duration(expiry.ttl());
    if (isLegalWithout(WaivedRule.OUTLIVING)) {
      return violation.with(Fact.Type.OUTLIVED.of(ttl));
    }
    return recorded ? violation : violation.with(Fact.Type.CLOCK_MOVED.of(ttl));
  }

  /** The mistake may as well be in a model that the user has written. */
  private Violation namingOwnModels(Violation violation, WrongAnswer wrong) {
    String names =
        Stream.concat(wrong.writes(), Stream.of(witness))
            .filter(call -> call.type() instanceof OwnOperationType)
            .filter(call -> check.contract.meet(call.operation(), witness.operation()))
            .map(call -> call.type().spelling())
            .distinct()
            .collect(Collectors.joining(" and "));
    return names.isEmpty() || violation.allowed().isEmpty()
        ? violation
        : new Violation(
            witness, violation.facts(), violation.allowed() + ", by your model of " + names);
  }

  private boolean isLegalIfConflictsTookEffect() {
    Outcome either = new Outcome.Unknown("refused");
    History lenient =
        prefix.map(call -> call.conflicted() ? call.ending(either, call.end()) : call);
    return prefix.calls().stream().anyMatch(Call::conflicted)
        && check.legality(lenient, WaivedRule.NONE, check.fullBudget()) == Legality.LEGAL;
  }

  private Fact noAnswer() {
    if (witness.outcome() instanceof Outcome.Conflict conflict) {
      return check
          .conflicts()
          .objection(witness)
          .map(why -> Fact.Type.CONFLICTED.of(conflict.message(), why))
          .orElse(Fact.Type.REFUSED_YET_DONE.of());
    }
    if (witness.outcome() instanceof Outcome.Rejected rejected) {
      String what = Rejections.whatWasRefused(check.contract, witness, prefix);
      return Fact.Type.REFUSED.of(rejected.message(), what);
    }
    return witness.outcome() instanceof Outcome.Threw threw
        ? Fact.Type.THREW.of(threw.message())
        : Fact.Type.HUNG.of();
  }
}
