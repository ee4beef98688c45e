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
public record Breach(Judge judge, History prefix, Call witness) {
  /** The contract that the history breaks, with any choice between rules already made. */
  public Contract contract() {
    return judge.contract;
  }

  /** The whole history, with the calls after the witness. */
  public History whole() {
    return judge.whole;
  }

  /** Whether the witness is a read whose answer was right at some earlier time. */
  public boolean isOutdated() {
    return witness.ok() && !witness.type().writes() && excusedBy(Leniency.stale(witness));
  }

  /** Whether nothing is wrong but that data has outlived its time to live. */
  public boolean onlyOutlivesTtl() {
    return excusedBy(Leniency.OUTLIVING);
  }

  /** Why the witness is wrong whatever the state, if it is. */
  public Optional<String> objection() {
    return judge.unpruned(prefix).objection(witness);
  }

  /** For each place on which the witness cannot be explained, what the place may have held. */
  public Map<Place, Set<Content>> possibleStates() {
    return judge.unpruned(prefix).conflicts(witness);
  }

  /** The best items that an approximate read surely missed, if they are too many. */
  public List<Place> missed() {
    return judge.unpruned(prefix).missed(witness, Budget.full());
  }

  /** What the witness, a rejected call, had no right to refuse. */
  public String whatWasRefused() {
    return Rejections.whatWasRefused(contract(), witness, prefix.calls());
  }

  /** The earliest breach of a history that is illegal. */
  static Breach first(Judge judge) {
    Budget budget = Budget.full();
    Breach first = null;
    for (List<Call> scope : Scopes.of(judge.contract.memory(), judge.whole.calls())) {
      History part = judge.whole.withCalls(scope);
      if (first != null) {
        part = part.until(first.witness.end().order() - 1);
      }
      if (!part.calls().isEmpty()
          && judge.legality(part, Leniency.NONE, budget) == Legality.ILLEGAL) {
        first = in(judge, part);
      }
    }
    return Objects.requireNonNull(first, "the history is not illegal");
  }

  private static Breach in(Judge judge, History part) {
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
                judge.legality(upTo(part, byEnd, i), Leniency.NONE, Budget.full())
                    == Legality.ILLEGAL);
    return new Breach(judge, upTo(part, byEnd, last), byEnd.get(last));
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
  boolean excusedBy(Leniency leniency) {
    return judge.legality(prefix, leniency, Budget.full()) == Legality.LEGAL;
  }
}
