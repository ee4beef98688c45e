package dev.recallcheck.internal.shrink;

import static dev.recallcheck.internal.memories.longterm.RecordOperation.LIST;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Profile;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Changes that take out of a minimal case what it has only by chance, so that two cases of one bug
 * get one {@link CaseKey}. None makes an odd id or text plain, so a case never turns into that of a
 * bug which needs nothing odd. Each counts only if the case still fails with it.
 */
public final class Variants {
  private static final int MOST_PAIRS = 4;

  private Variants() {}

  public static List<UnaryOperator<Scenario>> changes(Profile profile) {
    List<UnaryOperator<Scenario>> changes = new ArrayList<>();
    if (profile.offers(RecordOperation.LIST)) {
      changes.add(Variants::listForLastGet);
    }
    changes.add(Variants::oneSession);
    Names.SPECIAL.forEach(kind -> changes.add(scenario -> dashes(scenario, kind)));
    changes.add(scenario -> strings(scenario, text -> text.isBlank() ? "" : text));
    TextTrait.ALL.forEach(trait -> changes.add(scenario -> strings(scenario, trait::takenOutOf)));
    return changes;
  }

  /**
   * A larger free race cut to two calls on one scope that are of the kinds that race in another
   * case. Many threads seldom fail twice alike, so dropping a few at a time would get nowhere.
   */
  public static Stream<Scenario> pairsLike(Scenario other, Scenario scenario, Step.Mode mode) {
    List<List<OperationType>> wanted =
        other.races().stream().map(race -> kinds(race.invokes())).toList();
    List<Scenario> pairs = new ArrayList<>();
    for (int at = 0; at < scenario.steps().size(); at++) {
      if (scenario.steps().get(at) instanceof Step.Race race
          && race.mode() == Step.Mode.FREE
          && race.invokes().size() > 2) {
        Scenario before = new Scenario(scenario.steps().subList(0, at + 1));
        for (Step.Invoke a : race.invokes()) {
          for (Step.Invoke b : race.invokes()) {
            if (a.client() < b.client()
                && Clues.meet(a.operation(), b.operation())
                && wanted.contains(kinds(List.of(a, b)))) {
              pairs.add(before.with(at, Scenario.race(mode, List.of(a, b), List.of())));
            }
          }
        }
      }
    }
    return pairs.stream().limit(MOST_PAIRS);
  }

  private static List<OperationType> kinds(List<Step.Invoke> calls) {
    return calls.stream().map(call -> call.operation().type()).sorted().toList();
  }

  private static Scenario listForLastGet(Scenario scenario) {
    int last = scenario.steps().size() - 1;
    return last >= 0
            && scenario.steps().get(last) instanceof Step.Invoke read
            && read.operation().type() == RecordOperation.GET
        ? scenario.replacing(read.withOperation(LIST.by(read.operation().caller())))
        : scenario;
  }

  /** One session for all, where the users alone keep the callers apart. */
  private static Scenario oneSession(Scenario scenario) {
    List<Caller> callers =
        scenario.operations().stream().map(Operation::caller).distinct().toList();
    if (callers.size() < 2 || scenario.operations().get(0).type().memory().identifiesItems()) {
      return Names.oneSpan(scenario);
    }
    boolean apart = callers.stream().map(Caller::user).distinct().count() == callers.size();
    String session = callers.get(0).session();
    return apart
        ? Rewrites.callers(scenario, caller -> new Caller(caller.user(), session, caller.agent()))
        : scenario;
  }

  private static Scenario dashes(Scenario scenario, Pattern kind) {
    UnaryOperator<String> change = name -> kind.matcher(name).replaceAll("-");
    Set<String> names = Inventory.of(scenario.operations()).names();
    boolean apart = names.stream().map(change).distinct().count() == names.size();
    return apart ? Rewrites.names(scenario, change) : scenario;
  }

  private static Scenario strings(Scenario scenario, UnaryOperator<String> change) {
    return Rewrites.metadata(
        Rewrites.writtenTexts(scenario, change),
        map -> {
          Map<String, @Nullable Object> changed = new LinkedHashMap<>(map);
          changed.replaceAll((key, value) -> value instanceof String s ? change.apply(s) : value);
          return changed;
        });
  }
}
