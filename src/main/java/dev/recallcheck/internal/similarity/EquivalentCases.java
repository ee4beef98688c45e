package dev.recallcheck.internal.similarity;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Rename;
import dev.recallcheck.internal.shrink.SerialiseRaces;
import dev.recallcheck.internal.shrink.SimplifyValues;
import dev.recallcheck.internal.shrink.SwapSteps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Changes that take out of a minimal case what it has only by chance, so that two cases of one bug
 * get one {@link CaseKey}. None makes an odd id or text plain, so a case never turns into that of a
 * bug which needs nothing odd. Each counts only if the case still fails with it.
 */
public final class EquivalentCases {
  /** What a layer may take for a pattern, and what it may trim. Each makes a bug of its own. */
  static final List<Pattern> SPECIAL_IN_IDS =
      List.of(Pattern.compile("[*?\\[\\]\\\\]"), Pattern.compile("(?U)^\\s|\\s$"));

  private static final int MOST_PAIRS = 4;

  private EquivalentCases() {}

  public static List<UnaryOperator<Scenario>> changes(Profile profile) {
    List<UnaryOperator<Scenario>> changes = new ArrayList<>();
    profile
        .offering(type -> type.has(Trait.SHOWS_ALL))
        .ifPresent(type -> changes.add(scenario -> readAllAtLast(scenario, type)));
    changes.add(EquivalentCases::oneSession);
    changes.add(EquivalentCases::distinctTokens);
    changes.add(scenario -> scenario.rewrite(Rewrite.QUERIES.by(EquivalentCases::byEquality)));
    SPECIAL_IN_IDS.forEach(special -> changes.add(scenario -> dashes(scenario, special)));
    changes.add(scenario -> strings(scenario, text -> text.isBlank() ? "" : text));
    TextFactor.ALL.forEach(
        factor -> changes.add(scenario -> strings(scenario, factor::removedFrom)));
    return changes;
  }

  /**
   * A larger free race cut to two calls on one scope that are of the types that race in another
   * case. Many threads seldom fail twice alike, so dropping a few at a time would get nowhere.
   */
  public static Stream<Scenario> pairsLike(Scenario other, Scenario scenario, Step.Mode mode) {
    List<List<OperationType>> wanted =
        other.races().stream().map(race -> types(race.invokes())).toList();
    List<Scenario> pairs = new ArrayList<>();
    for (Step.Race race : scenario.races()) {
      if (race.mode() == Step.Mode.FREE && race.invokes().size() > 2) {
        int at = scenario.steps().indexOf(race);
        Scenario before = new Scenario(scenario.steps().subList(0, at + 1));
        SerialiseRaces.pairs(race)
            .filter(pair -> meet(pair.get(0).operation(), pair.get(1).operation()))
            .filter(pair -> wanted.contains(types(pair)))
            .forEach(pair -> pairs.add(before.with(at, Scenario.race(mode, pair, List.of()))));
      }
    }
    return pairs.stream().limit(MOST_PAIRS);
  }

  /** Where a call passes another: the scenario with this type in its place, in any schedule. */
  public static Stream<Scenario> withRival(Scenario scenario, OperationType type) {
    List<Scenario> swapped = new ArrayList<>();
    for (Step.Race race : scenario.races()) {
      List<Step> open = Scenario.race(Step.Mode.EXPLORED, race.invokes(), List.of());
      Scenario explored = scenario.with(scenario.steps().indexOf(race), open);
      race.invokes().stream()
          .filter(
              call ->
                  race.mode() == Step.Mode.GATED && !FailureComparison.isInterrupted(call, race))
          .filter(rival -> !rival.operation().type().equals(type))
          .forEach(rival -> swapped.add(SwapSteps.asExample(explored, rival, type)));
    }
    return swapped.stream();
  }

  /** Whether both act on one item, or the second on all that the first's caller holds. */
  private static boolean meet(Operation first, Operation second) {
    if (first.ids().isEmpty() || second.ids().isEmpty()) {
      return second.ids().isEmpty() && first.caller().equals(second.caller());
    }
    return first.caller().user().equals(second.caller().user())
        && !Collections.disjoint(first.ids(), second.ids());
  }

  static List<OperationType> types(List<Step.Invoke> calls) {
    return calls.stream().map(call -> call.operation().type()).sorted(OperationType.ORDER).toList();
  }

  /** A read of all items in the place of a last step that reads one by its id. */
  private static Scenario readAllAtLast(Scenario scenario, OperationType showsAll) {
    int last = scenario.steps().size() - 1;
    return last >= 0
            && scenario.steps().get(last) instanceof Step.Invoke read
            && read.operation().type().takes(Argument.ID)
            && !read.operation().type().writes()
        ? scenario.replacing(read.withOperation(showsAll.by(read.operation().caller())))
        : scenario;
  }

  /** A value that a filter gets wrong may show under each comparison. */
  private static Query byEquality(Query query) {
    List<Condition> filter =
        query.filter().stream()
            .map(each -> new Condition(each.key(), Condition.Comparison.EQ, each.value()))
            .toList();
    return new Query(query.text(), query.k(), filter, query.minScore());
  }

  /** A token of its own for each text that is only an earlier one's token. */
  private static Scenario distinctTokens(Scenario scenario) {
    Set<String> seen = new HashSet<>();
    return SimplifyValues.withNewTokens(scenario, text -> Token.isBare(text) && !seen.add(text));
  }

  /** One session for all, where the users alone keep the callers apart. */
  private static Scenario oneSession(Scenario scenario) {
    List<Caller> callers =
        scenario.operations().stream().map(Operation::caller).distinct().toList();
    if (callers.size() < 2 || scenario.operations().get(0).type().memory().identifiesItems()) {
      return Rename.toOneSession(scenario);
    }
    boolean apart = callers.stream().map(Caller::user).distinct().count() == callers.size();
    String session = callers.get(0).session();
    Rewrite shared =
        Rewrite.CALLERS.by(caller -> new Caller(caller.user(), session, caller.agent()));
    return apart ? scenario.rewrite(shared) : scenario;
  }

  private static Scenario dashes(Scenario scenario, Pattern special) {
    UnaryOperator<String> change = name -> special.matcher(name).replaceAll("-");
    Set<String> names = Inventory.of(scenario.operations()).names();
    boolean apart = names.stream().map(change).distinct().count() == names.size();
    return apart ? scenario.rewrite(Rewrite.NAMES.by(change)) : scenario;
  }

  private static Scenario strings(Scenario scenario, UnaryOperator<String> change) {
    Rewrite inValues =
        Rewrite.editing(
            map -> map.replaceAll((key, v) -> v instanceof String text ? change.apply(text) : v));
    return scenario.rewrite(Rewrite.WRITTEN_TEXTS.by(change)).rewrite(inValues);
  }
}
