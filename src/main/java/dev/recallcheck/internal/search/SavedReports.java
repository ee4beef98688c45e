package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.Replay;
import dev.recallcheck.internal.judge.ReportReplay;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.triage.KnownCases;
import dev.recallcheck.internal.triage.Triage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reports in a check's folder. Those that are its own are replayed before it searches. */
final class SavedReports implements Strategy {
  private static final int MOST_FILES_NAMED = 20;

  private final Setup setup;
  private final Triage triage;

  private final Map<Path, Report> own = new TreeMap<>();

  /** The names of the other files, by what they were saved for. */
  private final Map<String, List<String>> passedOver = new TreeMap<>();

  private final List<KnownFinding> known = new CopyOnWriteArrayList<>();
  private volatile boolean replayed;

  /** {@code names} accepts those that the check may have saved its reports under. */
  SavedReports(Setup setup, Map<Path, Report> reports, Predicate<String> names, Triage triage) {
    this.setup = setup;
    this.triage = triage;

    for (Path file : reports.keySet()) {
      Report report = reports.get(file);
      String owner = otherOwner(report, names);
      if (owner == null) {
        own.put(file, about(file, () -> report.with(setup.contract().additions())));
      } else {
        String name = Show.visible(String.valueOf(file.getFileName()));
        passedOver.computeIfAbsent(owner, key -> new ArrayList<>()).add(name);
      }
    }
  }

  private @Nullable String otherOwner(Report report, Predicate<String> names) {
    if (!names.test(report.check())) {
      return "the check " + Show.quoted(report.check());
    }
    if (!report.server().sameAs(setup.server().type())) {
      return "the server " + report.server();
    }
    Memory memory = report.contract().memory();
    return memory == setup.contract().memory() ? null : memory.name() + " memory";
  }

  /** The reports that are not replayed, as entries of "not exercised". */
  List<String> gaps() {
    return passedOver.entrySet().stream().map(each -> gap(each.getKey(), each.getValue())).toList();
  }

  private static String gap(String owner, List<String> files) {
    int named = Math.min(files.size(), MOST_FILES_NAMED);
    String more = named < files.size() ? " and " + (files.size() - named) + " more" : "";
    String names = String.join(", ", files.subList(0, named)) + more;
    return names + " (not replayed: saved for " + owner + ")";
  }

  List<KnownFinding> known() {
    return known;
  }

  boolean areReplayed() {
    return replayed;
  }

  /** Replays them all at once, since each that still fails is a finding even under "first". */
  @Override
  public boolean runNext(Search search) {
    if (replayed) {
      return false;
    }
    search.time.stopFor(() -> replayAll(search.tally), () -> search.settings.time() == null);
    return true;
  }

  private void replayAll(Tally tally) {
    // A known case may fail otherwise than its report says, and that may be a new bug.
    Map<Path, FailedRun> unexpected = new TreeMap<>();
    known.addAll(eachOwn(true, (file, report) -> replayKnown(file, report, unexpected)));
    eachOwn(false, this::replayRegression).forEach(tally::addSaved);
    triage.publish();
    replayed = true;
    unexpected.values().forEach(failed -> triage.consider(failed, 0));
  }

  private <T> List<T> eachOwn(boolean marked, BiFunction<Path, Report, T> replay) {
    return own.entrySet().stream()
        .filter(each -> (each.getValue().known() != null) == marked)
        .map(each -> about(each.getKey(), () -> replay.apply(each.getKey(), each.getValue())))
        .toList();
  }

  private static <T> T about(Path file, Supplier<T> work) {
    try {
      return work.get();
    } catch (SetupException e) {
      String name = Show.visible(file.toString());
      throw new SetupException("cannot replay " + name + ": " + e.getMessage(), e);
    }
  }

  /** A mark stops counting once its bug is gone, unless the bug only ever showed by chance. */
  private KnownFinding replayKnown(Path file, Report report, Map<Path, FailedRun> unexpected) {
    Predicate<FailedRun> counts =
        failed -> {
          boolean shows = KnownCases.shows(report, failed.failure());
          if (!shows) {
            unexpected.putIfAbsent(file, failed);
          }
          return shows;
        };
    FailedRun shown =
        new ReportReplay(setup, report, counts).run(1, report.replaysNeeded()).failed();
    if (shown != null || report.byChance()) {
      triage.addKnown(report, shown);
    }
    String reason = Objects.requireNonNull(report.known());
    return new KnownFinding(Words.of(report.anomaly()), file.toString(), reason, shown != null);
  }

  /** A case that is aimed anew, or whose shrink was cut short, may only meet a known bug. */
  private Replay replayRegression(Path file, Report report) {
    Predicate<FailedRun> counts =
        failed ->
            (report.replays() > 0 && failed.run().scenario().equals(report.scenario()))
                || !triage.isKnown(failed);
    Replay replay =
        new ReportReplay(setup, report, counts).run(Report.USUAL_REPLAYS, report.replaysNeeded());
    if (replay.failed() != null) {
      triage.addSaved(file, report, replay.failed(), replay);
    }
    return replay;
  }
}
