package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Kind;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The faults and clock moves of one scenario. */
final class Mishaps {
  private static final List<Duration> SPANS =
      List.of(
          Duration.ofMinutes(2),
          Duration.ofHours(2),
          Duration.ofDays(2),
          Duration.ofDays(40),
          Duration.ofDays(400));

  private final Dice dice;
  private final Terms terms;
  private final List<Fault> strikes;
  private final List<Fault> disruptions;
  private final boolean time;
  private int waits;

  Mishaps(Dice dice, Terms terms) {
    this.dice = dice;
    this.terms = terms;
    List<Fault> possible = Stream.of(Fault.values()).filter(terms.faults()::contains).toList();
    List<Fault> on = new ArrayList<>();
    if (!possible.isEmpty() && dice.percent(45)) {
      on.add(dice.pick(possible));
      on.addAll(dice.some(possible, 15));
    }
    this.strikes = on.stream().filter(Fault::hitsRequest).toList();
    this.disruptions = on.stream().filter(fault -> !fault.hitsRequest()).toList();
    this.time =
        switch (terms.clock()) {
          case FREE -> dice.percent(terms.contract().expiry() == null ? 25 : 45);
          case WAITED -> dice.percent(10);
          case IMPOSSIBLE -> false;
        };
  }

  boolean hasFaults() {
    return !strikes.isEmpty() || !disruptions.isEmpty();
  }

  /** Perhaps aims a fault at one of the invocation's requests. */
  Step.Invoke strike(Step.Invoke invoke) {
    Kind kind = invoke.operation().kind();
    if (strikes.isEmpty() || !dice.percent(kind.writes() ? 35 : 20)) {
      return invoke;
    }
    int usual = terms.profile().requests().getOrDefault(kind, 1);
    int request = dice.between(1, dice.percent(15) ? usual + 2 : usual);
    return invoke.withStrike(new Step.Strike(dice.pick(strikes), request));
  }

  /**
   * What happens after a phase.
   *
   * @param remaining about how many phases follow, so that a short scenario has its share too
   */
  List<Step> between(int remaining, int clients) {
    List<Step> steps = new ArrayList<>();
    if (!disruptions.isEmpty()
        && dice.percent(remaining == 0 ? 50 : Math.max(8, 60 / (remaining + 1)))) {
      Fault fault = dice.pick(disruptions);
      boolean rolling =
          fault == Fault.UPGRADE_LAYER
              && terms.contract().upgrades().contains(Contract.Upgrade.ROLLING)
              && dice.percent(60);
      steps.add(new Step.Disrupt(fault, rolling ? dice.between(0, clients - 1) : null));
    }
    boolean affordable = terms.clock() != Terms.ClockMoves.WAITED || waits < 2;
    if (time && affordable && dice.percent(remaining == 0 ? 70 : 35)) {
      waits++;
      steps.add(new Step.Advance(span()));
    }
    return steps;
  }

  /** Two of the shorter moves pass the deadline together, which shows whether it was refreshed. */
  private Duration span() {
    Contract.Expiry expiry = terms.contract().expiry();
    if (expiry == null) {
      Duration deadline = terms.contract().visibility().deadline();
      return deadline != null && dice.percent(40) ? deadline.multipliedBy(2) : dice.pick(SPANS);
    }
    int percent = dice.pick(List.of(25, 60, 60, 60, 60, 95, 105, 105, 150));
    Duration span = expiry.ttl().multipliedBy(percent).dividedBy(100);
    Duration surelyPast = expiry.ttl().plusMillis(Lifetime.MARGIN_MILLIS + 100);
    return Duration.ofMillis(
        (percent > 100 && span.compareTo(surelyPast) < 0 ? surelyPast : span).toMillis()
            + (span.toMillis() == 0 ? 1 : 0));
  }
}
