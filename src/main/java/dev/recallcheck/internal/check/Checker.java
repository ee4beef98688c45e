package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.ConversationModel;
import dev.recallcheck.internal.model.LongTermModel;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Show;
import dev.recallcheck.internal.model.Unusual;
import dev.recallcheck.internal.scenario.History;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Checks a history, sequential or concurrent, against a contract. */
public final class Checker {
  private Checker() {}

  public static Verdict check(Contract contract, History history) {
    return switch (Judgement.of(contract, history, Leniency.NONE)) {
      case LEGAL -> new Verdict.Legal();
      case UNDECIDED -> new Verdict.Undecided();
      case ILLEGAL -> explain(contract, history);
    };
  }

  /** Whether the history is surely legal. Cheaper than {@link #check} where it is not. */
  public static boolean allows(Contract contract, History history) {
    return Judgement.of(contract, history, Leniency.NONE) == Legality.LEGAL;
  }

  /** Finds the call whose end makes the history illegal, and explains that. */
  private static Violation explain(Contract contract, History history) {
    List<Call> byEnd =
        history.calls().stream()
            .filter(call -> !(call.outcome() instanceof Outcome.Unknown))
            .sorted(Comparator.comparingLong(call -> call.end().order()))
            .toList();
    int low = 0;
    int high = byEnd.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      History prefix = upTo(history, byEnd, middle);
      if (Judgement.of(contract, prefix, Leniency.NONE) == Legality.ILLEGAL) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return explain(contract, history, upTo(history, byEnd, low), byEnd.get(low));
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

  private static Violation explain(
      Contract contract, History history, History prefix, Call witness) {
    Model model = Model.of(contract, prefix.calls());
    Judgement judgement = new Judgement(contract, prefix, model, Leniency.NONE);
    if (!witness.ok()) {
      return failure(witness, judgement);
    }
    boolean outdated =
        !witness.kind().writes()
            && Judgement.of(contract, prefix, new Leniency(false, witness)) == Legality.LEGAL;
    Evidence evidence = new Evidence(contract, history, witness, judgement, outdated);
    Violation violation =
        model instanceof LongTermModel longTerm
            ? new RecordNaming(evidence, longTerm).name()
            : new MessageNaming(evidence, (ConversationModel) model).name();
    Contract.Expiry expiry = contract.expiry();
    if (expiry == null || violation.anomaly() == Anomaly.LEAK || witness.end().clock() == 0) {
      return violation;
    }
    String ttl = Show.duration(expiry.ttl());
    if (Judgement.of(contract, prefix, new Leniency(true, null)) == Legality.LEGAL) {
      return violation.renamed(
          Anomaly.MISSED_EXPIRY, "data is still there after its " + ttl + " to live");
    }
    // Shrinking drops the clock moves if the loss does not need them, and the name goes with them.
    return violation.anomaly() == Anomaly.LOST_WRITE
        ? violation.renamed(
            Anomaly.EARLY_EXPIRY, violation.summary() + " before its " + ttl + " to live is over")
        : violation;
  }

  private static Violation failure(Call witness, Judgement judgement) {
    String name = witness.kind().spelling();
    if (witness.outcome() instanceof Outcome.Threw threw) {
      String summary = name + " threw " + Show.visible(threw.message());
      return new Violation(Anomaly.ERROR, summary, witness, "", false);
    }
    if (witness.outcome() instanceof Outcome.Rejected rejected) {
      String what =
          judgement
              .objection(witness)
              .orElse(
                  Unusual.in(witness.operation()).isEmpty()
                      ? "plain input"
                      : "a write that took effect");
      String summary = name + " refused " + what + ": " + Show.visible(rejected.message());
      return new Violation(Anomaly.ERROR, summary, witness, "", false);
    }
    return new Violation(Anomaly.HANG, name + " never ended", witness, "", false);
  }
}
