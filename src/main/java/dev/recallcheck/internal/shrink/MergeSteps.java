package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes two clock moves, or two writes, into one. */
final class MergeSteps {
  /** Up to so many writes are soon dropped or merged one by one. */
  private static final int FEW_WRITES = 4;

  private MergeSteps() {}

  /** Many writes of a user as one of as many items, for a failure that only needs their number. */
  static Stream<Scenario> manyWrites(Scenario scenario) {
    Map<String, List<Invoke>> byUser = new LinkedHashMap<>();
    for (Step step : scenario.steps()) {
      if (step instanceof Invoke write && storesItems(write.operation())) {
        byUser
            .computeIfAbsent(write.operation().caller().user(), user -> new ArrayList<>())
            .add(write);
      }
    }
    return byUser.values().stream()
        .filter(
            writes ->
                writes.size() > FEW_WRITES && LowerCounts.canRepeat(writes.get(0).operation()))
        .map(
            writes -> {
              Invoke first = writes.get(0);
              List<Invoke> later = writes.subList(1, writes.size());
              int added = later.stream().mapToInt(MergeSteps::items).sum();
              return DropSteps.without(scenario, later::contains)
                  .replacing(first.withCount(first.count() + added));
            });
  }

  private static int items(Invoke write) {
    return write.operation().texts().size() + write.count() - 1;
  }

  static Stream<Scenario> candidates(Scenario scenario) {
    return Stream.concat(clockMoves(scenario), writes(scenario));
  }

  /** Each move with the next, in the place of the later one and then of the earlier. */
  private static Stream<Scenario> clockMoves(Scenario scenario) {
    List<Step> steps = scenario.steps();
    List<Scenario> merged = new ArrayList<>();
    int previous = -1;
    for (int at = 0; at < steps.size(); at++) {
      if (steps.get(at) instanceof Step.Advance later) {
        if (previous >= 0 && steps.get(previous) instanceof Step.Advance earlier) {
          List<Step> sum = List.of(new Step.Advance(earlier.by().plus(later.by())));
          merged.add(scenario.with(at, sum).with(previous, List.of()));
          merged.add(scenario.with(at, List.of()).with(previous, sum));
        }
        previous = at;
      }
    }
    return merged.stream();
  }

  /** Each write outside a race with the next one of its user. */
  static Stream<Scenario> writes(Scenario scenario) {
    Map<String, Invoke> previous = new HashMap<>();
    List<Scenario> merged = new ArrayList<>();
    for (Step step : scenario.steps()) {
      if (step instanceof Invoke later && storesItems(later.operation())) {
        Invoke earlier = previous.put(later.operation().caller().user(), later);
        if (earlier != null) {
          Scenario rest = DropSteps.without(scenario, later::equals);
          merge(earlier, later).forEach(one -> merged.add(rest.replacing(one)));
        }
      }
    }
    return merged.stream();
  }

  private static boolean storesItems(Operation operation) {
    return !operation.type().has(Trait.EDITS) && !operation.texts().isEmpty();
  }

  /** The earlier write with as many more items of its own, or with the later one's messages. */
  private static List<Invoke> merge(Invoke earlier, Invoke later) {
    Operation write = earlier.operation();

    List<Invoke> merged = new ArrayList<>();
    if (LowerCounts.canRepeat(write)) {
      merged.add(earlier.withCount(earlier.count() + items(later)));
    }
    if (!write.messages().isEmpty() && earlier.count() == 1) {
      List<Message> both = new ArrayList<>(write.messages());
      both.addAll(later.operation().messages());
      Operation plain = write.type().memory().write(write.caller(), "", "", Map.of());
      merged.add(earlier.withOperation(plain.withMessages(both)).withCount(later.count()));
    }
    return merged;
  }
}
