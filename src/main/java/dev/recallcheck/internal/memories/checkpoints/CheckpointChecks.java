package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.internal.check.FirstIllegalCall;
import dev.recallcheck.internal.check.MemoryChecks;
import dev.recallcheck.internal.check.ModelEffects;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.scenario.History;
import java.util.List;

/** Checkpoints have only the general search. */
final class CheckpointChecks implements MemoryChecks {
  @Override
  public ModelEffects effects(Contract contract, History history) {
    return new CheckpointEffects(contract, history.calls());
  }

  @Override
  public String show(PlaceContent content) {
    return Slot.of(content).show();
  }

  @Override
  public Verdict.Violation compare(
      WrongAnswer wrong, FirstIllegalCall illegalCall, List<Call> proof) {
    return new CheckpointAnomalies(wrong, new CheckpointModel(wrong.contract()))
        .compare(illegalCall.search());
  }

  @Override
  public boolean knows(Contract contract, List<Call> calls) {
    return false;
  }
}
