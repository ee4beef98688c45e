package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.similarity.CaseKey;
import dev.recallcheck.internal.similarity.EquivalentCases;
import dev.recallcheck.internal.similarity.FailureComparison;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The cases that are marked as known. They excuse a failure only if it shrinks to one of them, with
 * a failing run for each step of the way.
 */
public final class KnownCases {
  /** Where chance has a part, a shrink may stop early by bad luck, and so is begun again. */
  private static final int ROUNDS_BY_CHANCE = 3;

  private final Setup setup;
  private final Contract notAtomic;
  private final List<Mark> marks = new ArrayList<>();

  /** The minimal cases that have led to a known one, so that the way need not be gone again. */
  private final Map<List<Object>, Shown> shown = new HashMap<>();

  private record Shown(Failure minimal, Mark mark) {}

  private final class Mark {
    final Report report;
    final @Nullable FailedRun replayed;
    final CaseKey key;
    private @Nullable CaseKey plainKey;

    Mark(Report report, @Nullable FailedRun replayed) {
      this.report = report;
      this.replayed = replayed;
      this.key =
          replayed == null
              ? CaseKey.of(report.anomaly(), report.scenario())
              : CaseKey.of(replayed.failure());
    }

    boolean isCaseOf(Failure failure) {
      if (failure.anomaly() != key.anomaly() || !shows(report, failure)) {
        return false;
      }
      if (plainKey == null) {
        plainKey =
            replayed == null ? key : CaseKey.of(plain(new Shrinking(setup, replayed), replayed));
      }
      return List.of(key, plainKey).contains(CaseKey.of(failure));
    }
  }

  KnownCases(Setup setup) {
    this.setup = setup;
    this.notAtomic = Contracts.with(setup.contract(), "atomic: []");
  }

  /** Whether a failure has the anomaly and the exception that a report names. */
  public static boolean shows(Report report, Failure failure) {
    if (report.anomaly() != failure.anomaly()) {
      // A stale read gets its name only after a wait, so a run shows it under another.
      return report.anomaly() == Anomaly.STALE_READ && failure.violation().mayBeStale();
    }
    return failure.anomaly() == Anomaly.ERROR
        ? FailureComparison.sameException(report.summary(), report.scenario(), failure)
        : report.invariant().equals(failure.violation().invariant());
  }

  /** Adds a report, with a run in which it showed; null if it shows only by chance, and did not. */
  void add(Report report, @Nullable FailedRun replayed) {
    marks.add(new Mark(report, replayed));
  }

  boolean isEmpty() {
    return marks.isEmpty();
  }

  /** The failure as far as it shrinks and stays the same, or empty if it is a known one. */
  Optional<FailedRun> unexcused(Shrinking shrinking) {
    FailedRun start = towardsKnownRace(shrinking).orElse(shrinking.original());
    FailedRun minimal = start;
    for (int round = 0; round < ROUNDS_BY_CHANCE && !isEmpty(); round++) {
      int tries = round == 0 ? 1 : Shrinking.TRIES_BY_CHANCE;
      minimal = shrink(shrinking, minimal, tries, standsFor(start));
      Mark mark = reached(shrinking, minimal, tries).orElse(null);
      if (mark != null) {
        shown.put(CaseKey.exact(minimal.failure()), new Shown(minimal.failure(), mark));
        return lasting(shrinking, mark);
      }
      if (!minimal.ranFreely()
          && marks.stream().noneMatch(each -> byChanceUnderGate(each.report))) {
        break;
      }
    }
    return Optional.of(minimal);
  }

  /** Tells the failures that are still this one, and that a known case would excuse it by. */
  Predicate<FailedRun> standsFor(FailedRun first) {
    return same(first).and(asGrave(first));
  }

  /** A failure of many free threads, cut to two calls like those of a known race. */
  private Optional<FailedRun> towardsKnownRace(Shrinking shrinking) {
    FailedRun original = shrinking.original();
    Scenario many = original.failure().trimmed();
    Step.Mode mode = setup.gated() ? Step.Mode.EXPLORED : Step.Mode.FREE;
    return marks.stream()
        .flatMap(mark -> EquivalentCases.pairsLike(mark.report.scenario(), many, mode))
        .flatMap(pair -> shrinking.failing(pair, 1, akin(original)).stream())
        .findFirst();
  }

  private Predicate<FailedRun> akin(FailedRun first) {
    boolean partial = isPartial(first);
    return asGrave(first)
        .and(
            failed ->
                FailureComparison.akin(
                    first.failure(), failed.failure(), partial && isPartial(failed)));
  }

  private static boolean byChanceUnderGate(Report report) {
    return report.byChance() && !report.scenario().races(Step.Mode.FREE);
  }

  /** A known stale read excuses nothing that stays wrong, though at first the two look alike. */
  private Optional<FailedRun> lasting(Shrinking shrinking, Mark mark) {
    FailedRun original = shrinking.original();
    Predicate<FailedRun> lasts = failed -> StaleReads.staysWrong(setup, failed.failure());
    return mark.report.anomaly() == Anomaly.STALE_READ && lasts.test(original)
        ? Optional.of(
            shrinking.shrink(original, 1, f -> false, same(original).and(lasts), f -> false))
        : Optional.empty();
  }

  /** Only a case that has nothing to spare may change its anomaly on the way to a known one. */
  private Optional<Mark> reached(Shrinking shrinking, FailedRun minimal, int tries) {
    Optional<Mark> own = markOf(shrinking, minimal);
    if (own.isPresent() || minimal.anomaly() == Anomaly.HANG || !racesInKnownCases(minimal)) {
      return own;
    }
    FailedRun akin =
        minimal.brokeDown() ? minimal : shrink(shrinking, minimal, tries, akin(minimal));
    return (akin.failure().equals(minimal.failure()) ? own : markOf(shrinking, akin))
        .or(() -> withKnownRival(shrinking, akin, tries));
  }

  /**
   * A call that throws when it is cut into, or that is not atomic, has a smallest case with each
   * rival. Any other wrong answer may be the rival's own doing.
   */
  private Optional<Mark> withKnownRival(Shrinking shrinking, FailedRun minimal, int tries) {
    Predicate<FailedRun> ofTheCall =
        minimal.brokeDown()
            ? failed -> FailureComparison.isOfInterruptedCall(failed.failure())
            : this::isPartial;
    if (!ofTheCall.test(minimal)) {
      return Optional.empty();
    }
    for (OperationType rival : typesInKnownRaces()) {
      Optional<Mark> mark =
          EquivalentCases.withRival(minimal.failure().counted(), rival)
              .flatMap(
                  other -> shrinking.failing(other, tries, akin(minimal).and(ofTheCall)).stream())
              .findFirst()
              .map(failed -> shrink(shrinking, failed, tries, same(failed).and(ofTheCall)))
              .flatMap(shrunk -> markOf(shrinking, shrunk));
      if (mark.isPresent()) {
        return mark;
      }
    }
    return Optional.empty();
  }

  /** A write that goes wrong when it is cut into has a bug of its own, whatever its rival has. */
  private boolean racesInKnownCases(FailedRun minimal) {
    return typesInKnownRaces().containsAll(FailureComparison.interruptedWrites(minimal.failure()));
  }

  private List<OperationType> typesInKnownRaces() {
    return marks.stream()
        .flatMap(mark -> mark.report.scenario().races().stream())
        .flatMap(race -> race.invokes().stream())
        .map(invoke -> invoke.operation().type())
        .distinct()
        .toList();
  }

  /** What only shows a part of a write is no excuse for anything worse. */
  private Predicate<FailedRun> asGrave(FailedRun first) {
    return isPartial(first) ? any -> true : failed -> !isPartial(failed);
  }

  private boolean isPartial(FailedRun failed) {
    Call witness = failed.failure().violation().witness();
    return witness != null
        && Checker.allows(notAtomic, failed.run().history().until(witness.end().order()));
  }

  private FailedRun shrink(
      Shrinking shrinking, FailedRun from, int tries, Predicate<FailedRun> wanted) {
    return shrinking.shrink(from, tries, f -> false, wanted, f -> shownBefore(f).isPresent());
  }

  private Optional<Mark> shownBefore(Failure failure) {
    boolean error = failure.anomaly() == Anomaly.ERROR;
    return Optional.ofNullable(shown.get(CaseKey.exact(failure)))
        .filter(before -> !error || FailureComparison.same(before.minimal, failure))
        .map(Shown::mark);
  }

  private Optional<Mark> markOf(Shrinking shrinking, FailedRun minimal) {
    return shownBefore(minimal.failure())
        .or(() -> markOf(minimal.failure()))
        .or(() -> markOf(plain(shrinking, minimal)));
  }

  private Optional<Mark> markOf(Failure failure) {
    return marks.stream().filter(mark -> mark.isCaseOf(failure)).findFirst();
  }

  /** The case without what it has only by chance. */
  private Failure plain(Shrinking shrinking, FailedRun minimal) {
    Failure plain = minimal.failure();
    for (UnaryOperator<Scenario> change : EquivalentCases.changes(setup.profile())) {
      Scenario changed = change.apply(plain.counted());
      if (!changed.equals(plain.counted())) {
        plain = shrinking.failing(changed, 1, same(minimal)).map(FailedRun::failure).orElse(plain);
      }
    }
    return plain;
  }

  private static Predicate<FailedRun> same(FailedRun first) {
    return failed -> FailureComparison.same(first.failure(), failed.failure());
  }
}
