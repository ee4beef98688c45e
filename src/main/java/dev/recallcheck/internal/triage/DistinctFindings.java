package dev.recallcheck.internal.triage;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Complexity;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.similarity.Signature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The distinct bugs of one search, and which further failures are worth shrinking. It goes by
 * guesses, so it may pass over a failure only once the check has a finding, and fails anyway.
 */
final class DistinctFindings {
  /** How many failures that a bug in hand explains may be shrunk, only to prove to be that bug. */
  private static final int MOST_REPEATS = 5;

  private static final int MOST_FINDINGS = 12;

  private final List<Bug> bugs = new ArrayList<>();

  private final List<Signature> known = new ArrayList<>();

  /** The other minimal cases that the bugs in hand have turned out to have. */
  private final List<Signature> variants = new ArrayList<>();

  /** For each finding that one change to the contract would allow, the changed contract. */
  private final List<Contract> weaker = new ArrayList<>();

  private final Map<Anomaly, Integer> timesSeen = new EnumMap<>(Anomaly.class);
  private int repeats;

  /** {@code old} is whether an earlier check saved it. */
  private record Bug(
      Signature signature, Complexity complexity, ReportedFinding finding, boolean old) {}

  private Stream<Signature> found() {
    return Stream.concat(bugs.stream().map(Bug::signature), variants.stream());
  }

  /** Whether a finding could be the cause of this failure. */
  boolean explains(Failure failure) {
    return !bugs.isEmpty() && explains(found(), failure);
  }

  /** Whether a finding or a known bug could be. */
  boolean resembles(Failure failure) {
    return explains(failure) || explains(known.stream(), failure);
  }

  /** The same without the variants, since the variant of a variant may be another bug. */
  boolean explainsDirectly(Failure failure) {
    return explains(bugs.stream().map(Bug::signature), failure);
  }

  private static boolean explains(Stream<Signature> signatures, Failure failure) {
    Signature signature = Signature.of(failure);
    return signatures.anyMatch(each -> each.explains(signature));
  }

  /** Whether the run would be legal if a finding were intended. */
  boolean allows(FailedRun failed) {
    return failed.run().openFailure() == null
        && weaker.stream().anyMatch(each -> Checker.allows(each, failed.run().history()));
  }

  boolean looksNew(FailedRun failed) {
    return !explains(failed.failure()) && !allows(failed);
  }

  /** The scenario without something that each bug in hand depends on. */
  Scenario avoidedIn(Scenario scenario) {
    Scenario rest = scenario;
    for (Signature each : Stream.concat(found(), known.stream()).toList()) {
      rest = each.avoidedIn(rest);
    }
    return rest;
  }

  /** For a failure that no bug in hand explains. */
  boolean hasRoom() {
    return bugs.size() < MOST_FINDINGS && repeats < MOST_FINDINGS + MOST_REPEATS;
  }

  /** A failure that may be a bug in hand gets a second look now and then, in case it is another. */
  boolean worthSecondLook(Failure failure) {
    int seen = timesSeen.merge(failure.anomaly(), 1, Integer::sum);
    boolean due =
        explains(failure)
            ? (seen == 8 || seen == 64) && repeats < MOST_REPEATS
            : seen == 1 || repeats < MOST_REPEATS;
    return due && hasRoom();
  }

  /** Keeps the simplest of the findings that may be one bug. A saved report always stays. */
  void add(Failure failure, Supplier<ReportedFinding> finding) {
    Signature signature = Signature.of(failure);
    Complexity complexity = Complexity.of(failure.counted());
    List<Bug> twins = bugs.stream().filter(bug -> bug.signature().isTwinOf(signature)).toList();
    boolean simplest =
        twins.stream().allMatch(bug -> !bug.old() && complexity.compareTo(bug.complexity()) < 0);
    if (simplest && !explains(variants.stream(), failure)) {
      repeats += twins.isEmpty() ? 0 : 1;
      bugs.removeAll(twins);
      keep(new Bug(signature, complexity, finding.get(), false));
    } else {
      addVariant(failure);
    }
  }

  /** Notes a minimal case that is a bug in hand by another name. */
  void addVariant(Failure failure) {
    repeats++;
    if (!explains(failure)) {
      variants.add(Signature.of(failure));
    }
  }

  /** Keeps a saved report that still fails, whatever else is in hand. */
  void addSaved(Failure failure, ReportedFinding finding) {
    keep(new Bug(Signature.of(failure), Complexity.of(failure.counted()), finding, true));
  }

  private void keep(Bug bug) {
    bugs.add(bug);
    Optional.ofNullable(bug.finding().allowedBy()).ifPresent(weaker::add);
  }

  /** Notes a finding that is marked as known. */
  void addKnown(Signature signature) {
    known.add(signature);
  }

  boolean isEmpty() {
    return bugs.isEmpty();
  }

  List<ReportedFinding> simplestFirst() {
    return bugs.stream().sorted(Comparator.comparing(Bug::complexity)).map(Bug::finding).toList();
  }
}
