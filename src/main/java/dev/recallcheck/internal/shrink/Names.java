package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The standard ids that a shrunk case uses wherever its own do not matter. */
final class Names {
  private static final List<String> USERS = List.of("alice", "bob", "carol", "dave");
  private static final Pattern NUMBERED = Pattern.compile("[sar][1-9]");

  /** What a layer may take for a pattern, and what it may trim. Each makes a bug of its own. */
  static final List<Pattern> SPECIAL =
      List.of(Pattern.compile("[*?\\[\\]\\\\]"), Pattern.compile("(?U)^\\s|\\s$"));

  private Names() {}

  static boolean isStandard(String name) {
    return USERS.contains(name) || NUMBERED.matcher(name).matches();
  }

  /** All ids renamed at once, then each alone. No two ids ever become one. */
  static Stream<Scenario> rename(Scenario scenario) {
    Map<String, String> renames = proposals(scenario);
    return Stream.concat(
        Stream.of(standard(scenario), renamed(scenario, renames)),
        renames.entrySet().stream().map(one -> renamed(scenario, Map.ofEntries(one))));
  }

  /** The same scenario with a standard id in the place of every other. */
  static Scenario standard(Scenario scenario) {
    // A session that has its user's name by chance would look like the cause.
    Scenario apart =
        Rewrites.callers(
            scenario,
            caller ->
                caller.user().equals(caller.session())
                    ? new Caller(caller.user(), caller.session() + " as session", caller.agent())
                    : caller);
    return renamed(apart, proposals(apart));
  }

  private static Map<String, String> proposals(Scenario scenario) {
    Set<String> taken = new HashSet<>(Inventory.of(scenario.operations()).names());
    Map<String, String> renames = new LinkedHashMap<>();
    for (Operation operation : scenario.operations()) {
      Caller caller = operation.caller();
      Stream.concat(Stream.of(caller.user()), operation.readers().stream())
          .forEach(user -> propose(user, USERS, taken, renames));
      propose(caller.session(), numbered("s"), taken, renames);
      propose(caller.agent(), numbered("a"), taken, renames);
      operation.ids().forEach(id -> propose(id, numbered("r"), taken, renames));
    }
    return renames;
  }

  private static List<String> numbered(String stem) {
    return IntStream.rangeClosed(1, 9).mapToObj(n -> stem + n).toList();
  }

  private static void propose(
      @Nullable String name,
      List<String> standard,
      Set<String> taken,
      Map<String, String> renames) {
    if (name == null || isStandard(name) || renames.containsKey(name)) {
      return;
    }
    standard.stream().filter(taken::add).findFirst().ifPresent(free -> renames.put(name, free));
  }

  /** The same scenario with its standard ids, and its clients, in the order of their first use. */
  static Scenario reorder(Scenario scenario) {
    Map<String, String> renames = new HashMap<>();
    for (List<String> standard : List.of(USERS, numbered("s"), numbered("a"), numbered("r"))) {
      Iterator<String> next = standard.iterator();
      Inventory.of(scenario.operations()).names().stream()
          .filter(standard::contains)
          .forEach(name -> renames.put(name, next.next()));
    }
    return ClientChoices.inOrderOfUse(Racing.inStartOrder(renamed(scenario, renames)));
  }

  /** The same scenario with all long-term calls from one session and one agent. */
  static Scenario oneSpan(Scenario scenario) {
    if (scenario.operations().stream().noneMatch(op -> op.type().memory().identifiesItems())) {
      return scenario;
    }
    return Rewrites.callers(
        scenario,
        caller ->
            new Caller(
                caller.user(),
                caller.session() == null ? null : "s1",
                caller.agent() == null ? null : "a1"));
  }

  static Scenario renamed(Scenario scenario, Map<String, String> renames) {
    return Rewrites.names(scenario, name -> renames.getOrDefault(name, name));
  }

  /** The same scenario with its tokens numbered from 1. */
  static Scenario renumber(Scenario scenario) {
    Map<String, String> tokens = new HashMap<>();
    return Rewrites.texts(
        scenario,
        text ->
            Token.renumber(
                text, old -> tokens.computeIfAbsent(old, key -> Token.number(tokens.size() + 1))));
  }
}
