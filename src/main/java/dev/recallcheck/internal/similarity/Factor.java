package dev.recallcheck.internal.similarity;

import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.DropSteps;
import dev.recallcheck.internal.shrink.Rename;
import dev.recallcheck.internal.shrink.SimplifyValues;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Something in a scenario that a bug may depend on, defined by how to take it out. Those that a
 * minimal case still has tell one bug from another.
 *
 * <p>The rarest come first: taking out the first of a bug's factors leaves the most to test.
 */
enum Factor implements UnaryOperator<Scenario> {
  EMPTY_LIST,
  LIST,
  MAP,
  NULL,
  HUGE_INTEGER,
  LONG_FRACTION,
  BLANK_TEXT(scenario -> SimplifyValues.withTokens(scenario, String::isBlank)),
  PADDED_ID(scenario -> toNeutral(scenario, id -> !id.strip().equals(id))),
  PATTERN_ID(scenario -> toNeutral(scenario, id -> id.matches("(?s).*[*?\\[].*"))),
  FILTER(Rewrite.QUERIES.by(q -> new Query(q.text(), q.k(), List.of(), q.minScore()))),
  MIN_SCORE(Rewrite.QUERIES.by(q -> new Query(q.text(), q.k(), q.filter(), null))),
  ODD_KEY(Rewrite.editing(map -> map.keySet().removeIf(SimplifyValues::isOddKey))),
  TOKENLESS_TEXT(scenario -> SimplifyValues.withTokens(scenario, text -> true)),
  ODD_TEXT(SimplifyValues.BARE_TOKENS),
  TOOLS(SimplifyValues.NO_TOOLS),
  ROLES(SimplifyValues.NO_ROLES),
  BULK(scenario -> scenario.map(write -> write.count() < Factor.PAGE ? write : write.withCount(1))),
  ODD_ID(scenario -> toNeutral(scenario, Factor::isOdd)),
  SECOND_FAULT(scenario -> scenario.map(Factor::withFirstFault)),
  UPGRADE(scenario -> without(scenario, Fault.UPGRADE_EMBEDDER, Fault.UPGRADE_LAYER)),
  OUTAGE(scenario -> without(scenario, Fault.RESTART, Fault.KILL)),
  REOPEN(scenario -> without(scenario, Fault.REOPEN)),
  CLOCK_MOVE(scenario -> DropSteps.without(scenario, Step.Advance.class::isInstance)),
  METADATA(SimplifyValues.NO_METADATA);

  private static final int SHORT_FRACTION = 12;
  private static final int PAGE = 10;

  @SuppressWarnings("ImmutableEnumChecker") // The functions keep no state.
  private final UnaryOperator<Scenario> removal;

  Factor(UnaryOperator<Scenario> removal) {
    this.removal = removal;
  }

  Factor(Rewrite change) {
    this(scenario -> scenario.rewrite(change));
  }

  /** A sort of metadata value, which {@link #of} tells. */
  Factor() {
    Rewrite change = Rewrite.editing(map -> map.values().removeIf(value -> of(value) == this));
    this.removal = scenario -> scenario.rewrite(change);
  }

  /** The scenario without it. */
  @Override
  public Scenario apply(Scenario scenario) {
    return removal.apply(scenario);
  }

  /** The factor that a metadata value is; null for an ordinary string, number or boolean. */
  static @Nullable Factor of(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.isEmpty() ? EMPTY_LIST : LIST;
    }
    if (value instanceof Map) {
      return MAP;
    }
    if (value instanceof Long whole && (whole > 1L << 53 || whole < -(1L << 53))) {
      return HUGE_INTEGER;
    }
    if (value instanceof Double && value.toString().length() > SHORT_FRACTION) {
      return LONG_FRACTION;
    }
    return value == null ? NULL : null;
  }

  private static Step.Invoke withFirstFault(Step.Invoke call) {
    Step.Strike first = call.strike();
    return first == null ? call : call.withStrike(first.alone());
  }

  /** Neither standard, nor one that is made up only to be new. */
  private static boolean isOdd(String id) {
    return !Rename.isStandard(id) && !id.matches("(alice|bob|id|[sait])(\\d{3})?|r\\d{4,}");
  }

  /** Gives each chosen id a plain one of its own, however many there are. */
  private static Scenario toNeutral(Scenario scenario, Predicate<String> chosen) {
    Set<String> taken = Inventory.of(scenario.operations()).names();
    Iterator<String> neutral =
        IntStream.iterate(100, n -> n + 1)
            .mapToObj(n -> "id" + n)
            .filter(id -> !taken.contains(id))
            .iterator();
    Map<String, String> renames = new HashMap<>();
    taken.stream().filter(chosen).forEach(id -> renames.put(id, neutral.next()));
    return scenario.rewrite(Rewrite.NAMES.by(id -> renames.getOrDefault(id, id)));
  }

  private static Scenario without(Scenario scenario, Fault... faults) {
    return DropSteps.without(
        scenario, step -> step instanceof Step.Disrupt d && List.of(faults).contains(d.fault()));
  }
}
