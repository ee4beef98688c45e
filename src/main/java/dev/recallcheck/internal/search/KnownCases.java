package dev.recallcheck.internal.search;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.report.Report;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.CaseKey;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Likeness;
import dev.recallcheck.internal.shrink.Variants;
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
final class KnownCases {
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
    final @Nullable Trial replayed;
    final CaseKey key;
    private @Nullable CaseKey plainKey;

    Mark(Report report, @Nullable Trial replayed) {
      this.report = report;
      this.replayed = replayed;
      this.key =
          replayed == null
              ? CaseKey.of(report.anomaly(), report.scenario())
              : CaseKey.of(failure(replayed));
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
  static boolean shows(Report report, Failure failure) {
    if (report.anomaly() != failure.anomaly()) {
      // A stale read gets its name only after a wait, so a run shows it under another.
      return report.anomaly() == Anomaly.STALE_READ && Investigator.mayBeStale(failure);
    }
    return failure.anomaly() != Anomaly.ERROR
        || Likeness.sameException(report.summary(), report.scenario(), failure);
  }

  /** Adds a report, with a run in which it showed; null if it shows only by chance, and did not. */
  void add(Report report, @Nullable Trial replayed) {
    marks.add(new Mark(report, replayed));
  }

  boolean isEmpty() {
    return marks.isEmpty();
  }

  /** The failure as far as it shrinks and stays the same, or empty if it is a known one. */
  Optional<Trial> unexcused(Shrinking shrinking) {
    Trial start = towardsKnownRace(shrinking).orElse(shrinking.sighting());
    Trial minimal = start;
    for (int round = 0; round < ROUNDS_BY_CHANCE && !isEmpty(); round++) {
      int tries = round == 0 ? 1 : Shrinking.TRIES_BY_CHANCE;
      minimal = shrink(shrinking, minimal, tries, same(start).and(asGrave(start)));
      Mark mark = reached(shrinking, minimal, tries).orElse(null);
      if (mark != null) {
        shown.put(CaseKey.exact(failure(minimal)), new Shown(failure(minimal), mark));
        return lasting(shrinking, mark);
      }
      if (!failure(minimal).trimmed().races(Step.Mode.FREE)
          && marks.stream().noneMatch(each -> byChanceUnderGate(each.report))) {
        break;
      }
    }
    return Optional.of(minimal);
  }

  /** A failure of many free threads, cut to two calls like those of a known race. */
  private Optional<Trial> towardsKnownRace(Shrinking shrinking) {
    Trial sighting = shrinking.sighting();
    Step.Mode mode = setup.server().type().gated() ? Step.Mode.EXPLORED : Step.Mode.FREE;
    List<Scenario> pairs =
        marks.stream()
            .flatMap(
                mark ->
                    Variants.pairsLike(mark.report.scenario(), failure(sighting).trimmed(), mode))
            .toList();
    for (Scenario pair : pairs) {
      Optional<Trial> failed = shrinking.failing(pair, 1, akin(sighting));
      if (failed.isPresent()) {
        return failed;
      }
    }
    return Optional.empty();
  }

  private Predicate<Trial> akin(Trial first) {
    boolean partial = isPartial(first);
    return asGrave(first)
        .and(trial -> Likeness.akin(failure(first), failure(trial), partial && isPartial(trial)));
  }

  private static boolean byChanceUnderGate(Report report) {
    return report.byChance() && !report.scenario().races(Step.Mode.FREE);
  }

  /** A known stale read excuses nothing that stays wrong, though at first the two look alike. */
  private Optional<Trial> lasting(Shrinking shrinking, Mark mark) {
    Trial sighting = shrinking.sighting();
    Predicate<Trial> lasts = trial -> new Investigator(setup).staysWrong(failure(trial));
    return mark.report.anomaly() == Anomaly.STALE_READ && lasts.test(sighting)
        ? Optional.of(
            shrinking.shrink(sighting, 1, f -> false, same(sighting).and(lasts), f -> false))
        : Optional.empty();
  }

  /** Only a case that has nothing to spare may change its anomaly on the way to a known one. */
  private Optional<Mark> reached(Shrinking shrinking, Trial minimal, int tries) {
    Optional<Mark> own = markOf(shrinking, minimal);
    if (own.isPresent() || minimal.brokeDown() || !racesInKnownCases(minimal)) {
      return own;
    }
    Trial akin = shrink(shrinking, minimal, tries, akin(minimal));
    return failure(akin).equals(failure(minimal)) ? own : markOf(shrinking, akin);
  }

  /** A write that goes wrong when it is cut into has a bug of its own, whatever its rival has. */
  private boolean racesInKnownCases(Trial minimal) {
    return marks.stream()
        .flatMap(mark -> mark.report.scenario().races().stream())
        .flatMap(race -> race.invokes().stream())
        .map(invoke -> invoke.operation().type())
        .toList()
        .containsAll(Likeness.interruptedWrites(failure(minimal)));
  }

  /** What only shows a part of a write is no excuse for anything worse. */
  private Predicate<Trial> asGrave(Trial first) {
    return isPartial(first) ? any -> true : trial -> !isPartial(trial);
  }

  private boolean isPartial(Trial trial) {
    Call witness = failure(trial).violation().witness();
    return witness != null
        && Checker.allows(notAtomic, trial.run().history().until(witness.end().order()));
  }

  private Trial shrink(Shrinking shrinking, Trial from, int tries, Predicate<Trial> wanted) {
    return shrinking.shrink(from, tries, f -> false, wanted, f -> shownBefore(f).isPresent());
  }

  private Optional<Mark> shownBefore(Failure failure) {
    return Optional.ofNullable(shown.get(CaseKey.exact(failure)))
        .filter(
            before -> failure.anomaly() != Anomaly.ERROR || Likeness.same(before.minimal, failure))
        .map(Shown::mark);
  }

  private Optional<Mark> markOf(Shrinking shrinking, Trial minimal) {
    return shownBefore(failure(minimal))
        .or(() -> markOf(failure(minimal)))
        .or(() -> markOf(plain(shrinking, minimal)));
  }

  private Optional<Mark> markOf(Failure failure) {
    return marks.stream().filter(mark -> mark.isCaseOf(failure)).findFirst();
  }

  /** The case without what it has only by chance. */
  private Failure plain(Shrinking shrinking, Trial minimal) {
    Failure plain = failure(minimal);
    for (UnaryOperator<Scenario> change : Variants.changes(setup.profile())) {
      Scenario changed = change.apply(plain.counted());
      if (!changed.equals(plain.counted())) {
        plain = shrinking.failing(changed, 1, same(minimal)).flatMap(Trial::failure).orElse(plain);
      }
    }
    return plain;
  }

  private static Predicate<Trial> same(Trial first) {
    return trial -> Likeness.same(failure(first), failure(trial));
  }

  private static Failure failure(Trial trial) {
    return trial.failure().orElseThrow();
  }
}
