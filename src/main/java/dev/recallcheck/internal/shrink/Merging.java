package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.memories.conversation.ConversationOperation.APPEND;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Simplifications that make two writes into one. */
final class Merging {
  private Merging() {}

  /** Each write with the next one of its caller. */
  static Stream<Scenario> writes(Scenario scenario) {
    List<Step> steps = scenario.steps();
    List<Scenario> merged = new ArrayList<>();
    for (int first = 0; first < steps.size(); first++) {
      if (!(steps.get(first) instanceof Invoke a) || !fills(a)) {
        continue;
      }
      for (int second = first + 1; second < steps.size(); second++) {
        if (steps.get(second) instanceof Invoke b
            && fills(b)
            && b.operation().caller().user().equals(a.operation().caller().user())) {
          for (Invoke one : merge(a, b)) {
            merged.add(scenario.with(second, List.of()).with(first, List.of(one)));
          }
          break;
        }
      }
    }
    return merged.stream();
  }

  private static boolean fills(Invoke invoke) {
    return !invoke.operation().type().has(Trait.EDITS) && !invoke.operation().texts().isEmpty();
  }

  /** The first write with the second's items after it, or with as many more of its own. */
  private static List<Invoke> merge(Invoke a, Invoke b) {
    Operation first = a.operation();
    int added = b.operation().texts().size() + b.count() - 1;
    List<Invoke> merged = new ArrayList<>();
    if (Items.canGrow(first)) {
      merged.add(a.withCount(a.count() + added));
    }
    if (!first.messages().isEmpty() && a.count() == 1) {
      List<Message> both =
          Stream.concat(first.messages().stream(), b.operation().messages().stream()).toList();
      merged.add(
          a.withOperation(APPEND.by(first.caller()).withMessages(both)).withCount(b.count()));
    }
    return merged;
  }
}
