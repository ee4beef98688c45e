package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Puts one random scenario together, from a random subset of the kinds of step. */
final class RandomSteps {
  private static final int MOST_STEPS = 20;
  private static final int MOST_THREADS = 16;
  private static final int MOST_PROCESSES = 4;
  private static final List<Integer> BULK_SIZES = List.of(3, 11, 26, 51, 101);

  private final Chance chance;
  private final ScenarioTerms terms;
  private final CaseDraft draft;
  private final List<Fault> strikes;
  private final Swarm swarm;
  private final int clients;

  RandomSteps(Chance chance, ScenarioTerms terms) {
    this.chance = chance;
    this.terms = terms;
    this.draft = new CaseDraft(terms, CaseDraft.ALONE);
    this.strikes = chance.coin() ? chance.some(faults(RandomSteps::isQuickStrike)) : List.of();
    // Where the store chooses the ids, a write that a fault hit is found again only by its text.
    this.swarm = new Swarm(chance, draft, strikes.isEmpty() || !terms.contract().storeChoosesIds());
    this.clients = chance.between(1, 3);
  }

  /** A slow answer takes seconds, so only the sweep waits for one. */
  private static boolean isQuickStrike(Fault fault) {
    return fault.hitsRequest() && fault != Fault.SLOW;
  }

  private List<Fault> faults(Predicate<Fault> wanted) {
    return terms.faults().stream().filter(wanted).sorted().toList();
  }

  /** The first scenarios are the smallest. */
  Scenario scenario(int index) {
    List<Runnable> cheap = new ArrayList<>(List.of(this::race, this::read));
    if (terms.profile().overflow() != null) {
      cheap.add(() -> draft.add(perhapsStruck(draft.overflow(swarm.subject()))));
    }
    List<Runnable> costly = new ArrayList<>(List.of(this::bulk, this::freeRace));
    for (Fault fault : faults(fault -> !fault.hitsRequest())) {
      terms.disruptions(fault).forEach(step -> costly.add(() -> disrupt(step)));
    }
    if (terms.clock() != ScenarioTerms.ClockMoves.IMPOSSIBLE) {
      (terms.clock() == ScenarioTerms.ClockMoves.FREE ? cheap : costly).add(this::advance);
    }
    List<Runnable> kinds = new ArrayList<>(chance.some(cheap));
    kinds.addAll(List.of(this::call, this::call));

    List<Runnable> steps = new ArrayList<>();
    for (int left = chance.between(3, Math.min(6 + index / 4, MOST_STEPS)); left > 0; left--) {
      steps.add(chance.pick(kinds));
    }
    if (index % 2 == 1) {
      // These take turns, so that a short search misses none.
      steps.add(chance.between(0, steps.size()), costly.get(index / 2 % costly.size()));
    }
    draft.call(draft.write(swarm.subject(), swarm.payload()));
    steps.forEach(Runnable::run);
    return draft.scenario();
  }

  private int anyClient() {
    return chance.between(0, clients - 1);
  }

  private void call() {
    draft.add(perhapsStruck(draft.invoke(anyClient(), swarm.operation())));
  }

  private void read() {
    draft.call(anyClient(), draft.overview(swarm.subject()));
  }

  private Step.Invoke perhapsStruck(Step.Invoke invoke) {
    if (strikes.isEmpty() || chance.coin()) {
      return invoke;
    }
    int usual = terms.profile().requests().getOrDefault(invoke.operation().type(), 1);
    Fault fault = chance.pick(strikes);
    return invoke.withStrike(
        new Step.Strike(fault, chance.between(1, usual + 1), fault.drops() && chance.coin()));
  }

  private void bulk() {
    int count =
        terms
            .contract()
            .limit()
            .filter(limit -> limit <= Contract.LARGEST_FILLABLE && chance.coin())
            .orElse(chance.pick(BULK_SIZES));
    draft.add(perhapsStruck(draft.bulk(swarm.subject(), count)));
  }

  /** Each entry of the schedule is repeated, so that a call often makes several moves in a row. */
  private void race() {
    List<Step.Invoke> invokes = new ArrayList<>();
    int racers = Math.max(2, clients);
    for (int at = 0, count = chance.between(2, racers + 2); at < count; at++) {
      boolean overflows = terms.profile().overflow() != null && chance.coin();
      Step.Invoke invoke =
          overflows
              ? draft.overflow(swarm.subject()).withClient(at % racers)
              : draft.invoke(at % racers, swarm.operation());
      invokes.add(perhapsStruck(invoke.withSplit(terms.watched() && chance.coin())));
    }
    List<Integer> schedule = new ArrayList<>();
    for (int turns = 3 * invokes.size(); turns > 0; turns--) {
      schedule.addAll(Collections.nCopies(chance.between(1, 3), chance.pick(invokes).id()));
    }
    draft.race(invokes, schedule);
  }

  private void freeRace() {
    int threads = chance.between(2, terms.processEach() ? MOST_PROCESSES : MOST_THREADS);
    List<Step.Invoke> invokes =
        IntStream.range(0, chance.between(threads, MOST_THREADS))
            .mapToObj(at -> draft.invoke(at % threads, swarm.operation()))
            .toList();
    draft.add(new Step.Race(Step.Mode.FREE, invokes, List.of()));
  }

  private void disrupt(Step.Disrupt step) {
    boolean rolling = step.fault() == Fault.UPGRADE_LAYER && terms.rollsUpgrades();
    draft.add(rolling && chance.coin() ? new Step.Disrupt(step.fault(), anyClient()) : step);
  }

  private void advance() {
    Contract.Expiry expiry = terms.contract().expiry();
    List<Duration> spans =
        expiry == null
            ? List.of(Duration.ofMinutes(2), Duration.ofDays(chance.between(1, 400)))
            : List.of(
                Lifetime.surelyAlive(expiry),
                Lifetime.surelyGone(expiry),
                Duration.ofMillis(1 + expiry.ttl().toMillis() * chance.between(1, 9) / 10));
    draft.add(new Step.Advance(chance.pick(spans)));
  }
}
