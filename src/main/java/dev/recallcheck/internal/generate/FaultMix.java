package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Adds the faults and clock moves to the steps of one scenario. */
final class FaultMix {
  private static final List<Duration> SPANS =
      List.of(
          Duration.ofMinutes(2),
          Duration.ofHours(2),
          Duration.ofDays(2),
          Duration.ofDays(40),
          Duration.ofDays(400));

  /** How many clock moves a scenario may have where each is waited out. */
  private static final int MOST_WAITS = 2;

  private final Chance chance;
  private final ScenarioTerms terms;
  private final Theme theme;
  private final List<Step> steps;
  private final List<Fault> strikes;
  private final List<Fault> disruptions;
  private final boolean movesClock;
  private int waits;

  FaultMix(Chance chance, ScenarioTerms terms, Theme theme, List<Step> steps) {
    this.chance = chance;
    this.terms = terms;
    this.theme = theme;
    this.steps = steps;
    List<Fault> possible = terms.faults().stream().sorted().toList();
    List<Fault> on = new ArrayList<>();
    if (theme == Theme.STRIKES || (theme == Theme.DUELS && chance.percent(30))) {
      possible.stream().filter(Fault::hitsRequest).forEach(on::add);
    } else if (theme == Theme.REWRITES) {
      possible.stream().filter(fault -> !fault.hitsRequest()).forEach(on::add);
    } else if (!possible.isEmpty()
        && chance.percent(theme == Theme.SWARM || theme == Theme.MIXED ? 60 : 20)) {
      on.add(chance.pick(possible));
      on.addAll(chance.some(possible, 15));
    }
    this.strikes = on.stream().filter(Fault::hitsRequest).toList();
    this.disruptions = on.stream().filter(fault -> !fault.hitsRequest()).toList();
    this.movesClock = terms.clock() == ScenarioTerms.ClockMoves.FREE && chance.percent(30);
  }

  boolean hasStrikes() {
    return !strikes.isEmpty();
  }

  /** Perhaps aims a fault at one of the invocation's requests. */
  Step.Invoke strike(Step.Invoke invoke) {
    boolean writes = invoke.operation().type().writes();
    return strike(invoke, !writes ? 20 : theme == Theme.STRIKES ? 85 : 35);
  }

  Step.Invoke strike(Step.Invoke invoke, int percent) {
    if (strikes.isEmpty() || !chance.percent(percent)) {
      return invoke;
    }
    int usual = terms.profile().requests().getOrDefault(invoke.operation().type(), 1);
    int request = chance.between(1, chance.percent(10) ? usual + 2 : usual);
    Fault fault = chance.pick(strikes);
    boolean drops = fault == Fault.DROP_REQUEST || fault == Fault.DROP_REPLY;
    return invoke.withStrike(new Step.Strike(fault, request, drops && chance.percent(50)));
  }

  /** With the given percent, a fault between calls, if the scenario has any turned on. */
  void disrupt(int percent, int clients) {
    if (disruptions.isEmpty() || !chance.percent(percent)) {
      return;
    }
    Fault fault = chance.pick(disruptions);
    boolean rolling =
        fault == Fault.UPGRADE_LAYER
            && terms.contract().upgrades().contains(Contract.Upgrade.ROLLING)
            && chance.percent(60);
    steps.add(new Step.Disrupt(fault, rolling ? chance.between(0, clients - 1) : null));
  }

  /** A fault that leaves every client a new instance, if the scenario has one turned on. */
  void reopen() {
    List<Fault> faults = disruptions.stream().filter(fault -> !fault.stopsServer()).toList();
    if (!faults.isEmpty()) {
      steps.add(new Step.Disrupt(chance.pick(faults), null));
    }
  }

  /** Perhaps a clock move, if the scenario has them turned on. */
  void perhapsAdvance() {
    if (movesClock && chance.percent(30)) {
      advance();
    }
  }

  void advance() {
    if (terms.clock() != ScenarioTerms.ClockMoves.WAITED || waits++ < MOST_WAITS) {
      Contract.Expiry expiry = terms.contract().expiry();
      steps.add(new Step.Advance(expiry == null ? anySpan() : spanOfLife(expiry)));
    }
  }

  /** A move after which nothing with a time to live may be left, unless it would be waited out. */
  void expireAll() {
    Contract.Expiry expiry = terms.contract().expiry();
    if (expiry != null
        && (terms.clock() == ScenarioTerms.ClockMoves.FREE || theme == Theme.AGEING)) {
      steps.add(new Step.Advance(Lifetime.surelyGone(expiry)));
    }
  }

  private Duration anySpan() {
    Duration deadline = terms.contract().visibility().deadline();
    return deadline != null && chance.percent(40) ? deadline.multipliedBy(2) : chance.pick(SPANS);
  }

  /**
   * A move to just before the deadline of what was written last, or just past it, or a part of the
   * way: two of those pass the deadline together, which shows whether it was refreshed.
   */
  private Duration spanOfLife(Contract.Expiry expiry) {
    int roll = chance.between(1, 10);
    if (roll > 7) {
      return roll > 9 ? Lifetime.surelyGone(expiry) : Lifetime.surelyAlive(expiry);
    }
    Duration part = expiry.ttl().multipliedBy(roll > 1 ? 60 : 25).dividedBy(100);
    return Duration.ofMillis(Math.max(1, part.toMillis()));
  }
}
