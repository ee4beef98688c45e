package dev.recallcheck.internal.judge;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.schedule.Move;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lists the schedules of a scenario's explored race that have few preemptions, without those that
 * only reorder requests to different keys.
 */
final class Explorer {
  private static final int MOST_PREEMPTIONS = 2;

  private final Scenario scenario;
  private final int at;
  private final int mostPreemptions;
  private final Deque<List<Integer>> pending = new ArrayDeque<>();
  private final Set<List<Integer>> covered = new HashSet<>();

  private Explorer(Scenario scenario, int at, int mostPreemptions, List<Integer> first) {
    this.scenario = scenario;
    this.at = at;
    this.mostPreemptions = mostPreemptions;
    pending.add(first);
  }

  /** For its first explored race, from that race's own schedule. Without one, it is run once. */
  static Explorer of(Scenario scenario) {
    int at = firstExplored(scenario.steps());
    List<Integer> own = at < 0 ? List.of() : ((Step.Race) scenario.steps().get(at)).schedule();
    return new Explorer(scenario, at, MOST_PREEMPTIONS, own);
  }

  /** For the race at this step, with at least as many preemptions as its own schedule has. */
  static Explorer anew(Scenario scenario, int at) {
    List<Integer> own = ((Step.Race) scenario.steps().get(at)).schedule();
    long preemptions =
        IntStream.range(1, own.size())
            .filter(i -> !own.get(i).equals(own.get(i - 1)) && own.lastIndexOf(own.get(i - 1)) > i)
            .count();
    return new Explorer(scenario, at, Math.max(MOST_PREEMPTIONS, (int) preemptions), List.of());
  }

  private static int firstExplored(List<Step> steps) {
    return IntStream.range(0, steps.size())
        .filter(i -> steps.get(i) instanceof Step.Race race && race.mode() == Step.Mode.EXPLORED)
        .findFirst()
        .orElse(-1);
  }

  Optional<Scenario> next() {
    return Optional.ofNullable(pending.poll()).map(schedule -> at < 0 ? scenario : under(schedule));
  }

  private Scenario under(List<Integer> schedule) {
    Step race = new Step.Race(Step.Mode.GATED, scenario.steps().get(at).invokes(), schedule);
    return scenario.with(at, List.of(race));
  }

  /** Queues each schedule that leaves this run's at one move. */
  void learn(Run run) {
    List<Integer> prefix = new ArrayList<>();
    int preemptions = 0;
    for (Move move : run.moves().getOrDefault(at, List.of())) {
      for (int choice : move.choices()) {
        List<Integer> branch = Stream.concat(prefix.stream(), Stream.of(choice)).toList();
        if (preemptions + cost(move, choice) <= mostPreemptions
            && !goesOnWaiting(move, choice, prefix)
            && !isIdle(move, choice, run)
            && covered.add(branch)
            && choice != move.chosen()) {
          pending.add(branch);
        }
      }
      preemptions += cost(move, move.chosen());
      prefix.add(move.chosen());
    }
  }

  /** A call that waits for a lock gives way, and letting it ask again and again has no end. */
  private static boolean goesOnWaiting(Move move, int choice, List<Integer> prefix) {
    return move.natural() == null && !prefix.isEmpty() && prefix.get(prefix.size() - 1) == choice;
  }

  private static int cost(Move move, int choice) {
    return move.natural() != null && move.natural() != choice ? 1 : 0;
  }

  /**
   * Whether preempting here gives nothing that preempting one move later does not: the request that
   * it would hold back commutes with all that the other clients send.
   */
  private boolean isIdle(Move move, int choice, Run run) {
    Exchange held = move.request();
    if (held == null || cost(move, choice) == 0 || cost(move, move.chosen()) > 0) {
      return false;
    }
    List<Step.Invoke> invokes = scenario.steps().get(at).invokes();
    List<Integer> racing = invokes.stream().map(Step.Invoke::id).toList();
    return invokes.stream().noneMatch(Step.Invoke::split)
        && run.requests().stream()
            .filter(request -> request.step() != move.chosen() && racing.contains(request.step()))
            .allMatch(request -> held.commutesWith(request.exchange()));
  }
}
