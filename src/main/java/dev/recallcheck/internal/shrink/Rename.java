package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives ids, tokens and clients standard names, wherever their own do not matter. */
public final class Rename {
  private static final List<String> USERS = List.of("alice", "bob", "carol", "dave");
  private static final List<String> SESSIONS = numbered("s");
  private static final List<String> AGENTS = numbered("a");
  private static final List<String> ITEMS = numbered("r");
  private static final List<List<String>> STANDARD = List.of(USERS, SESSIONS, AGENTS, ITEMS);

  private Rename() {}

  private static List<String> numbered(String stem) {
    return IntStream.rangeClosed(1, 9).mapToObj(n -> stem + n).toList();
  }

  public static boolean isStandard(String id) {
    return STANDARD.stream().anyMatch(ids -> ids.contains(id));
  }

  /**
   * Fewer clients; then all ids at once, each alone, and without numbers. No two ids ever become
   * one.
   */
  static Stream<Scenario> candidates(Scenario scenario) {
    Map<String, String> renames = standardIds(scenario);
    return Stream.of(
            fewerClients(scenario),
            Stream.of(toStandard(scenario), renamed(scenario, renames)),
            renames.entrySet().stream().map(one -> renamed(scenario, Map.ofEntries(one))),
            Stream.of(withoutNumbers(scenario)))
        .flatMap(Function.identity());
  }

  /** Ids that have to be odd may still hold the number that kept their case apart. */
  private static Scenario withoutNumbers(Scenario scenario) {
    UnaryOperator<String> cut = id -> id.replaceAll("(?<!\\d)\\d{3}", "");
    Set<String> ids = Inventory.of(scenario.operations()).names();
    long left = ids.stream().map(cut).filter(id -> !id.isBlank()).distinct().count();
    return left == ids.size() ? scenario.rewrite(Rewrite.NAMES.by(cut)) : scenario;
  }

  /** Numbers without gaps; the first client for each call alone; only the clients that race. */
  private static Stream<Scenario> fewerClients(Scenario scenario) {
    List<Scenario> fewer = new ArrayList<>(List.of(clientsInOrder(scenario)));
    for (Step step : scenario.steps()) {
      if (step instanceof Invoke invoke) {
        fewer.add(scenario.replacing(invoke.withClient(0)));
      }
    }
    for (Step.Race race : scenario.races()) {
      fewer.add(clientsInOrder(toOneClient(scenario, race.invokes().get(0).client())));
    }
    return fewer.stream();
  }

  /** The same scenario with every call outside a race made by this client. */
  static Scenario toOneClient(Scenario scenario, int client) {
    return ReplaceSteps.all(scenario, Invoke.class, invoke -> List.of(invoke.withClient(client)));
  }

  /** An upgrade may name a client, who then has to keep that number. */
  private static Scenario clientsInOrder(Scenario scenario) {
    if (scenario.steps().stream()
        .anyMatch(s -> s instanceof Step.Disrupt d && d.client() != null)) {
      return scenario;
    }
    List<Integer> clients = scenario.invokes().stream().map(Invoke::client).distinct().toList();
    return scenario.map(invoke -> invoke.withClient(clients.indexOf(invoke.client())));
  }

  /** The same scenario with a standard id in the place of every other. */
  static Scenario toStandard(Scenario scenario) {
    // A session that has its user's name by chance would look like the cause.
    Scenario apart =
        scenario.rewrite(
            Rewrite.CALLERS.by(
                caller ->
                    caller.user().equals(caller.session())
                        ? new Caller(
                            caller.user(), caller.session() + " as session", caller.agent())
                        : caller));
    return renamed(apart, standardIds(apart));
  }

  /** For each id that is not standard, the first free one for its use, while there is any. */
  private static Map<String, String> standardIds(Scenario scenario) {
    Set<String> taken = new HashSet<>(Inventory.of(scenario.operations()).names());
    Map<String, String> renames = new LinkedHashMap<>();
    BiConsumer<@Nullable String, List<String>> propose =
        (id, standard) -> {
          if (id != null && !isStandard(id)) {
            renames.computeIfAbsent(
                id, old -> standard.stream().filter(taken::add).findFirst().orElse(null));
          }
        };
    for (Operation operation : scenario.operations()) {
      propose.accept(operation.caller().user(), USERS);
      operation.readers().forEach(reader -> propose.accept(reader, USERS));
      propose.accept(operation.caller().session(), SESSIONS);
      propose.accept(operation.caller().agent(), AGENTS);
      operation.ids().forEach(id -> propose.accept(id, ITEMS));
    }
    return renames;
  }

  /** The same scenario with its standard ids, and its clients, in the order of their first use. */
  public static Scenario inOrder(Scenario scenario) {
    Map<String, String> renames = new HashMap<>();
    for (List<String> standard : STANDARD) {
      Iterator<String> next = standard.iterator();
      Inventory.of(scenario.operations()).names().stream()
          .filter(standard::contains)
          .forEach(id -> renames.put(id, next.next()));
    }
    return clientsInOrder(SerialiseRaces.inStartOrder(renamed(scenario, renames)));
  }

  /** One session and one agent for all calls, unless a session is what holds the items together. */
  public static Scenario toOneSession(Scenario scenario) {
    boolean identified =
        scenario.operations().stream().anyMatch(op -> op.type().memory().identifiesItems());
    return identified ? scenario.rewrite(Rewrite.CALLERS.by(Rename::inFirstSession)) : scenario;
  }

  private static Caller inFirstSession(Caller caller) {
    String session = caller.session() == null ? null : "s1";
    return new Caller(caller.user(), session, caller.agent() == null ? null : "a1");
  }

  /** The same scenario with its tokens numbered from 1. */
  public static Scenario tokens(Scenario scenario) {
    Map<String, String> tokens = new HashMap<>();
    UnaryOperator<String> next =
        old -> tokens.computeIfAbsent(old, key -> Token.number(tokens.size() + 1));
    return scenario.rewrite(Rewrite.TEXTS.by(text -> Token.renumber(text, next)));
  }

  private static Scenario renamed(Scenario scenario, Map<String, String> renames) {
    return scenario.rewrite(Rewrite.NAMES.by(id -> renames.getOrDefault(id, id)));
  }
}
