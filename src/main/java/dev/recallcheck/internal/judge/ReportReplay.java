package dev.recallcheck.internal.judge;

import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Untestable;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the bug of one report is still there. A saved fault or schedule counts requests, so
 * it misses once the layer has gained, lost or reordered one. If the case passes as it was saved,
 * each fault is therefore tried on every request of its call, and each race under every schedule
 * with as many preemptions.
 */
public final class ReportReplay {
  private static final int MOST_RUNS_AIMED_ANEW = 2000;

  private final Setup setup;
  private final ScenarioRunner runner;
  private final Report report;
  private final Scenario saved;
  private final Predicate<FailedRun> counts;
  private final Deque<Scenario> aims = new ArrayDeque<>();
  private final Set<Scenario> aimed = new HashSet<>();
  private final Set<Integer> hit = new HashSet<>();
  private Replay anew = Replay.NONE;

  /** {@code counts} says whether a failed run shows the report's bug. */
  public ReportReplay(Setup setup, Report report, Predicate<FailedRun> counts) {
    this.setup = setup;
    this.report = report;
    this.runner = new ScenarioRunner(setup);
    this.saved = runner.runnable(report.scenario());
    this.counts = counts;
  }

  /** Runs the case as saved {@code least} times, and on up to {@code most} until it fails. */
  public Replay run(int least, int most) {
    Replay replay = runner.replay(saved, least, most, counts);
    if (replay.failed() != null) {
      return replay;
    }
    aimAnew();
    FailedRun found = anew.failed();
    if (found != null) {
      Replay rest = runner.repeat(found.run().scenario(), least - 1, counts);
      return new Replay(1, 1, 0, found, null).plus(rest);
    }
    return replay.doubting(doubt(most));
  }

  private @Nullable String doubt(int made) {
    if (report.byChance() && made < report.replaysToTell()) {
      return "the failure shows by chance, in %s of %s runs, so these cannot tell that it is gone"
          .formatted(report.reproduced(), report.replays());
    }
    String frozen = setup.untestable().reasons().get(Untestable.Topic.EXPIRY);
    if (frozen != null && saved.movesClock()) {
      return "its clock moves could not be made: " + frozen;
    }
    if (anew.replays() >= MOST_RUNS_AIMED_ANEW) {
      return "its faults and races can be aimed in too many ways to try them all. Delete the report once its bug is fixed";
    }
    if (anew.passed() < anew.replays()) {
      return "a run with its fault or race aimed anew could not be decided";
    }
    return struck(saved).stream().allMatch(invoke -> hit.contains(invoke.id()))
        ? null
        : "a call that it has a fault for no longer makes any request";
  }

  private void aimAnew() {
    if (!struck(saved).isEmpty() || saved.steps().stream().anyMatch(ReportReplay::isScheduled)) {
      aimed.add(saved);
      aims.add(saved);
    }
    while (!aims.isEmpty() && !isOver()) {
      Scenario aim = aims.remove();
      explore(aim, aim, 0);
    }
  }

  private boolean isOver() {
    return anew.failed() != null || anew.replays() >= MOST_RUNS_AIMED_ANEW;
  }

  /** Tries the schedules of each race from this step on, and returns the first run. */
  private Run explore(Scenario aim, Scenario scenario, int from) {
    int at = from;
    while (at < scenario.steps().size() && !isScheduled(scenario.steps().get(at))) {
      at++;
    }
    if (at == scenario.steps().size()) {
      return attempt(aim, scenario);
    }
    Explorer explorer = Explorer.anew(scenario, at);
    Run first = explore(aim, explorer.next().orElseThrow(), at + 1);
    explorer.learn(first);
    for (Optional<Scenario> next = explorer.next();
        next.isPresent() && !isOver();
        next = explorer.next()) {
      explorer.learn(explore(aim, next.get(), at + 1));
    }
    return first;
  }

  /** Also queues the aims at each request that a call with a fault is seen to make. */
  private Run attempt(Scenario aim, Scenario scenario) {
    int tries = report.byChance() ? report.replaysToTell() : 1;
    JudgedRun judged;
    do {
      judged = runner.run(scenario);
      anew = anew.plus(Replay.of(judged, counts));
    } while (--tries > 0 && !isOver());
    for (Step.Invoke invoke : struck(aim)) {
      long made = judged.run().requests().stream().filter(r -> r.step() == invoke.id()).count();
      if (made > 0) {
        hit.add(invoke.id());
      }
      for (Step.Strike strike : aims(invoke.strikes(), 1, made)) {
        Scenario other = aim.replacing(invoke.withStrike(strike));
        if (aimed.add(other)) {
          aims.add(other);
        }
      }
    }
    return judged.run();
  }

  /**
   * The faults of a call with one of them on each request from the {@code first} on. Those after it
   * follow at once, and are moved on when that aim has been run.
   */
  private static List<Step.Strike> aims(List<Step.Strike> strikes, int first, long made) {
    List<Step.Strike> aims = new ArrayList<>();
    // A fault may have ended the call before its next request.
    for (int request = first; request <= made + 1; request++) {
      aims.add(inARow(strikes, request));
    }
    if (strikes.size() > 1) {
      Step.Strike kept = inARow(strikes.subList(0, 1), strikes.get(0).request());
      aims(strikes.subList(1, strikes.size()), kept.request() + 1, made)
          .forEach(rest -> aims.add(kept.followedBy(rest)));
    }
    return aims;
  }

  private static Step.Strike inARow(List<Step.Strike> strikes, int request) {
    Step.Strike first = strikes.get(0);
    List<Step.Strike> rest = strikes.subList(1, strikes.size());
    return new Step.Strike(
        first.fault(), request, first.orderly(), rest.isEmpty() ? null : inARow(rest, request + 1));
  }

  private static boolean isScheduled(Step step) {
    return step instanceof Step.Race race && race.mode() != Step.Mode.FREE;
  }

  /** No fault falls among free-running threads. */
  private static List<Step.Invoke> struck(Scenario scenario) {
    return scenario.steps().stream()
        .filter(step -> step instanceof Step.Invoke || isScheduled(step))
        .flatMap(step -> step.invokes().stream())
        .filter(invoke -> invoke.strike() != null)
        .toList();
  }
}
