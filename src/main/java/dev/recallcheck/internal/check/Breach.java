package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.scenario.History;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Where a history turns illegal.
 *
 * @param prefix the calls of the witness's scope, as they were known when it ended
 * @param witness the call whose end makes the history illegal
 */
public record Breach(HistoryCheck check, History prefix, Call witness) {
  /** The contract that the history breaks, with any choice between rules already made. */
  public Contract contract() {
    return check.contract;
  }

  /** The whole history, with the calls after the witness. */
  public History whole() {
    return check.whole;
  }

  /** Whether the witness is a read whose answer was right at some earlier time. */
  public boolean isOutdated() {
    return witness.ok() && !witness.type().writes() && isLegalWithout(WaivedRule.stale(witness));
  }

  /** Whether nothing is wrong but that data has outlived its time to live. */
  public boolean onlyOutlivesTtl() {
    return isLegalWithout(WaivedRule.OUTLIVING);
  }

  /** Why the witness is wrong whatever the state, if it is. */
  public Optional<String> objection() {
    return check.unpruned(prefix).objection(witness);
  }

  /** For each place on which the witness cannot be explained, what the place may have held. */
  public Map<Place, Set<Content>> possibleStates() {
    return check.unpruned(prefix).conflicts(witness);
  }

  /** The best items that an approximate read surely missed, if they are too many. */
  public List<Place> missed() {
    return check.unpruned(prefix).missed(witness, Budget.full());
  }

  /** What the witness, a rejected call, had no right to refuse. */
  public String whatWasRefused() {
    return Rejections.whatWasRefused(contract(), witness, prefix.calls());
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
      if (!part.calls().isEmpty()
          && check.legality(part, WaivedRule.NONE, budget) == Legality.ILLEGAL) {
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
    int last =
        Bisection.first(
            0,
            byEnd.size() - 1,
            i ->
                check.legality(upTo(part, byEnd, i), WaivedRule.NONE, Budget.full())
                    == Legality.ILLEGAL);
    return new Breach(check, upTo(part, byEnd, last), byEnd.get(last));
  }

  /** Of calls that end together, the later ones count as running, or they would share the blame. */
  private static History upTo(History history, List<Call> byEnd, int last) {
    long order = byEnd.get(last).end().order();
    Set<Call> tied = Collections.newSetFromMap(new IdentityHashMap<>());
    byEnd.stream()
        .skip(last + 1L)
        .takeWhile(call -> call.end().order() == order)
        .forEach(tied::add);
    Outcome running = new Outcome.Unknown("still running");
    List<Call> calls =
        history.calls().stream()
            .map(call -> tied.contains(call) ? call.ending(running, call.end().never()) : call)
            .toList();
    return history.withCalls(calls).until(order);
  }

  /** Whether the prefix is legal once a rule is set aside. */
  private boolean isLegalWithout(WaivedRule waived) {
    return check.legality(prefix, waived, Budget.full()) == Legality.LEGAL;
  }
}
