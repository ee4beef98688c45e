package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.History;
import java.util.Comparator;
import java.util.List;

/** Checks a history, sequential, concurrent or recorded, against a contract. */
public final class Checker {
  private Checker() {}

  public static Verdict check(Contract contract, History history) {
    return switch (legality(contract, history)) {
      case LEGAL -> new Verdict.Legal();
      case UNDECIDED -> new Verdict.Undecided();
      case ILLEGAL -> name(contract, history);
    };
  }

  /** Data may be missing only because it went to somebody else, so a later leak of it wins. */
  private static Verdict.Violation name(Contract contract, History illegal) {
    Naming naming = new Naming(breaches(contract, illegal).get(0));
    Verdict.Violation first = naming.fromStates();
    if (first.anomaly().compareTo(Anomaly.LEAK) <= 0) {
      return first;
    }
    return new Strays(contract, illegal.calls())
        .calls()
        .map(read -> new WrongAnswer(contract, illegal, read, false))
        .filter(read -> read.leak().filter(l -> naming.evidence().inScope(l.writer())).isPresent())
        .findFirst()
        .flatMap(read -> read.leaked("only what the reader may read"))
        .orElse(first);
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
    for (Contract kept : UpdateRules.of(contract, history)) {
      Judge judge = new Judge(kept, history);
      Legality legality = judge.legality();
      if (legality != Legality.ILLEGAL) {
        decision = new Decision(legality, judge.undecided());
      }
      if (legality == Legality.LEGAL) {
        break;
      }
    }
    return decision;
  }

  /** One breach; or, if only a change of rule is wrong, the breach of each rule, latest first. */
  private static List<Breach> breaches(Contract contract, History illegal) {
    List<Contract> rules = UpdateRules.of(contract, illegal);
    Judge judge = new Judge(contract, illegal);
    if (rules.size() == 1 || judge.legality() == Legality.ILLEGAL) {
      return List.of(Breach.first(judge));
    }
    return rules.stream()
        .map(rule -> Breach.first(new Judge(rule, illegal)))
        .sorted(Comparator.comparingLong((Breach b) -> b.witness().end().order()).reversed())
        .toList();
  }

  /** Cuts an illegal history down to the calls that prove it so. */
  public static Proof prove(Contract contract, History illegal) {
    return Proof.ofStray(contract, illegal).orElseGet(() -> Proof.of(breaches(contract, illegal)));
  }
}
