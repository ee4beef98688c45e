package dev.recallcheck.internal.check;

import dev.recallcheck.internal.memories.longterm.RecordKeys;
import dev.recallcheck.internal.memories.longterm.RecordKeys.MetadataUpdate;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.History;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Under {@code metadataUpdate: either} a layer may merge or replace, but it must keep to one. If it
 * could choose anew each time, a layer that merges could lose the old keys unnoticed.
 */
final class UpdateRules {
  private UpdateRules() {}

  /** The contracts of which the history must keep one. */
  static List<Contract> of(Contract contract, History history) {
    if (!contract.memory().identifiesItems()
        || contract.get(RecordKeys.METADATA_UPDATE) != MetadataUpdate.EITHER
        || contract.upgrades().contains(Contract.Upgrade.LAYER)
        || contract.upgrades().contains(Contract.Upgrade.ROLLING)) {
      return List.of(contract);
    }
    List<Boolean> empty =
        history.calls().stream()
            .flatMap(
                call -> Stream.ofNullable(call.operation().find(Argument.METADATA).orElse(null)))
            .map(Map::isEmpty)
            .toList();
    // A layer that replaces may well take an empty map for none, which looks like merging.
    return empty.size() < 2 || empty.contains(true)
        ? List.of(contract)
        : List.of(with(contract, MetadataUpdate.MERGE), with(contract, MetadataUpdate.REPLACE));
  }

  private static Contract with(Contract contract, MetadataUpdate rule) {
    return contract.with(RecordKeys.METADATA_UPDATE, rule);
  }
}
