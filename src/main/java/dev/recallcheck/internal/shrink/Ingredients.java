package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a failure is made of: its kinds of write, its faults, a race, a clock move, and its odd
 * values. A minimal case needs all of its own, so a failure that lacks one of them has another
 * cause.
 */
public final class Ingredients {
  /** Values that bugs of their own depend on. */
  private enum Oddity {
    EMPTY_LIST,
    LIST,
    MAP,
    NULL,
    HUGE_INTEGER,
    LONG_FRACTION
  }

  private static final int SHORT_FRACTION = 12;

  private final Set<Object> all = new HashSet<>();

  public Ingredients(Scenario scenario) {
    all.addAll(scenario.faults());
    scenario.operations().stream().map(Operation::kind).filter(Kind::writes).forEach(all::add);
    scenario.steps().stream()
        .filter(step -> step instanceof Step.Race || step instanceof Step.Advance)
        .forEach(step -> all.add(step.getClass()));
    for (Map<String, @Nullable Object> map : Inventory.of(scenario.operations()).maps()) {
      map.values().forEach(value -> oddity(value).ifPresent(all::add));
    }
  }

  public boolean areAllIn(Ingredients other) {
    return other.all.containsAll(all);
  }

  /** The scenario without the odd values among these, so that it can show what they were hiding. */
  public Scenario takenOutOf(Scenario scenario) {
    return Payload.metadata(
        scenario,
        map -> {
          Map<String, @Nullable Object> rest = new LinkedHashMap<>(map);
          rest.values().removeIf(value -> oddity(value).filter(all::contains).isPresent());
          return rest;
        });
  }

  private static Optional<Oddity> oddity(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return Optional.of(list.isEmpty() ? Oddity.EMPTY_LIST : Oddity.LIST);
    }
    if (value instanceof Long whole && (whole > 1L << 53 || whole < -(1L << 53))) {
      return Optional.of(Oddity.HUGE_INTEGER);
    }
    if (value instanceof Double && value.toString().length() > SHORT_FRACTION) {
      return Optional.of(Oddity.LONG_FRACTION);
    }
    return value == null
        ? Optional.of(Oddity.NULL)
        : Optional.of(Oddity.MAP).filter(map -> value instanceof Map);
  }
}
