package dev.recallcheck.internal.engine;

import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.shrink.Complexity;
import dev.recallcheck.internal.shrink.Failure;
import dev.recallcheck.internal.shrink.Ingredients;
import dev.recallcheck.internal.shrink.Signature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The distinct bugs of one search, and which further failures are worth shrinking. */
final class Findings {
  /** How many failures that a bug in hand explains may be shrunk, only to prove to be that bug. */
  private static final int MOST_REPEATS = 5;

  private static final int MOST_FINDINGS = 12;

  private final List<Bug> bugs = new ArrayList<>();

  private final List<Signature> known = new ArrayList<>();

  /** The other minimal cases that the bugs in hand have turned out to have. */
  private final List<Signature> variants = new ArrayList<>();

  /** For each bug in hand that one change to the contract would allow, the changed contract. */
  private final List<Contract> excuses = new ArrayList<>();

  private final Map<Anomaly, Integer> sightings = new EnumMap<>(Anomaly.class);
  private int repeats;

  /** {@code old} is whether an earlier check saved it. */
  private record Bug(Signature signature, Complexity complexity, Discovery finding, boolean old) {}

  private Stream<Signature> originals() {
    return Stream.concat(bugs.stream().map(Bug::signature), known.stream());
  }

  private Stream<Signature> signatures() {
    return Stream.concat(originals(), variants.stream());
  }

  /** Whether a bug in hand could be the cause of this failure. */
  boolean explains(Failure failure) {
    return anyInHand() && explains(signatures(), failure);
  }

  /** The same without the variants, since the variant of a variant may be another bug. */
  boolean explainsDirectly(Failure failure) {
    return explains(originals(), failure);
  }

  private static boolean explains(Stream<Signature> signatures, Failure failure) {
    Signature signature = Signature.of(failure);
    return signatures.anyMatch(each -> each.explains(signature));
  }

  /** Whether the run would be legal if a bug in hand were intended. */
  boolean excuses(Trial trial) {
    return trial.run().openFailure() == null
        && excuses.stream().anyMatch(weaker -> Checker.allows(weaker, trial.run().history()));
  }

  /** The scenario without something that each bug in hand depends on. */
  Scenario past(Scenario scenario) {
    Scenario rest = scenario;
    Ingredients present = new Ingredients(rest);
    for (Signature each : signatures().toList()) {
      if (each.ingredients().areAllIn(present)) {
        rest = each.ingredients().takenOutOf(rest);
        present = new Ingredients(rest);
      }
    }
    return rest;
  }

  /** For a failure that no bug in hand explains. Shrinking stops only once the check has failed. */
  boolean hasRoom() {
    return bugs.isEmpty()
        || (bugs.size() < MOST_FINDINGS && repeats < MOST_FINDINGS + MOST_REPEATS);
  }

  /** A failure that may be a bug in hand gets a second look now and then, in case it is another. */
  boolean worthSecondLook(Failure failure) {
    int seen = sightings.merge(failure.anomaly(), 1, Integer::sum);
    boolean due =
        explains(failure)
            ? (seen == 8 || seen == 64) && repeats < MOST_REPEATS
            : seen == 1 || repeats < MOST_REPEATS;
    return due && hasRoom();
  }

  /** Keeps the simplest of the findings that may be one bug. A saved report always stays. */
  void add(Failure failure, Supplier<Discovery> finding) {
    Signature signature = Signature.of(failure);
    Complexity complexity = Complexity.of(failure.counted());
    List<Bug> twins = bugs.stream().filter(bug -> bug.signature().isTwinOf(signature)).toList();
    boolean simplest =
        twins.stream().allMatch(bug -> !bug.old() && complexity.compareTo(bug.complexity()) < 0);
    if (simplest && !explains(Stream.concat(known.stream(), variants.stream()), failure)) {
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
  void addSaved(Failure failure, Discovery finding) {
    keep(new Bug(Signature.of(failure), Complexity.of(failure.counted()), finding, true));
  }

  private void keep(Bug bug) {
    bugs.add(bug);
    Optional.ofNullable(bug.finding().allowedBy()).ifPresent(excuses::add);
  }

  /** Notes a finding that is marked as known. */
  void addKnown(Signature signature) {
    known.add(signature);
  }

  void addExcuse(Contract weaker) {
    excuses.add(weaker);
  }

  boolean isEmpty() {
    return bugs.isEmpty();
  }

  /** Whether there is a bug in hand, new or known. */
  boolean anyInHand() {
    return !bugs.isEmpty() || !known.isEmpty();
  }

  List<Discovery> simplestFirst() {
    return bugs.stream().sorted(Comparator.comparing(Bug::complexity)).map(Bug::finding).toList();
  }
}
