package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes texts, roles, metadata, arguments and the lengths of clock moves plain. */
final class SimplifyValues {
  private static final List<Duration> ROUND_SPANS =
      List.of(
          Duration.ofMinutes(1),
          Duration.ofHours(1),
          Duration.ofDays(1),
          Duration.ofDays(8),
          Duration.ofDays(31));

  private SimplifyValues() {}

  /** Each text, metadata map, argument and clock move alone. */
  static Stream<Scenario> candidates(Scenario scenario, Contract contract, Profile profile) {
    Inventory inventory = Inventory.of(scenario.operations());
    return Stream.of(
            Stream.of(Factor.TOKENLESS_TEXT.apply(scenario)),
            inventory.texts().stream().map(SimplifyValues::cutToToken).map(scenario::rewrite),
            inventory.maps().stream().flatMap(map -> plainer(map, profile)).map(scenario::rewrite),
            scenario.invokes().stream().flatMap(SimplifyValues::arguments).map(scenario::replacing),
            Stream.of(Factor.RARE_ROLES.apply(scenario)),
            roundClockMoves(scenario, contract))
        .flatMap(Function.identity());
  }

  private static Rewrite cutToToken(String chosen) {
    return Rewrite.WRITTEN_TEXTS.by(text -> text.equals(chosen) ? Token.of(text) : text);
  }

  /** The map emptied, without each entry, and with each value and each key plain. */
  private static Stream<Rewrite> plainer(Map<String, @Nullable Object> chosen, Profile profile) {
    List<Consumer<Map<String, @Nullable Object>>> edits = new ArrayList<>(List.of(Map::clear));
    chosen.keySet().forEach(key -> edits.add(map -> map.remove(key)));
    for (String key : chosen.keySet()) {
      if (profile.has(Feature.STRING_METADATA)) {
        edits.add(map -> map.put(key, "a"));
      } else if (profile.has(Feature.INTEGER_METADATA)) {
        edits.add(map -> map.put(key, 1L));
      }
      edits.add(map -> map.put(key, plainest(map.get(key))));
      if (!chosen.containsKey("a")) {
        edits.add(map -> map.put("a", map.remove(key)));
      }
    }
    return edits.stream()
        .map(Rewrite::editing)
        .map(edit -> Rewrite.METADATA.by(map -> map.equals(chosen) ? edit.metadata(map) : map));
  }

  /** The plainest value of the same type, which the layer is sure to have declared. */
  private static @Nullable Object plainest(@Nullable Object value) {
    if (value instanceof List<?> list && list.size() > 1) {
      return new ArrayList<>(list.subList(0, 1));
    }
    if (value instanceof Map) {
      return Map.of("a", 1L);
    }
    if (value instanceof Double) {
      return 0.5;
    }
    if (value instanceof Long) {
      return 1L;
    }
    return value instanceof String ? "a" : value;
  }

  private static Stream<Step.Invoke> arguments(Step.Invoke invoke) {
    return invoke.operation().type().simpler(invoke.operation()).map(invoke::withOperation);
  }

  /** Each move as one just past the time to live, or without one as a round span. */
  private static Stream<Scenario> roundClockMoves(Scenario scenario, Contract contract) {
    Contract.Expiry expiry = contract.expiry();
    List<Duration> spans = expiry == null ? ROUND_SPANS : List.of(justPast(expiry));
    return ReplaceSteps.each(
        scenario,
        Step.Advance.class,
        move -> spans.stream().map(span -> List.of(new Step.Advance(span))));
  }

  static Duration justPast(Contract.Expiry expiry) {
    return Collections.max(
        List.of(expiry.ttl().multipliedBy(105).dividedBy(100), Lifetime.surelyGone(expiry)));
  }
}
