package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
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

  private Names() {}

  static boolean isStandard(String name) {
    return USERS.contains(name) || NUMBERED.matcher(name).matches();
  }

  /** All ids renamed at once, then each alone. No two ids ever become one. */
  static Stream<Scenario> rename(Scenario scenario) {
    // A session that has its user's name by chance would look like the cause.
    Scenario apart =
        scenario.rewrite(
            new Rewrite() {
              @Override
              public Caller caller(Caller caller) {
                return caller.user().equals(caller.session())
                    ? new Caller(caller.user(), caller.session() + " as session", caller.agent())
                    : caller;
              }
            });
    return Stream.concat(renamings(apart).limit(1), renamings(scenario));
  }

  private static Stream<Scenario> renamings(Scenario scenario) {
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
    return Stream.concat(
            Stream.of(renames),
            renames.entrySet().stream().map(e -> Map.of(e.getKey(), e.getValue())))
        .map(chosen -> renamed(scenario, chosen));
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
    Scenario byStart = Racing.inStartOrder(renamed(scenario, renames));
    List<Integer> clients = byStart.invokes().stream().map(Step.Invoke::client).distinct().toList();
    return byStart.faults().contains(Fault.UPGRADE_LAYER)
        ? byStart
        : byStart.map(invoke -> invoke.withClient(clients.indexOf(invoke.client())));
  }

  /** The same scenario with all long-term calls from one session and one agent. */
  static Scenario oneSpan(Scenario scenario) {
    Rewrite first =
        new Rewrite() {
          @Override
          public Caller caller(Caller caller) {
            return new Caller(
                caller.user(),
                caller.session() == null ? null : "s1",
                caller.agent() == null ? null : "a1");
          }
        };
    boolean longTerm =
        scenario.operations().stream().anyMatch(op -> op.kind().memory() == Memory.LONG_TERM);
    return longTerm ? scenario.rewrite(first) : scenario;
  }

  static Scenario renamed(Scenario scenario, Map<String, String> renames) {
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public String name(String name) {
            return renames.getOrDefault(name, name);
          }
        });
  }

  /** The same scenario with its tokens numbered from 1. */
  static Scenario renumber(Scenario scenario) {
    Map<String, String> tokens = new HashMap<>();
    return scenario.rewrite(
        new Rewrite() {
          @Override
          public String text(String text) {
            return Token.renumber(
                text, old -> tokens.computeIfAbsent(old, key -> Token.number(tokens.size() + 1)));
          }
        });
  }
}
