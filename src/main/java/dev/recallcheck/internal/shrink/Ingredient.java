package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something in a scenario that a bug may depend on. It is defined by how to take it out: a scenario
 * has it if that changes the scenario.
 *
 * @param kinds the operations that it concerns, where its sort has any
 */
record Ingredient(Sort sort, List<OperationType> kinds) {
  private static final int SHORT_FRACTION = 12;
  private static final int PAGE = 10;
  private static final Pattern NEUTRAL_NAME = Pattern.compile("(new|shared)\\d+|id\\d{3}");

  /** The rarest first: taking out the first of a bug's ingredients leaves the most to test. */
  enum Sort {
    EMPTY_LIST,
    LIST,
    MAP,
    NULL,
    HUGE_INTEGER,
    LONG_FRACTION,
    BLANK_TEXT,
    PADDED_ID,
    PATTERN_ID,
    FILTER,
    MIN_SCORE,
    ODD_KEY,
    TOKENLESS_TEXT,
    ODD_TEXT,
    TOOLS,
    ROLES,
    BULK,
    ODD_ID,
    UPGRADE,
    OUTAGE,
    /** A fault on a request of one kind of operation. */
    STRIKE,
    REOPEN,
    /** One kind of operation that races with any write. */
    CONTESTED,
    /** Two kinds of operation that race. */
    RACE,
    CLOCK_MOVE,
    METADATA,
    /** An operation beyond the plain write and the plain reads. */
    OPERATION
  }

  Ingredient(Sort sort, OperationType... kinds) {
    this(sort, Stream.of(kinds).sorted().toList());
  }

  Scenario takenOutOf(Scenario scenario) {
    return switch (sort) {
      case EMPTY_LIST -> entries(scenario, (key, value) -> List.of().equals(value));
      case LIST -> entries(scenario, (key, value) -> value instanceof List<?> l && !l.isEmpty());
      case MAP -> entries(scenario, (key, value) -> value instanceof Map);
      case NULL -> entries(scenario, (key, value) -> value == null);
      case HUGE_INTEGER ->
          entries(scenario, (key, v) -> v instanceof Long n && (n > 1L << 53 || n < -(1L << 53)));
      case LONG_FRACTION ->
          entries(
              scenario, (key, v) -> v instanceof Double && v.toString().length() > SHORT_FRACTION);
      case ODD_KEY -> entries(scenario, (key, value) -> !key.equals("a") && !key.equals("b"));
      case METADATA -> Payload.withoutMetadata(scenario);
      case BLANK_TEXT -> Payload.tokened(scenario, String::isBlank);
      case TOKENLESS_TEXT -> Payload.tokened(scenario, text -> true);
      case ODD_TEXT -> Payload.texts(scenario, text -> true);
      case PADDED_ID -> names(scenario, name -> !name.strip().equals(name));
      case PATTERN_ID -> names(scenario, name -> name.matches("(?s).*[*?\\[].*"));
      case ODD_ID ->
          names(scenario, n -> !Names.isStandard(n) && !NEUTRAL_NAME.matcher(n).matches());
      case FILTER ->
          Rewrites.queries(scenario, q -> new Query(q.text(), q.k(), List.of(), q.minScore()));
      case MIN_SCORE ->
          Rewrites.queries(scenario, q -> new Query(q.text(), q.k(), q.filter(), null));
      case TOOLS -> Payload.withoutTools(scenario);
      case ROLES -> Payload.withoutRoles(scenario);
      case BULK -> scenario.map(invoke -> invoke.count() < PAGE ? invoke : invoke.withCount(1));
      case UPGRADE -> disruptions(scenario, Fault.UPGRADE_EMBEDDER, Fault.UPGRADE_LAYER);
      case OUTAGE -> disruptions(scenario, Fault.RESTART, Fault.KILL);
      case REOPEN -> disruptions(scenario, Fault.REOPEN);
      case STRIKE -> scenario.map(invoke -> concerns(invoke) ? invoke.withStrike(null) : invoke);
      case CONTESTED, RACE -> Racing.serial(scenario, race -> pairs(race).anyMatch(this::equals));
      case CLOCK_MOVE -> Dropping.without(scenario, Step.Advance.class::isInstance);
      case OPERATION -> scenario.edit(invoke -> Optional.of(invoke).filter(i -> !concerns(i)));
    };
  }

  /** What each two calls of different clients make. */
  static Stream<Ingredient> pairs(Step.Race race) {
    Set<Ingredient> found = new LinkedHashSet<>();
    for (Step.Invoke a : race.invokes()) {
      for (Step.Invoke b : race.invokes()) {
        OperationType kind = a.operation().type();
        OperationType rival = b.operation().type();
        if (a.client() != b.client()) {
          found.add(new Ingredient(Sort.RACE, kind, rival));
          if (rival.writes()) {
            found.add(new Ingredient(Sort.CONTESTED, kind));
          }
        }
      }
    }
    return found.stream();
  }

  /** A write that goes wrong beside itself is unguarded, and goes wrong beside any other write. */
  Ingredient generalised() {
    boolean withItself = sort == Sort.RACE && kinds.get(0) == kinds.get(1) && kinds.get(0).writes();
    return withItself ? new Ingredient(Sort.CONTESTED, kinds.get(0)) : this;
  }

  private boolean concerns(Step.Invoke invoke) {
    return kinds.contains(invoke.operation().type());
  }

  private static Scenario entries(Scenario scenario, BiPredicate<String, @Nullable Object> odd) {
    return Rewrites.metadata(
        scenario,
        map -> {
          Map<String, @Nullable Object> rest = new LinkedHashMap<>(map);
          rest.entrySet().removeIf(entry -> odd.test(entry.getKey(), entry.getValue()));
          return rest;
        });
  }

  private static Scenario names(Scenario scenario, Predicate<String> odd) {
    Set<String> taken = Inventory.of(scenario.operations()).names();
    Iterator<String> neutral =
        IntStream.iterate(100, n -> n + 1)
            .mapToObj(n -> "id" + n)
            .filter(n -> !taken.contains(n))
            .iterator();
    Map<String, String> renames = new HashMap<>();
    taken.stream().filter(odd).forEach(name -> renames.put(name, neutral.next()));
    return Names.renamed(scenario, renames);
  }

  private static Scenario disruptions(Scenario scenario, Fault... faults) {
    return Dropping.without(
        scenario, step -> step instanceof Step.Disrupt d && List.of(faults).contains(d.fault()));
  }
}
