package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Ingredient.Sort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * What a failure is made of. A minimal case needs all of its own, so a failure that lacks one of
 * them has another cause.
 */
public final class Ingredients {
  private static final Set<Sort> OF_OPERATIONS =
      Set.of(Sort.STRIKE, Sort.CONTESTED, Sort.RACE, Sort.OPERATION);

  /** Every scenario has these, in its closing reads if nowhere else. */
  private static final Set<OperationType> PLAIN =
      Set.of(
          ConversationOperation.APPEND,
          ConversationOperation.HISTORY,
          RecordOperation.PUT,
          RecordOperation.GET,
          RecordOperation.LIST,
          RecordOperation.SEARCH);

  private final List<Ingredient> all;

  /** What its bug needs, if the scenario is minimal. */
  private final List<Ingredient> needed;

  public Ingredients(Scenario scenario) {
    List<Ingredient> candidates = new ArrayList<>();
    for (Sort sort : Sort.values()) {
      if (!OF_OPERATIONS.contains(sort)) {
        candidates.add(new Ingredient(sort));
      }
    }
    for (Operation operation : scenario.operations()) {
      candidates.add(new Ingredient(Sort.STRIKE, operation.type()));
      if (!PLAIN.contains(operation.type())) {
        candidates.add(new Ingredient(Sort.OPERATION, operation.type()));
      }
    }
    scenario.races().stream().flatMap(Ingredient::pairs).forEach(candidates::add);
    this.all =
        candidates.stream()
            .distinct()
            .filter(each -> !each.takenOutOf(scenario).equals(scenario))
            .sorted(Comparator.comparing(Ingredient::sort))
            .toList();
    this.needed =
        all.stream()
            .filter(each -> each.sort() != Sort.CONTESTED)
            .map(Ingredient::generalised)
            .toList();
  }

  public boolean areAllIn(Ingredients other) {
    return other.all.containsAll(needed);
  }

  /** Whether a call is cut into, by a race or by a fault. One such bug shows as many anomalies. */
  boolean interrupt() {
    return race() || all.stream().anyMatch(each -> each.sort() == Sort.STRIKE);
  }

  boolean race() {
    return all.stream().anyMatch(each -> each.sort() == Sort.RACE);
  }

  /** The scenario without the rarest of these, so that it can show what their bug was hiding. */
  public Scenario takenOutOf(Scenario scenario) {
    return needed.isEmpty() ? scenario : needed.get(0).takenOutOf(scenario);
  }
}
