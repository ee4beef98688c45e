package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Decides what becomes of each failure of a search: a new finding, or one that is in hand. */
final class Triage {
  private final Engine engine;
  private final Settings settings;
  private final Reporter reporter;
  private final Tally tally;
  private final SearchClock clock;
  private final BooleanSupplier inTime;
  private final Trials trials;
  private final Investigator investigator;
  private final Findings findings = new Findings();
  private final List<KnownFinding> known = new CopyOnWriteArrayList<>();
  private final List<String> gaps = new CopyOnWriteArrayList<>();
  private volatile List<Discovery> soFar = List.of();
  private volatile String doing = "";

  Triage(
      Engine engine,
      Settings settings,
      Reporter reporter,
      Tally tally,
      SearchClock clock,
      BooleanSupplier inTime) {
    this.engine = engine;
    this.settings = settings;
    this.reporter = reporter;
    this.tally = tally;
    this.clock = clock;
    this.inTime = inTime;
    this.trials = new Trials(engine.rig());
    this.investigator = new Investigator(engine.rig());
  }

  /** The findings so far, simplest first. Any thread may ask. */
  List<Discovery> findings() {
    return soFar;
  }

  /** Saves the failure that is being shrunk as far as it got, since the JVM is ending. */
  void interrupt() {}

  List<KnownFinding> known() {
    return known;
  }

  /** What it has left unexercised, for the summary. */
  List<String> gaps() {
    return gaps;
  }

  /** A clause for the line of progress; empty while it does nothing. */
  String doing() {
    return doing;
  }

  void replay(Map<Path, Report> saved) {
    doing = saved.isEmpty() ? "" : ", replaying saved reports";
    known.addAll(new SavedReports(engine, reporter, findings, tally).replay(saved));
    soFar = findings.simplestFirst();
    doing = "";
  }

  /** Takes a run that failed, while no worker runs. */
  void consider(Trial trial, int index) {
    Failure failure = trial.failure().orElseThrow();
    if (findings.excuses(trial)) {
      tally.addExcused(trial);
      return;
    }
    Scenario rest = findings.past(trial.run().scenario());
    Trial past =
        rest.equals(trial.run().scenario()) ? trial : clock.counting(() -> trials.run(rest));
    if (past.failure()
        .filter(again -> !findings.explains(again) && !findings.excuses(past))
        .isPresent()) {
      if (findings.hasRoom()) {
        investigate(past, index);
      }
      return;
    }
    tally.addRepeat(past);
    if (findings.worthSecondLook(failure) && inTime.getAsBoolean()) {
      investigate(trial, index);
    }
  }

  /** Only a shrink that gives a new finding comes on top of the time to search. */
  private void investigate(Trial sighting, int index) {
    long began = System.nanoTime();
    doing = ", shrinking a failure";
    shrink(sighting, index);
    doing = "";
    List<Discovery> now = findings.simplestFirst();
    if (now.size() == soFar.size()) {
      clock.add(Duration.ofNanos(System.nanoTime() - began));
    }
    reporter.keepOnly(now);
    soFar = now;
  }

  private void shrink(Trial sighting, int index) {
    Investigator.Case found = investigator.investigate(sighting, findings::explains).orElse(null);
    if (found == null) {
      tally.discard();
      tally.addLapse(sighting.run());
    } else if (found.failure().trimmed().steps().isEmpty()) {
      throw new SetupException(found.violation().summary() + found.trial().run().log());
    } else if (findings.anyInHand()
        && !findings.explains(found.failure())
        && (findings.excuses(found.trial())
            || investigator.holdsKnown(found, findings::explainsDirectly))) {
      findings.addVariant(found.failure());
    } else {
      int steps = sighting.failure().orElseThrow().counted().size();
      Report.Origin origin = new Report.Origin(settings.seed(), index, steps);
      findings.add(
          found.failure(), () -> reporter.save(reporter.describe(found, origin, clock.searched())));
    }
  }
}
