package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps one shrink from running a candidate whose result it knows. A change is remembered apart
 * from the values that it leaves alone: a step or a value that is needed stays needed when some
 * other value becomes plain.
 */
final class TriedChanges {
  private static final Caller ANYONE = Caller.of("anyone");

  private final Set<Scenario> runs = new HashSet<>();
  private final Set<Change> changes = new HashSet<>();

  /**
   * What sets a candidate apart from its base.
   *
   * @param outline the candidate without its values; empty if only values have changed
   */
  private record Change(List<Step> outline, List<Invoke> changedCalls) {}

  int size() {
    return runs.size();
  }

  /** Whether a candidate is worth a run, which it is then taken to have had. */
  boolean add(Failure current, Scenario candidate) {
    Scenario base = asRun(current.trimmed(), current);
    Scenario run = asRun(candidate, current);
    List<Invoke> changed = new ArrayList<>(run.invokes());
    changed.removeAll(base.invokes());
    List<Step> outline = outline(run).equals(outline(base)) ? List.of() : outline(run);
    return !run.equals(base) && changes.add(new Change(outline, changed)) && runs.add(run);
  }

  private static List<Step> outline(Scenario scenario) {
    return scenario.map(call -> call.withOperation(call.operation().type().by(ANYONE))).steps();
  }

  /** Without a last step that shows the anomaly, if the closing reads begin with that very read. */
  private static Scenario asRun(Scenario scenario, Failure current) {
    Call witness = current.violation().witness();
    int last = scenario.steps().size() - 1;
    if (witness == null || last < 1 || !(scenario.steps().get(last) instanceof Invoke read)) {
      return scenario;
    }
    Scenario rest = scenario.with(last, List.of());
    Caller caller = read.operation().caller();
    Operation closing = witness.type().memory().closingReads(caller, List.of()).get(0);
    boolean madeAnyway =
        read.equals(new Invoke(witness.step(), rest.clients().first(), closing))
            && rest.operations().stream().anyMatch(each -> each.caller().equals(caller));
    return madeAnyway ? rest : scenario;
  }
}
