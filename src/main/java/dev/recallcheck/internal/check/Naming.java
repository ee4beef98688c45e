package dev.recallcheck.internal.check;

import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.memories.conversation.ConversationModel;
import dev.recallcheck.internal.memories.longterm.LongTermModel;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Model;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.History;
import java.util.List;

/** Names the anomaly of a breach. */
final class Naming {
  private final Breach breach;
  private final Contract contract;
  private final Call witness;
  private final WrongAnswer evidence;

  Naming(Breach breach) {
    this.breach = breach;
    this.contract = breach.judge().contract();
    this.witness = breach.witness();
    boolean outdated =
        witness.ok() && !witness.type().writes() && breach.excusedBy(Leniency.stale(witness));
    this.evidence = new WrongAnswer(contract, breach.judge().whole(), witness, outdated);
  }

  WrongAnswer evidence() {
    return evidence;
  }

  /** By what the memory may have held, which takes a search through every order. */
  Violation fromStates() {
    History prefix = breach.prefix();
    if (!witness.ok()) {
      return failure();
    }
    Model model = Model.of(contract, prefix.calls(), prefix.recorded());
    Judgement judgement = breach.judge().judgement(prefix, model, Leniency.NONE, Budget.full());
    return withExpiry(
        model instanceof LongTermModel longTerm
            ? new RecordNaming(evidence, judgement, longTerm).name()
            : new MessageNaming(evidence, judgement, (ConversationModel) model).name());
  }

  /** A recorded conversation may have far too many orders to list, so its proof has to do. */
  Violation from(List<Call> proof) {
    return breach.prefix().recorded() && !contract.memory().identifiesItems() && witness.ok()
        ? withExpiry(new ProofNaming(evidence, proof).name())
        : fromStates();
  }

  private Violation withExpiry(Violation violation) {
    Contract.Expiry expiry = contract.expiry();
    if (expiry == null || violation.anomaly() == Anomaly.LEAK || witness.end().clock() == 0) {
      return violation;
    }
    String ttl = Show.duration(expiry.ttl());
    if (breach.excusedBy(Leniency.OUTLIVING)) {
      return violation.renamed(
          Anomaly.MISSED_EXPIRY, "data is still there after its " + ttl + " to live");
    }
    // Shrinking drops the clock moves if the loss does not need them, and the name goes with them.
    return violation.anomaly() == Anomaly.LOST_WRITE && !breach.prefix().recorded()
        ? violation.renamed(
            Anomaly.EARLY_EXPIRY, violation.summary() + " before its " + ttl + " to live is over")
        : violation;
  }

  private Violation failure() {
    String name = witness.type().spelling();
    if (witness.outcome() instanceof Outcome.Threw threw) {
      String summary = name + " threw " + Show.visible(threw.message());
      return new Violation(Anomaly.ERROR, summary, witness, "", false);
    }
    if (witness.outcome() instanceof Outcome.Rejected rejected) {
      String what = Rejections.whatWasRefused(contract, witness, breach.prefix().calls());
      String summary = name + " refused " + what + ": " + Show.visible(rejected.message());
      return new Violation(Anomaly.ERROR, summary, witness, "", false);
    }
    return new Violation(Anomaly.HANG, name + " never ended", witness, "", false);
  }
}
