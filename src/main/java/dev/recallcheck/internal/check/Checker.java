package dev.recallcheck.internal.check;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.History;

/** Checks a history, sequential, concurrent or recorded, against a contract. */
public final class Checker {
  private Checker() {}

  public static Verdict check(Contract contract, History history) {
    return switch (legality(contract, history)) {
      case LEGAL -> new Verdict.Legal();
      case UNDECIDED -> new Verdict.Undecided();
      case ILLEGAL -> new Naming(Breach.first(new Judge(contract, history))).fromStates();
    };
  }

  /** Whether the history is surely legal. Cheaper than {@link #check} where it is not. */
  public static boolean allows(Contract contract, History history) {
    return legality(contract, history) == Legality.LEGAL;
  }

  /** The verdict without its reason. */
  public static Legality legality(Contract contract, History history) {
    return new Judge(contract, history).legality();
  }

  /** Cuts an illegal history down to the calls that prove it so. */
  public static Proof prove(Contract contract, History illegal) {
    return Proof.of(Breach.first(new Judge(contract, illegal)));
  }
}
