package dev.recallcheck.internal.shrink;

import static java.util.Comparator.comparing;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one shrink from running a candidate whose result it knows. A change that lost the failure
 * is remembered apart from the scenario that it was made to: a step or a value that is needed stays
 * needed when some other value becomes plain.
 */
final class CandidateFilter {
  private final Set<Scenario> tried = new HashSet<>();
  private final Set<Scenario> shortened = new HashSet<>();
  private final List<Change> inVain = new ArrayList<>();

  /** By the counts at the time: at a limit, a step may be needed for one count and not the next. */
  private final Map<List<Integer>, List<Change>> dropsInVain = new HashMap<>();

  /** The facts that a candidate lacks, and those that only it has. */
  private record Change(Set<Object> lost, Set<Object> gained) {
    static Change between(Set<Object> base, Set<Object> candidate) {
      return new Change(minus(base, candidate), minus(candidate, base));
    }

    /** Whether the other does all that is left to do of this one, and at most takes more away. */
    boolean isPartOf(Change other, Set<Object> base) {
      List<Object> left = lost.stream().filter(base::contains).toList();
      return !(left.isEmpty() && other.gained.isEmpty())
          && other.lost.containsAll(left)
          && other.gained.equals(minus(gained, base));
    }
  }

  int size() {
    return tried.size();
  }

  /** Whether a simpler candidate is worth a run, which it is then taken to have had. */
  boolean admit(Failure current, Scenario candidate) {
    Scenario base = current.trimmed();
    Scenario run = asRun(candidate);
    if (run.equals(asRun(base))) {
      // Without its last read the case is shorter, unless that read is what shows the anomaly.
      Call witness = current.violation().witness();
      Invoke last = base.invokes().get(base.invokes().size() - 1);
      return (witness == null || witness.step() != last.id()) && shortened.add(candidate);
    }
    Set<Object> facts = facts(base);
    Change change = Change.between(facts, facts(candidate));
    return Stream.concat(inVain.stream(), drops(base).stream())
            .noneMatch(earlier -> earlier.isPartOf(change, facts))
        && tried.add(run);
  }

  void wasInVain(Scenario base, Scenario candidate) {
    (candidate.size() < base.size() ? drops(base) : inVain)
        .add(Change.between(facts(base), facts(candidate)));
  }

  private List<Change> drops(Scenario base) {
    List<Integer> counts = base.invokes().stream().map(Invoke::count).filter(n -> n > 1).toList();
    return dropsInVain.computeIfAbsent(counts, key -> new ArrayList<>());
  }

  /** Without a last read that is the broadest of the closing reads, which are made anyway. */
  private static Scenario asRun(Scenario scenario) {
    int last = scenario.steps().size() - 1;
    if (last < 0 || !(scenario.steps().get(last) instanceof Invoke read) || read.strike() != null) {
      return scenario;
    }
    Scenario rest = scenario.with(last, List.of());
    Operation operation = read.operation();
    boolean closing =
        operation.type().memory().closingReads(operation.caller(), List.of()).indexOf(operation)
                == 0
            && rest.clients().first() == read.client()
            && rest.operations().stream().anyMatch(op -> op.caller().equals(operation.caller()));
    return closing ? rest : scenario;
  }

  /** One fact for the order and the types of all steps, and one for each value. */
  private static Set<Object> facts(Scenario scenario) {
    List<Object> outline = new ArrayList<>();
    List<Object> values = new ArrayList<>();
    for (Step step : asRun(scenario).steps()) {
      if (step instanceof Step.Advance) {
        values.add(step);
        outline.add(Step.Advance.class);
      } else if (step instanceof Step.Race race) {
        outline.add(fact(race.mode(), race.invokes().size()));
        if (race.mode() == Step.Mode.GATED) {
          values.add(race.schedule());
        }
      } else if (step instanceof Step.Disrupt) {
        outline.add(step);
      }
      for (Invoke invoke : step.invokes().stream().sorted(comparing(Invoke::id)).toList()) {
        outline.add(fact(invoke.id(), invoke.operation().type(), invoke.strike()));
        values(invoke).forEach(value -> values.add(fact(invoke.id(), value)));
      }
    }
    Set<Object> facts = new HashSet<>(Set.of(outline));
    // A value that stands twice is two facts, so that a change can lose one of them.
    Map<Object, Integer> times = new HashMap<>();
    values.forEach(value -> facts.add(fact(value, times.merge(value, 1, Integer::sum))));
    return facts;
  }

  private static List<Object> values(Invoke invoke) {
    Operation operation = invoke.operation();
    Inventory inventory = Inventory.of(List.of(operation));
    // A count holds every lower one, so that a cut that went too deep rules out the deeper ones.
    List<Object> values = new ArrayList<>(Collections.nCopies(invoke.count(), fact("copy")));
    values.add(fact("client", invoke.client()));
    values.add(fact("split", invoke.split()));
    inventory.names().forEach(name -> values.add(fact("name", name)));
    values.addAll(inventory.texts());
    values.addAll(operation.texts());
    inventory.maps().forEach(map -> values.addAll(map.entrySet()));
    values.add(fact("roles", operation.messages().stream().map(Message::role).toList()));
    values.add(fact("tools", operation.messages().stream().map(Message::toolCalls).toList()));
    values.add(fact("items", operation.texts().size()));
    values.add(fact("count", operation.count()));
    values.add(fact("changes metadata", operation.find(Argument.METADATA).isPresent()));
    Query query = operation.find(Argument.QUERY).orElse(null);
    if (query != null) {
      values.add(fact("minScore", query.minScore()));
      values.addAll(query.filter());
    }
    return values;
  }

  private static Object fact(@Nullable Object... parts) {
    return Arrays.asList(parts);
  }

  private static Set<Object> minus(Set<Object> all, Set<Object> some) {
    return all.stream().filter(fact -> !some.contains(fact)).collect(Collectors.toSet());
  }
}
