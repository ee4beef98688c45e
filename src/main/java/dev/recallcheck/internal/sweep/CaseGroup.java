package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Cases that differ only in a metadata entry, and that are tried at once, with all their entries in
 * one map. If the layer refuses that, or fails on it, they are tried one by one.
 */
record CaseGroup(Consumer<CaseDraft> together, @Override List<SmallCase> parts)
    implements SmallCase {
  private static final int SIZE = 6;

  static <T extends @Nullable Object> List<SmallCase> of(
      List<T> entries, BiConsumer<List<T>, CaseDraft> steps) {
    List<SmallCase> groups = new ArrayList<>();
    for (int from = 0; from < entries.size(); from += SIZE) {
      List<T> few = entries.subList(from, Math.min(entries.size(), from + SIZE));
      List<SmallCase> parts =
          few.stream()
              .map(
                  one -> SmallCase.of(draft -> steps.accept(Collections.singletonList(one), draft)))
              .toList();
      groups.add(
          few.size() == 1 ? parts.get(0) : new CaseGroup(draft -> steps.accept(few, draft), parts));
    }
    return groups;
  }

  @Override
  public int count() {
    return parts.size();
  }

  @Override
  public FollowUps write(CaseDraft draft) {
    together.accept(draft);
    List<Integer> steps = draft.scenario().invokes().stream().map(Step.Invoke::id).toList();
    Predicate<Call> refused =
        call -> call.outcome() instanceof Outcome.Rejected && steps.contains(call.step());
    return run -> run.history().calls().stream().anyMatch(refused) ? parts : List.of();
  }
}
