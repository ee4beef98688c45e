package dev.recallcheck.internal.scenario;

import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** What to do to a layer. Running it always ends with reads of every scope that it names. */
public record Scenario(List<Step> steps) {

  public Scenario {
    steps = List.copyOf(steps);
  }

  public List<Invoke> invokes() {
    return steps.stream().flatMap(step -> step.invokes().stream()).toList();
  }

  public List<Operation> operations() {
    return invokes().stream().map(Invoke::operation).toList();
  }

  /** The clients that it uses; client 0 if it names none. */
  public SortedSet<Integer> clients() {
    List<Integer> named = invokes().stream().map(Invoke::client).toList();
    return new TreeSet<>(named.isEmpty() ? List.of(0) : named);
  }

  public List<Step.Race> races() {
    return steps.stream().filter(Step.Race.class::isInstance).map(Step.Race.class::cast).toList();
  }

  public boolean races(Step.Mode mode) {
    return races().stream().anyMatch(race -> race.mode() == mode);
  }

  public boolean movesClock() {
    return steps.stream().anyMatch(Step.Advance.class::isInstance);
  }

  public List<Fault> faults() {
    List<Fault> faults = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Step.Disrupt disrupt) {
        faults.add(disrupt.fault());
      }
      for (Invoke invoke : step.invokes()) {
        invoke.strikes().forEach(strike -> faults.add(strike.fault()));
      }
    }
    return faults;
  }

  /** Its operations, faults and clock moves. */
  public int size() {
    int moves = (int) steps.stream().filter(Step.Advance.class::isInstance).count();
    return invokes().size() + faults().size() + moves;
  }

  public Scenario with(int index, List<? extends Step> replacement) {
    List<Step> changed = new ArrayList<>(steps);
    changed.remove(index);
    changed.addAll(index, replacement);
    return new Scenario(changed);
  }

  public Scenario plus(int client, Operation operation) {
    int id = invokes().stream().mapToInt(Invoke::id).max().orElse(0) + 1;
    List<Step> longer = new ArrayList<>(steps);
    longer.add(new Invoke(id, client, operation));
    return new Scenario(longer);
  }

  /** Changes or removes invocations. A race that is left with one client becomes plain steps. */
  public Scenario edit(Function<Invoke, Optional<Invoke>> change) {
    List<Step> changed = new ArrayList<>();
    for (Step step : steps) {
      List<Invoke> left = step.invokes().stream().flatMap(i -> change.apply(i).stream()).toList();
      if (step instanceof Step.Race race) {
        changed.addAll(race(race.mode(), left, race.schedule()));
      } else {
        changed.addAll(step instanceof Invoke ? left : List.of(step));
      }
    }
    return new Scenario(changed);
  }

  public Scenario map(UnaryOperator<Invoke> change) {
    return edit(invoke -> Optional.of(change.apply(invoke)));
  }

  /** Puts an invocation in the place of the one with its id. */
  public Scenario replacing(Invoke replacement) {
    return map(invoke -> invoke.id() == replacement.id() ? replacement : invoke);
  }

  public Scenario rewrite(Rewrite change) {
    return map(invoke -> invoke.withOperation(invoke.operation().rewrite(change)));
  }

  /** A race of these invocations, or plain steps if they have fewer than two clients. */
  public static List<Step> race(Step.Mode mode, List<Invoke> invokes, List<Integer> schedule) {
    if (invokes.stream().map(Invoke::client).distinct().count() < 2) {
      return invokes.stream().<Step>map(invoke -> invoke.withSplit(false)).toList();
    }
    Set<Integer> ids = invokes.stream().map(Invoke::id).collect(Collectors.toSet());
    return List.of(new Step.Race(mode, invokes, schedule.stream().filter(ids::contains).toList()));
  }
}
