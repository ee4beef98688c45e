package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Small cases that share a scenario, and with it their clock moves and the faults between calls.
 */
record Batch(ScenarioTerms terms, List<SmallCase> cases) {
  static final int USUAL_SIZE = 24;

  /** For a scenario that waits in real time, or stops its server. */
  private static final int COSTLY_SIZE = 200;

  /** While real time counts, a case's data must not expire before the scenario has read it. */
  private static final int HURRIED_SIZE = 4;

  /** A case as it stands in the scenario. */
  record Written(SmallCase small, Scenario steps, SmallCase.FollowUps followUps) {}

  /**
   * What cases must agree in.
   *
   * @param crashes a crash empties a client's caches, and so would mend what other cases have left
   */
  private record GroupKey(List<Step> common, boolean crashes, boolean alone) {
    static GroupKey of(ScenarioTerms terms, SmallCase small) {
      Scenario steps = write(terms, small, CaseDraft.ALONE).steps;
      List<Step> common = steps.steps().stream().filter(step -> step.invokes().isEmpty()).toList();
      return new GroupKey(common, steps.faults().contains(Fault.CRASH), small.comesFirst());
    }

    int size(ScenarioTerms terms, int usual) {
      Scenario shared = new Scenario(common);
      boolean waits = terms.clock() == ScenarioTerms.ClockMoves.WAITED;
      if (alone) {
        return 1;
      }
      if ((waits && shared.movesClock()) || shared.faults().stream().anyMatch(Fault::stopsServer)) {
        return COSTLY_SIZE;
      }
      return waits ? Math.min(usual, HURRIED_SIZE) : usual;
    }
  }

  /** Puts cases into batches of these sizes in turn, and then of the last. */
  static List<Batch> pack(ScenarioTerms terms, List<SmallCase> cases, List<Integer> sizes) {
    Map<GroupKey, List<SmallCase>> groups = new LinkedHashMap<>();
    cases.forEach(
        small ->
            groups.computeIfAbsent(GroupKey.of(terms, small), key -> new ArrayList<>()).add(small));
    List<Batch> batches = new ArrayList<>();
    groups.forEach(
        (key, group) -> {
          for (int from = 0, to; from < group.size(); from = to) {
            int size = key.size(terms, sizes.get(Math.min(batches.size(), sizes.size() - 1)));
            to = Math.min(group.size(), from + size);
            batches.add(new Batch(terms, group.subList(from, to)));
          }
        });
    return batches;
  }

  /** How many of the plan's cases it has. */
  int count() {
    return cases.stream().mapToInt(SmallCase::count).sum();
  }

  List<Written> write() {
    return IntStream.range(0, cases.size())
        .mapToObj(at -> write(terms, cases.get(at), cases.size() == 1 ? CaseDraft.ALONE : at + 1))
        .toList();
  }

  private static Written write(ScenarioTerms terms, SmallCase small, int slot) {
    CaseDraft draft = new CaseDraft(terms, slot);
    SmallCase.FollowUps followUps = small.write(draft);
    return new Written(small, draft.scenario(), followUps);
  }

  /** Each case's calls up to the first common step, then that step, and so on. */
  static Scenario merge(List<Written> written) {
    List<Deque<Step>> left =
        written.stream().<Deque<Step>>map(each -> new ArrayDeque<>(each.steps.steps())).toList();
    List<Step> steps = new ArrayList<>();
    while (left.stream().anyMatch(own -> !own.isEmpty())) {
      Step common = null;
      for (Deque<Step> own : left) {
        while (!own.isEmpty() && !own.element().invokes().isEmpty()) {
          steps.add(own.remove());
        }
        common = own.poll();
      }
      if (common != null) {
        steps.add(common);
      }
    }
    return new Scenario(steps);
  }
}
