package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Where a history turns illegal.
 *
 * @param prefix the calls of the witness's scope, as they were known when it ended
 * @param witness the call whose end makes the history illegal
 */
public record Breach(HistoryCheck check, History prefix, Call witness) {
  /** The search that gives the evidence against the witness. */
  public GeneralSearch search() {
    return check.unpruned(prefix);
  }

  /** The earliest breach of a history that is illegal. */
  static Breach first(HistoryCheck check) {
    Budget budget = Budget.full();
    Breach first = null;
    for (List<Call> scope : Scopes.of(check.contract.memory(), check.whole.calls())) {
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

  private static Breach in(HistoryCheck check, History part) {
    List<Call> byEnd =
        part.calls().stream()
            .filter(call -> !(call.outcome() instanceof Outcome.Unknown))
            .sorted(Comparator.comparingLong(call -> call.end().order()))
            .toList();
    IntPredicate illegal = i -> check.isIllegal(upTo(part, byEnd, i), Budget.full());
    int last = Bisection.first(0, byEnd.size() - 1, illegal);
    return new Breach(check, upTo(part, byEnd, last), byEnd.get(last));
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
  boolean isLegalWithout(WaivedRule waived) {
    return check.legality(prefix, waived, Budget.full()) == Legality.LEGAL;
  }
}
