package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.check.Verdict.Violation;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.similarity.Signature;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of each failure of a search: a new finding, or one that is in hand. */
public final class Triage {
  /** The time that the search has. */
  public interface TimeLimit {
    boolean hasTime();

    /** What remains of a time that the user gave. */
    Duration left();
  }

  /** Takes the failures that lead to no new finding. */
  public interface Counts {
    /** One met a bug in hand. This is a run of its scenario without what that bug needs. */
    void addRepeat(JudgedRun rest);

    /** One was an error or a hang that did not come back. */
    void addDropped(Run run);
  }

  /** A failure that is being shrunk. */
  private record Work(Shrinking shrinking, Report.Origin origin) {}

  private final Setup setup;
  private final Reporter reporter;
  private final long seed;
  private final TimeLimit time;
  private final Counts counts;
  private final KnownCases known;
  private final DistinctFindings findings = new DistinctFindings();
  private volatile List<ReportedFinding> published = List.of();
  private volatile @Nullable Work work;
  private boolean interrupted;

  public Triage(Setup setup, Reporter reporter, long seed, TimeLimit time, Counts counts) {
    this.setup = setup;
    this.reporter = reporter;
    this.seed = seed;
    this.time = time;
    this.counts = counts;
    this.known = new KnownCases(setup);
  }

  /** The findings so far, simplest first. Any thread may ask. */
  public List<ReportedFinding> findings() {
    return published;
  }

  /** A clause for the line of progress; empty while nothing is shrunk. Any thread may ask. */
  public String progress() {
    Work now = work;
    return now == null ? "" : ", shrinking a failure: " + now.shrinking.progress();
  }

  /** Takes a failure that there has been no time to look at, unless another is in hand. */
  public synchronized void hold(FailedRun failed, int number) {
    if (work == null && published.isEmpty()) {
      work = new Work(new Shrinking(setup, failed), origin(failed, number));
    }
  }

  private Report.Origin origin(FailedRun failed, int number) {
    return new Report.Origin(seed, number, failed.failure().counted().size());
  }

  /** Saves the failure that is being shrunk as far as it got, since the JVM is ending. */
  public synchronized void interrupt() {
    Work cut = work;
    if (cut != null) {
      ReportedFinding last = reporter.describeUnfinished(cut.shrinking.simplest(), cut.origin);
      published = Stream.concat(published.stream(), Stream.of(save(last))).toList();
    }
    interrupted = true;
  }

  /** Takes a report that is marked as known, with a run in which it showed, if any did. */
  public void addKnown(Report report, @Nullable FailedRun shown) {
    known.add(report, shown);
    findings.addKnown(report.signature());
    if (shown != null) {
      findings.addKnown(Signature.of(shown.failure().violation(), shown.failure().trimmed()));
    }
  }

  /** Whether the failure shrinks to a case that is marked as known. */
  public boolean isKnown(FailedRun failed) {
    return known.unexcused(new Shrinking(setup, failed)).isEmpty();
  }

  /** Takes a saved report that still fails. It is among the findings once they are published. */
  public void addSaved(Path file, Report report, FailedRun failed, Replay replay) {
    // Telling a stale read from a loss takes seconds, and the report has told it already.
    Violation violation =
        failed.anomaly() == report.anomaly()
            ? failed.failure().violation()
            : StaleReads.named(setup, failed.failure());
    MinimalCase found = new MinimalCase(failed, violation, replay);
    findings.addSaved(found.failure(), reporter.describe(found, report.origin()).in(file));
  }

  public synchronized void publish() {
    work = null;
    if (!interrupted) {
      published = findings.simplestFirst();
      reporter.keepOnly(published);
    }
  }

  /** Takes a failed run of the scenario with this number, while no worker runs. */
  public void consider(FailedRun failed, int number) {
    if (findings.isEmpty() || (!known.isEmpty() && findings.looksNew(failed) && hasRoom())) {
      decide(failed, number);
    } else {
      group(failed, number);
    }
  }

  private boolean hasRoom() {
    return findings.hasRoom() && time.hasTime();
  }

  /** Shrinks the failure and, if that is a known one, what lies behind it. */
  private void decide(FailedRun failed, int number) {
    if (investigate(failed, number)) {
      JudgedRun rest = runWithoutBugsInHand(failed);
      rest.asFailed()
          .filter(behind -> !rest.equals(failed.judged()) && findings.looksNew(behind))
          .ifPresentOrElse(behind -> decide(behind, number), () -> counts.addRepeat(rest));
    }
  }

  /** The check fails anyway, so a guess may say that this failure is one that is in hand. */
  private void group(FailedRun failed, int number) {
    if (findings.allows(failed)) {
      counts.addRepeat(failed.judged());
      return;
    }
    JudgedRun rest = runWithoutBugsInHand(failed);
    Optional<FailedRun> other = rest.asFailed().filter(findings::looksNew);
    if (other.isEmpty()) {
      counts.addRepeat(rest);
      if (findings.worthSecondLook(failed.failure()) && time.hasTime()) {
        investigate(failed, number);
      }
    } else if (hasRoom()) {
      investigate(other.get(), number);
    }
  }

  /** The failed run itself if its scenario has nothing that a bug in hand depends on. */
  private JudgedRun runWithoutBugsInHand(FailedRun failed) {
    Scenario scenario = failed.run().scenario();
    Scenario rest = findings.avoidedIn(scenario);
    return rest.equals(scenario) ? failed.judged() : new ScenarioRunner(setup).run(rest);
  }

  /** Returns whether a known case excuses it. */
  private boolean investigate(FailedRun failed, int number) {
    // Only the shrink that the verdict hangs on goes on past the time to search.
    Shrinking shrinking =
        findings.isEmpty()
            ? new Shrinking(setup, failed)
            : new Shrinking(setup, failed, time.left());
    Work begun = new Work(shrinking, origin(failed, number));
    work = begun;
    Optional<FailedRun> unexcused = known.unexcused(shrinking);
    unexcused.ifPresent(own -> report(begun, own));
    publish();
    return unexcused.isEmpty();
  }

  private void report(Work begun, FailedRun own) {
    // A new finding must not turn into a known one as it shrinks.
    Predicate<FailedRun> notKnown =
        known.isEmpty()
            ? any -> true
            : known.standsFor(own).or(failed -> !findings.resembles(failed.failure()));
    // An error that does not come back is dropped, but never a wrong answer that came with it.
    Shrinking shrinking = begun.shrinking;
    MinimalCase found =
        shrinking
            .minimalCase(own, findings::resembles, notKnown)
            .or(() -> shrinking.wrongAnswer().flatMap(wrong -> minimalAnswer(wrong, notKnown)))
            .orElse(null);
    if (found == null) {
      counts.addDropped(shrinking.original().run());
    } else if (found.failure().trimmed().steps().isEmpty()) {
      throw new SetupException(found.violation().summary() + found.run().log());
    } else if (isVariant(found.failed())) {
      findings.addVariant(found.failure());
    } else {
      findings.add(found.failure(), () -> save(reporter.describe(found, begun.origin)));
    }
  }

  private Optional<MinimalCase> minimalAnswer(FailedRun wrong, Predicate<FailedRun> notKnown) {
    Shrinking shrinking = new Shrinking(setup, wrong);
    Predicate<FailedRun> wanted = notKnown.and(failed -> !failed.brokeDown());
    return known
        .unexcused(shrinking)
        .flatMap(own -> shrinking.minimalCase(own, findings::resembles, wanted));
  }

  /** Whether a minimal case is a finding by another name: a little simpler, it shows that one. */
  private boolean isVariant(FailedRun minimal) {
    return !findings.isEmpty()
        && !findings.explains(minimal.failure())
        && (findings.allows(minimal)
            || new Shrinking(setup, minimal).isNextTo(findings::explainsDirectly));
  }

  private synchronized ReportedFinding save(ReportedFinding finding) {
    return interrupted ? finding : reporter.save(finding);
  }
}
