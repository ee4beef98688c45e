package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Lists the cases in which time passes, or the layer or its server is replaced. */
final class LifetimeCases {

  private LifetimeCases() {}

  /** For each of these faults that falls between calls, each write before it and after it. */
  static List<List<SmallCase>> events(ScenarioTerms terms, Predicate<Fault> wanted) {
    List<Step> events = new ArrayList<>();
    for (Fault fault : terms.faults().stream().filter(wanted).sorted().toList()) {
      if (!fault.hitsRequest()) {
        events.addAll(terms.disruptions(fault));
      }
      if (fault == Fault.UPGRADE_LAYER && terms.rollsUpgrades()) {
        events.add(new Step.Disrupt(fault, 1));
      }
    }
    return events.stream()
        .map(
            event ->
                Form.writes(terms).stream()
                    .map(form -> SmallCase.of(draft -> before(event, form, draft)))
                    .toList())
        .toList();
  }

  private static void before(Step event, Form form, CaseDraft draft) {
    Subject alice = draft.alice();
    draft.call(draft.write(alice));
    draft.call(form.on(alice, draft)).add(event);
    draft.readBack(1, alice).call(1, draft.write(draft.sibling()));
    draft.call(1, form.on(alice, draft)).call(draft.overview(alice));
  }

  /** Each operation, and a read on each side of the deadlines that it may have set. */
  static List<SmallCase> deadlines(ScenarioTerms terms) {
    Contract.Expiry expiry = terms.contract().expiry();
    List<SmallCase> cases = new ArrayList<>();
    if (terms.clock() == ScenarioTerms.ClockMoves.IMPOSSIBLE) {
      return cases;
    }
    for (Form form : Form.all(terms)) {
      if (expiry == null) {
        cases.add(SmallCase.of(draft -> before(new Step.Advance(Lifetime.LONG), form, draft)));
      } else {
        around(expiry, form, terms, cases);
      }
    }
    return cases;
  }

  /**
   * An item of each class of value, since a layer may keep some apart, with a life of their own.
   */
  static List<SmallCase> ofValues(ScenarioTerms terms) {
    Contract.Expiry expiry = terms.contract().expiry();
    if (expiry == null || terms.clock() != ScenarioTerms.ClockMoves.FREE) {
      return List.of();
    }
    Duration half = Duration.ofMillis(1 + Lifetime.surelyGone(expiry).toMillis() / 2);
    return ValueCases.eachClass(
        terms,
        (payload, draft) -> {
          Subject alice = draft.alice();
          draft.call(draft.write(alice, payload)).add(new Step.Advance(half));
          Form refresh =
              Form.writes(terms).stream()
                  .filter(form -> form.type().has(Trait.EDITS))
                  .reduce((first, last) -> last)
                  .orElse(Form.staple(terms));
          draft.call(refresh.on(alice, draft)).readBack(0, alice).add(new Step.Advance(half));
          draft.readBack(0, alice).outliveTheTtl();
        });
  }

  /**
   * Each write that a fault breaks off, perhaps before it has set its expiry or noted its session.
   */
  static List<SmallCase> halfWritten(Survey survey) {
    ScenarioTerms terms = survey.terms;
    List<SmallCase> cases = new ArrayList<>();
    if (terms.contract().expiry() != null && terms.clock() != ScenarioTerms.ClockMoves.IMPOSSIBLE) {
      cases.addAll(halfWritten(survey, CaseDraft::outliveTheTtl));
    }
    Form.writes(terms).stream()
        .filter(form -> form.type().spansSessions())
        .forEach(
            erasure ->
                cases.addAll(
                    halfWritten(survey, draft -> draft.call(erasure.on(draft.alice(), draft)))));
    return cases;
  }

  private static List<SmallCase> halfWritten(Survey survey, Consumer<CaseDraft> removal) {
    ScenarioTerms terms = survey.terms;
    StruckCases cases = new StruckCases(survey);
    for (Form form : Form.writes(terms)) {
      for (Start start : List.of(Start.EMPTY, Start.UNREAD)) {
        for (Step.Strike strike : FaultCase.strikes(terms, survey.requests(form, start), 0)) {
          if (strike.request() > 1 || strike.fault() == Fault.DROP_REPLY) {
            cases.add(
                form,
                start,
                strike,
                SmallCase.of(draft -> removal.accept(breakOff(start, form, strike, draft))));
          }
        }
      }
    }
    return cases.list();
  }

  /** Nothing reads or writes after the fault, since that could make up for what it kept off. */
  private static CaseDraft breakOff(Start start, Form form, Step.Strike strike, CaseDraft draft) {
    start.prepare(draft.alice(), draft);
    return draft.add(form.invoke(0, draft.alice(), draft).withStrike(strike));
  }

  /** All these cases stop at the same times, so that one scenario holds them and waits once. */
  private static void around(
      Contract.Expiry expiry, Form form, ScenarioTerms terms, List<SmallCase> cases) {
    Duration alive = Lifetime.surelyAlive(expiry);
    // The calls of the other cases take time too.
    alive = alive.minus(Collections.min(List.of(Duration.ofSeconds(3), alive.dividedBy(4))));
    Duration gone = Lifetime.surelyGone(expiry);
    Duration midway = Duration.ofMillis(Math.max(1, alive.toMillis() * 3 / 5));
    SortedSet<Duration> stops = new TreeSet<>(List.of(Duration.ZERO, midway, alive, gone));
    if (terms.clock() == ScenarioTerms.ClockMoves.FREE) {
      stops.addAll(List.of(midway.plus(alive), midway.plus(gone)));
    }
    // Where the clock jumps, a call after the end is one from the expired start.
    boolean waits = terms.clock() == ScenarioTerms.ClockMoves.WAITED;
    for (Duration called :
        waits ? List.of(midway, Duration.ZERO, gone) : List.of(midway, Duration.ZERO)) {
      List<Duration> later =
          stops.stream()
              .filter(stop -> stop.compareTo(called) > 0 && !stop.equals(midway))
              .toList();
      // A read that may refresh would hide what a later one is to show.
      boolean oneEach = expiry.refreshOn().contains(Contract.Access.READ) && !later.isEmpty();
      for (List<Duration> read : oneEach ? later.stream().map(List::of).toList() : List.of(later)) {
        cases.add(SmallCase.of(new Timetable(stops, Start.UNREAD, form, called, read)));
        if (called.equals(midway) && form.isStaple()) {
          cases.add(SmallCase.of(new Timetable(stops, Start.FULL, form, called, read)));
        }
        if (called.isZero() && form.type().writes()) {
          cases.add(SmallCase.of(new Timetable(stops, Start.EMPTY, form, called, read)));
        }
      }
    }
  }

  private record Timetable(
      SortedSet<Duration> stops, Start start, Form form, Duration called, List<Duration> read)
      implements Consumer<CaseDraft> {
    @Override
    public void accept(CaseDraft draft) {
      start.prepare(draft.alice(), draft);
      Duration now = Duration.ZERO;
      for (Duration stop : stops) {
        if (!stop.isZero()) {
          draft.add(new Step.Advance(stop.minus(now)));
        }
        now = stop;
        if (stop.equals(called)) {
          draft.call(form.on(draft.alice(), draft));
        }
        if (read.contains(stop) && start == Start.FULL) {
          // Items that have expired may still take the place of those that have not.
          draft.readInEveryWay(draft.alice());
        } else if (read.contains(stop)) {
          draft.readBack(0, draft.alice());
        }
      }
    }
  }
}
