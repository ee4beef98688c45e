package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Operation;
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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes texts, roles, metadata, arguments and the lengths of clock moves plain. */
public final class SimplifyValues {
  public static final Rewrite NO_TOOLS =
      Rewrite.MESSAGES.by(m -> hasTools(m) ? inRole("user", m) : m);
  public static final Rewrite NO_ROLES =
      Rewrite.MESSAGES.by(m -> hasTools(m) ? m : inRole("user", m));
  public static final Rewrite NO_METADATA = Rewrite.editing(Map::clear);
  public static final Rewrite BARE_TOKENS = Rewrite.WRITTEN_TEXTS.by(Token::of);
  private static final Rewrite BARE_QUERIES =
      Rewrite.QUERIES.by(query -> new Query(Token.of(query.text()), 1));
  private static final Rewrite COMMON_ROLES =
      Rewrite.MESSAGES.by(m -> hasTools(m) || m.role().equals("user") ? m : inRole("assistant", m));

  private static final List<UnaryOperator<Scenario>> KINDS =
      List.of(
          scenario -> Rename.inOrder(Rename.toStandard(scenario)),
          Rename::toOneSession,
          scenario -> Rename.toOneClient(scenario, 0),
          scenario -> Rename.tokens(scenario.rewrite(BARE_TOKENS)),
          scenario -> scenario.rewrite(NO_ROLES),
          scenario -> scenario.rewrite(NO_TOOLS),
          scenario -> scenario.rewrite(BARE_QUERIES),
          scenario -> scenario.rewrite(NO_METADATA));

  /** Above every token that a generated scenario has. */
  private static final int FIRST_NEW_TOKEN = 1_000_001;

  private static final List<Duration> ROUND_SPANS =
      List.of(
          Duration.ofMinutes(1),
          Duration.ofHours(1),
          Duration.ofDays(1),
          Duration.ofDays(8),
          Duration.ofDays(31));

  private SimplifyValues() {}

  /** Most bugs need few odd values, so all kinds become plain at once, and then ever fewer. */
  static Stream<Scenario> byKind(Scenario scenario) {
    return Stream.concat(Stream.of(KINDS), DropSteps.runsOf(KINDS))
        .map(kinds -> applying(kinds, scenario));
  }

  private static Scenario applying(List<UnaryOperator<Scenario>> changes, Scenario scenario) {
    Scenario plain = scenario;
    for (UnaryOperator<Scenario> change : changes) {
      plain = change.apply(plain);
    }
    return plain;
  }

  /** Each text, metadata map, argument and clock move alone. */
  static Stream<Scenario> oneByOne(Scenario scenario, Contract contract, Profile profile) {
    Inventory inventory = Inventory.of(scenario.operations());
    return Stream.of(
            Stream.of(withTokens(scenario, text -> true)),
            inventory.texts().stream().map(SimplifyValues::cutToToken).map(scenario::rewrite),
            inventory.maps().stream().flatMap(map -> plainer(map, profile)).map(scenario::rewrite),
            scenario.invokes().stream().flatMap(SimplifyValues::arguments).map(scenario::replacing),
            Stream.of(scenario.rewrite(COMMON_ROLES)),
            roundClockMoves(scenario, contract))
        .flatMap(Function.identity());
  }

  /** A token of its own for each chosen text that has none. */
  public static Scenario withTokens(Scenario scenario, Predicate<String> chosen) {
    return withNewTokens(scenario, chosen.and(text -> !Token.isIn(text)));
  }

  /** A token of its own in the place of each chosen text. */
  public static Scenario withNewTokens(Scenario scenario, Predicate<String> chosen) {
    AtomicInteger next = new AtomicInteger(FIRST_NEW_TOKEN);
    return scenario.rewrite(
        Rewrite.WRITTEN_TEXTS.by(
            text -> chosen.test(text) ? Token.number(next.getAndIncrement()) : text));
  }

  public static boolean isOddKey(String key) {
    return !key.equals("a") && !key.equals("b");
  }

  static boolean hasTools(Message message) {
    return !message.toolCalls().isEmpty() || message.toolCallId() != null;
  }

  private static Message inRole(String role, Message message) {
    return new Message(role, message.content(), message.metadata());
  }

  private static Rewrite cutToToken(String chosen) {
    return Rewrite.WRITTEN_TEXTS.by(text -> text.equals(chosen) ? Token.of(text) : text);
  }

  /** The map without each entry, and with each value and each key plain. */
  private static Stream<Rewrite> plainer(Map<String, @Nullable Object> chosen, Profile profile) {
    List<Consumer<Map<String, @Nullable Object>>> edits = new ArrayList<>();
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
    Operation operation = invoke.operation();
    return Stream.concat(
            Stream.of(operation.rewrite(NO_METADATA)), operation.type().simpler(operation))
        .map(invoke::withOperation);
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
