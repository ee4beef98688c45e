package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Likeness;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of each failure of a search: a new finding, or one that is in hand. */
final class Triage {
  private static final int MOST_FILES_NAMED = 20;

  private final Engine engine;
  private final Settings settings;
  private final Reporter reporter;
  private final Tally tally;
  private final SearchClock clock;
  private final BooleanSupplier inTime;
  private final Trials trials;
  private final Investigator investigator;
  private final KnownCases cases;
  private final Findings findings = new Findings();
  private final List<KnownFinding> known = new CopyOnWriteArrayList<>();
  private final List<String> gaps = new CopyOnWriteArrayList<>();
  private volatile List<Discovery> soFar = List.of();
  private boolean interrupted;
  private volatile boolean replaying;
  private volatile @Nullable Work work;

  /** A failure that is being shrunk, and the number of its scenario. */
  private record Work(Shrinking shrinking, int index) {}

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
    this.trials = new Trials(engine.setup());
    this.investigator = new Investigator(engine.setup());
    this.cases = new KnownCases(engine.setup());
  }

  /** The findings so far, simplest first. Any thread may ask. */
  List<Discovery> findings() {
    return soFar;
  }

  /** Saves the failure that is being shrunk as far as it got, since the JVM is ending. */
  synchronized void interrupt() {
    Work cut = work;
    if (cut != null) {
      Discovery unfinished = reporter.unfinished(cut.shrinking.simplest(), origin(cut));
      soFar = Stream.concat(soFar.stream(), Stream.of(reporter.save(unfinished))).toList();
    }
    interrupted = true;
  }

  List<KnownFinding> known() {
    return known;
  }

  /** What it has left unexercised, for the summary. */
  List<String> gaps() {
    return gaps;
  }

  /** A clause for the line of progress; empty while it does nothing. */
  String doing() {
    Work now = work;
    if (now != null) {
      return ", shrinking a failure: " + now.shrinking.progress();
    }
    return replaying ? ", replaying saved reports" : "";
  }

  void replay(Map<Path, Report> saved) {
    engine.passedOver().forEach((owner, files) -> gaps.add(notReplayed(owner, files)));
    replaying = true;
    SavedReports reports = new SavedReports(engine, reporter, findings, cases, tally);
    known.addAll(reports.replay(saved));
    publish();
    replaying = false;
    reports.others().forEach(trial -> consider(trial, 0));
  }

  private static String notReplayed(String owner, List<Path> files) {
    int more = files.size() - MOST_FILES_NAMED;
    return files.stream()
            .limit(MOST_FILES_NAMED)
            .map(file -> Show.visible(String.valueOf(file.getFileName())))
            .collect(Collectors.joining(", "))
        + (more > 0 ? " and " + more + " more" : "")
        + " (not replayed: saved for "
        + owner
        + ")";
  }

  /** Takes a run that failed, while no worker runs. */
  void consider(Trial trial, int index) {
    if (findings.isEmpty() || (!cases.isEmpty() && looksNew(trial) && hasRoom())) {
      decide(trial, index);
    } else {
      group(trial, index);
    }
  }

  private boolean looksNew(Trial trial) {
    return trial
        .failure()
        .filter(f -> !findings.explains(f) && !findings.allows(trial))
        .isPresent();
  }

  private boolean hasRoom() {
    return findings.hasRoom() && inTime.getAsBoolean();
  }

  /** Shrinks the failure and, if that is a known one, what lies behind it. */
  private void decide(Trial trial, int index) {
    Trial next = trial;
    while (looksNew(next)) {
      if (!investigate(next, index)) {
        return;
      }
      Scenario rest = findings.past(next.run().scenario());
      if (rest.equals(next.run().scenario())) {
        break;
      }
      next = trials.run(rest);
    }
    tally.addRepeat(next);
  }

  /** The check fails anyway, so a guess may say that this failure is one that is in hand. */
  private void group(Trial trial, int index) {
    Failure failure = trial.failure().orElseThrow();
    if (findings.allows(trial)) {
      tally.addRepeat(trial);
      return;
    }
    Scenario rest = findings.past(trial.run().scenario());
    Trial past = rest.equals(trial.run().scenario()) ? trial : trials.run(rest);
    if (looksNew(past)) {
      if (hasRoom()) {
        investigate(past, index);
      }
      return;
    }
    tally.addRepeat(past);
    if (findings.worthSecondLook(failure) && inTime.getAsBoolean()) {
      investigate(trial, index);
    }
  }

  /** Returns whether a known case excuses it. */
  private boolean investigate(Trial sighting, int index) {
    Work begun = new Work(new Shrinking(engine.setup(), sighting, timeLimit()), index);
    work = begun;
    Optional<Trial> own = cases.unexcused(begun.shrinking);
    own.ifPresent(trial -> report(begun, trial));
    publish();
    return own.isEmpty();
  }

  /** Only the shrink that the verdict hangs on goes on past the time to search. */
  private BooleanSupplier timeLimit() {
    Duration time = settings.time();
    if (time == null || findings.isEmpty()) {
      return () -> false;
    }
    long end = System.nanoTime() + time.minus(clock.searched()).toNanos();
    return () -> System.nanoTime() - end > 0;
  }

  private synchronized void publish() {
    work = null;
    if (!interrupted) {
      soFar = findings.simplestFirst();
      reporter.keepOnly(soFar);
    }
  }

  private void report(Work begun, Trial own) {
    Failure first = own.failure().orElseThrow();
    Predicate<Trial> notKnown =
        trial -> cases.isEmpty() || isApart(first, trial.failure().orElseThrow());
    Investigator.Case found =
        investigator
            .investigate(begun.shrinking, own, findings::resembles, notKnown)
            .or(() -> wrongAnswer(begun.shrinking, notKnown))
            .orElse(null);
    if (found == null) {
      tally.discard();
      tally.addLapse(begun.shrinking.sighting().run());
    } else if (found.failure().trimmed().steps().isEmpty()) {
      throw new SetupException(found.violation().summary() + found.trial().run().log());
    } else if (!findings.isEmpty()
        && !findings.explains(found.failure())
        && (findings.allows(found.trial())
            || investigator.holdsKnown(found, findings::explainsDirectly))) {
      findings.addVariant(found.failure());
    } else {
      findings.add(
          found.failure(), () -> save(reporter.describe(found, origin(begun), clock.searched())));
    }
  }

  /** Whether a candidate keeps a new finding from turning into a known one. */
  private boolean isApart(Failure first, Failure found) {
    return Likeness.same(first, found) || !findings.resembles(found);
  }

  /** An error that does not come back is dropped, but never a wrong answer that came with it. */
  private Optional<Investigator.Case> wrongAnswer(Shrinking dropped, Predicate<Trial> notKnown) {
    return dropped
        .wrongAnswer()
        .map(trial -> new Shrinking(engine.setup(), trial))
        .flatMap(
            shrinking ->
                cases
                    .unexcused(shrinking)
                    .flatMap(
                        own ->
                            investigator.investigate(
                                shrinking,
                                own,
                                findings::resembles,
                                notKnown.and(trial -> !trial.brokeDown()))));
  }

  private synchronized Discovery save(Discovery finding) {
    return interrupted ? finding : reporter.save(finding);
  }

  private Report.Origin origin(Work begun) {
    int steps = begun.shrinking.sighting().failure().orElseThrow().counted().size();
    return new Report.Origin(settings.seed(), begun.index, steps);
  }
}
