package dev.recallcheck.internal.run;

import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Rewrite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the store chooses the ids, a scenario's id stands for the last one that its put was given.
 */
final class IdAliases {
  private final boolean active;
  private final Map<List<String>, String> byUser = new HashMap<>();
  private final Map<String, String> byAnyone = new HashMap<>();

  IdAliases(Contract contract) {
    this.active = contract.storeChoosesIds();
  }

  /** An alias that only another user has bound resolves to their record, which tests isolation. */
  synchronized Operation resolve(Operation operation) {
    if (!active || !operation.records().isEmpty()) {
      return operation;
    }
    String user = operation.caller().user();
    return operation.rewrite(
        Rewrite.IDS.by(
            alias ->
                byUser.getOrDefault(List.of(user, alias), byAnyone.getOrDefault(alias, alias))));
  }

  synchronized void bind(Operation operation, Answer answer) {
    if (active && answer instanceof Answer.Ids given) {
      List<String> aliases = operation.ids();
      for (int i = 0; i < Math.min(aliases.size(), given.ids().size()); i++) {
        byUser.put(List.of(operation.caller().user(), aliases.get(i)), given.ids().get(i));
        byAnyone.put(aliases.get(i), given.ids().get(i));
      }
    }
  }
}
