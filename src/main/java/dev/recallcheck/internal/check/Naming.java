package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.List;
import java.util.Optional;

/** Gathers the facts of a breach, from its memory and from checks with a rule set aside. */
final class Naming {
  private Naming() {}

  /** Data may be missing only because it went to somebody else, so a later leak of it wins. */
  static Violation of(Breach breach) {
    Violation first = of(breach, List.of());
    if (first.anomaly().compareTo(Anomaly.LEAK) <= 0) {
      return first;
    }
    Contract contract = breach.check().contract;
    History whole = breach.check().whole;
    WrongAnswer wrong = new WrongAnswer(contract, whole, breach.witness(), false);
    for (Call stray : new Strays(contract, whole.calls()).calls().toList()) {
      Optional<Fact> leak = new WrongAnswer(contract, whole, stray, false).leaked();
      if (leak.map(Fact::writer).filter(wrong::inScope).isPresent()) {
        return new Violation(stray, List.of(leak.get()), "only what the reader may read");
      }
    }
    return first;
  }

  /** The proof is the calls that the breach needs; empty if they have not been sought. */
  static Violation of(Breach breach, List<Call> proof) {
    Contract contract = breach.check().contract;
    Call witness = breach.witness();
    if (!witness.ok()) {
      return new Violation(witness, List.of(noAnswer(breach)), "");
    }
    boolean recorded = breach.prefix().recorded();
    boolean outdated =
        !witness.type().writes() && breach.isLegalWithout(new WaivedRule(false, witness));
    WrongAnswer wrong = new WrongAnswer(contract, breach.check().whole, witness, outdated);
    MemoryChecks memory = contract.memory().part(MemoryChecks.class);
    Violation violation = memory.compare(wrong, breach, recorded ? proof : List.of());
    if (outdated) {
      violation = violation.with(Fact.Type.OUTDATED.of());
    }
    Contract.Expiry expiry = contract.expiry();
    if (expiry == null || witness.end().clock() == 0) {
      return violation;
    }
    String ttl = Show.duration(expiry.ttl());
    if (breach.isLegalWithout(WaivedRule.OUTLIVING)) {
      return violation.with(Fact.Type.OUTLIVED.of(ttl));
    }
    return recorded ? violation : violation.with(Fact.Type.CLOCK_MOVED.of(ttl));
  }

  /** The first read of a text that is not its reader's, if there is one. */
  static Optional<Violation> ofStray(Contract contract, History history) {
    Strays strays = new Strays(contract, history.calls());
    Optional<Call> first = strays.calls().findFirst();
    return first.map(
        read -> {
          Optional<Fact> leak = new WrongAnswer(contract, history, read, false).leaked();
          Fact invented = Fact.Type.INVENTED.of(strays.textIn(read).orElseThrow());
          return new Violation(read, List.of(leak.orElse(invented)), "");
        });
  }

  private static Fact noAnswer(Breach breach) {
    Call witness = breach.witness();
    if (witness.outcome() instanceof Outcome.Rejected rejected) {
      String what =
          Rejections.whatWasRefused(breach.check().contract, witness, breach.prefix().calls());
      return Fact.Type.REFUSED.of(rejected.message(), what);
    }
    return witness.outcome() instanceof Outcome.Threw threw
        ? Fact.Type.THREW.of(threw.message())
        : Fact.Type.HUNG.of();
  }
}
