package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something in a scenario that a bug may depend on, defined by how to take it out. The shrinker
 * tries to do without each, and those that a minimal case still has tell one bug from another.
 *
 * <p>The rarest come first: taking out the first of a bug's factors leaves the most to test.
 */
public enum Factor implements UnaryOperator<Scenario> {
  EMPTY_LIST,
  LIST,
  MAP,
  NULL,
  HUGE_INTEGER,
  LONG_FRACTION,
  BLANK_TEXT(scenario -> withTokens(scenario, String::isBlank)),
  PADDED_ID(scenario -> Rename.toNeutral(scenario, id -> !id.strip().equals(id))),
  PATTERN_ID(scenario -> Rename.toNeutral(scenario, id -> id.matches("(?s).*[*?\\[].*"))),
  FILTER(Rewrite.QUERIES.by(q -> new Query(q.text(), q.k(), List.of(), q.minScore()))),
  MIN_SCORE(Rewrite.QUERIES.by(q -> new Query(q.text(), q.k(), q.filter(), null))),
  ODD_KEY(Rewrite.editing(map -> map.keySet().removeIf(Factor::isOddKey))),
  TOKENLESS_TEXT(scenario -> withTokens(scenario, text -> true)),
  ODD_TEXT(Rewrite.WRITTEN_TEXTS.by(Token::of)),
  TOOLS(Rewrite.MESSAGES.by(m -> hasTools(m) ? inRole("user", m) : m)),
  ROLES(Rewrite.MESSAGES.by(m -> hasTools(m) ? m : inRole("user", m))),
  BULK(scenario -> scenario.map(write -> write.count() < Factor.PAGE ? write : write.withCount(1))),
  ODD_ID(scenario -> Rename.toNeutral(scenario, Rename::isOdd)),
  SECOND_FAULT(scenario -> scenario.map(call -> Strikes.keepingFirst(1, call))),
  UPGRADE(scenario -> without(scenario, Fault.UPGRADE_EMBEDDER, Fault.UPGRADE_LAYER)),
  OUTAGE(scenario -> without(scenario, Fault.RESTART, Fault.KILL)),
  REOPEN(scenario -> without(scenario, Fault.REOPEN)),
  CLOCK_MOVE(scenario -> DropSteps.without(scenario, Step.Advance.class::isInstance)),
  METADATA(Rewrite.editing(Map::clear)),

  // The rest serve only the shrinker, and tell no bugs apart.
  IDS(scenario -> Rename.inOrder(Rename.toStandard(scenario))),
  TEXTS(scenario -> Rename.tokens(ODD_TEXT.apply(scenario))),
  QUERIES(Rewrite.QUERIES.by(query -> new Query(Token.of(query.text()), 1))),
  RARE_ROLES(
      Rewrite.MESSAGES.by(
          m -> hasTools(m) || m.role().equals("user") ? m : inRole("assistant", m))),
  SESSIONS(Rename::toOneSession),
  CLIENTS(scenario -> Rename.toOneClient(scenario, 0));

  private static final int SHORT_FRACTION = 12;
  private static final int PAGE = 10;

  /** Above every token that a generated scenario has. */
  private static final int FIRST_NEW_TOKEN = 2001;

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

  /**
   * Most bugs need no odd value, so one run tries to do without all. The next ones spare the factor
   * that the anomaly most likely needs, then two, and so on; the last take out each alone.
   */
  static Stream<Scenario> withoutMany(Scenario scenario, Optional<Clues> clues) {
    List<Factor> all = List.of(IDS, TOOLS, METADATA, QUERIES, ROLES, TEXTS, SESSIONS, CLIENTS);
    List<Factor> likeliestFirst =
        Stream.concat(clues.stream().flatMap(Factor::likeliest), all.stream()).distinct().toList();
    List<Scenario> plainer = new ArrayList<>();
    for (int spared = 0; spared < all.size(); spared++) {
      Scenario plain = scenario;
      for (Factor factor : likeliestFirst.subList(spared, all.size())) {
        plain = factor.apply(plain);
      }
      plainer.add(plain);
    }
    return Stream.concat(plainer.stream(), all.stream().map(factor -> factor.apply(scenario)));
  }

  private static Stream<Factor> likeliest(Clues clues) {
    return switch (clues.anomaly()) {
      case CORRUPTION, TORN_RECORD -> Stream.of(TOOLS, METADATA, ROLES, TEXTS);
      case WRONG_SEARCH -> Stream.of(QUERIES, METADATA, TEXTS);
      case INCONSISTENT -> Stream.of(TOOLS, QUERIES);
      default -> Stream.empty();
    };
  }

  /** The factor that a metadata value is; null for an ordinary string, number or boolean. */
  public static @Nullable Factor of(@Nullable Object value) {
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

  public static boolean isOddKey(String key) {
    return !key.equals("a") && !key.equals("b");
  }

  static boolean hasTools(Message message) {
    return !message.toolCalls().isEmpty() || message.toolCallId() != null;
  }

  private static Message inRole(String role, Message message) {
    return new Message(role, message.content(), message.metadata());
  }

  /** A token of its own for each chosen text that has none. */
  private static Scenario withTokens(Scenario scenario, Predicate<String> chosen) {
    AtomicInteger next = new AtomicInteger(FIRST_NEW_TOKEN);
    Predicate<String> bare = chosen.and(text -> !Token.isIn(text));
    return scenario.rewrite(
        Rewrite.WRITTEN_TEXTS.by(
            text -> bare.test(text) ? Token.number(next.getAndIncrement()) : text));
  }

  private static Scenario without(Scenario scenario, Fault... faults) {
    return DropSteps.without(
        scenario, step -> step instanceof Step.Disrupt d && List.of(faults).contains(d.fault()));
  }
}
