package dev.recallcheck.internal.memories.longterm;

import dev.recallcheck.internal.check.FirstIllegalCall;
import dev.recallcheck.internal.check.MemoryChecks;
import dev.recallcheck.internal.check.ModelEffects;
import dev.recallcheck.internal.check.PlaceView;
import dev.recallcheck.internal.check.Verdict;
import dev.recallcheck.internal.check.WrongAnswer;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.memories.longterm.RecordKeys.MetadataUpdate;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Values;
import dev.recallcheck.internal.scenario.History;
import java.util.List;
import java.util.Map;

/** The ways to the verdict of the {@link RecordModel}. The faster one takes each record apart. */
final class RecordChecks implements MemoryChecks {

  @Override
  public ModelEffects effects(Contract contract, History history) {
    if (contract.extracts()) {
      return new FactEffects(contract, history);
    }
    // A user's operation joins the records in its scope, and leaves the other calls as they are.
    List<Call> builtIn =
        history.calls().stream().filter(call -> !call.type().has(OperationType.Trait.OWN)).toList();
    return new RecordEffects(contract, history, knows(contract, builtIn));
  }

  @Override
  public PlaceView view(Contract contract) {
    return new RecordView(new Values(contract.fields()));
  }

  @Override
  public String show(PlaceContent content) {
    if (content instanceof FactEffects.Marked marked) {
      return marked.meaning();
    }
    return content instanceof StoredRecord stored
        ? Show.fields(stored.text(), stored.metadata())
        : "nothing";
  }

  @Override
  public Verdict.Violation compare(
      WrongAnswer wrong, FirstIllegalCall illegalCall, List<Call> proof) {
    return wrong.contract().extracts()
        ? FactAnomalies.compare(wrong, illegalCall)
        : RecordAnomalies.compare(wrong, illegalCall);
  }

  @Override
  public boolean knows(Contract contract, List<Call> calls) {
    return RecordKeys.ALL.containsAll(contract.ownKeys().keySet())
        && calls.stream().map(Call::type).allMatch(RecordEffects.KNOWN::contains);
  }

  /**
   * Under {@code metadataUpdate: either} a layer may merge or replace, but it must keep to one. If
   * it could choose anew each time, a layer that merges could lose the old keys unnoticed.
   */
  @Override
  public List<Contract> choices(Contract contract, History history) {
    if (contract.get(RecordKeys.METADATA_UPDATE) != MetadataUpdate.EITHER
        || contract.extracts()
        || contract.upgrades().contains(Contract.Upgrade.LAYER)
        || contract.upgrades().contains(Contract.Upgrade.ROLLING)) {
      return List.of(contract);
    }
    List<Boolean> empty =
        history.calls().stream()
            .flatMap(call -> call.operation().find(Argument.METADATA).stream())
            .map(Map::isEmpty)
            .toList();
    // A layer that replaces may well take an empty map for none, which looks like merging.
    return empty.size() < 2 || empty.contains(true)
        ? List.of(contract)
        : List.of(
            contract.with(RecordKeys.METADATA_UPDATE, MetadataUpdate.MERGE),
            contract.with(RecordKeys.METADATA_UPDATE, MetadataUpdate.REPLACE));
  }
}
