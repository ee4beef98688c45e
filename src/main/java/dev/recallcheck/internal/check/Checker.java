package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Content;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Place;
import dev.recallcheck.internal.scenario.History;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks a history, sequential, concurrent or recorded, against a contract. */
public final class Checker {
  private Checker() {}

  public static Verdict check(Contract contract, History history) {
    return switch (legality(contract, history)) {
      case LEGAL -> new Verdict.Legal();
      case UNDECIDED -> new Verdict.Undecided();
      case ILLEGAL -> Naming.of(breaches(contract, history).get(0));
    };
  }

  /** Whether the history is surely legal. Cheaper than {@link #check} where it is not. */
  public static boolean allows(Contract contract, History history) {
    return legality(contract, history) == Legality.LEGAL;
  }

  /** The verdict without its reason. */
  public static Legality legality(Contract contract, History history) {
    return decide(contract, history).legality();
  }

  /** A legality, and where it is undecided, the calls on which the search gave up. */
  public record Decision(Legality legality, List<Call> undecided) {}

  public static Decision decide(Contract contract, History history) {
    Decision decision = new Decision(Legality.ILLEGAL, List.of());
    for (HistoryCheck choice : new HistoryCheck(contract, history).choices()) {
      Decision made = choice.decide();
      if (made.legality() == Legality.LEGAL) {
        return made;
      }
      decision = made.legality() == Legality.ILLEGAL ? decision : made;
    }
    return decision;
  }

  /** One breach; or, if only a change of rule is wrong, the breach of each rule, latest first. */
  private static List<Breach> breaches(Contract contract, History illegal) {
    HistoryCheck check = new HistoryCheck(contract, illegal);
    List<HistoryCheck> choices = check.choices();
    if (choices.size() == 1 || check.decide().legality() == Legality.ILLEGAL) {
      return List.of(Breach.first(check));
    }
    return choices.stream()
        .map(Breach::first)
        .sorted(Comparator.comparingLong((Breach b) -> b.witness().end().order()).reversed())
        .toList();
  }

  /**
   * The contents that each place named so far may have just after a moment. After many overlapping
   * writes some may be missing, and after a wrong answer all are.
   */
  public static Map<Place, Set<Content>> statesAfter(
      Moment moment, Contract contract, History history) {
    History past = history.until(moment.order());
    return new HistoryCheck(contract, history).unpruned(past).statesAfter(moment);
  }

  /** Cuts an illegal history down to the calls that prove it so. */
  public static Proof prove(Contract contract, History illegal) {
    return Naming.ofStray(contract, illegal)
        .map(stray -> Proof.of(stray, List.of(), illegal))
        .orElseGet(() -> Proof.of(breaches(contract, illegal)));
  }
}
