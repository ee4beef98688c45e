package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Workload;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.scenario.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The small cases of a layer, in scenarios. It depends on the layer, its contract and the chosen
 * faults, and never on a seed.
 */
public final class Plan {
  /** That of a check without a sweep. */
  public static final Plan EMPTY = new Plan(List.of(), 0, null);

  /** The first scenarios of each kind are small, so that a short check sees every kind. */
  private static final List<Integer> BATCH_SIZES = List.of(2, 6, Batch.USUAL_SIZE);

  private final List<Batch> batches;
  private final int cases;
  private final @Nullable Survey survey;

  private Plan(List<Batch> batches, int cases, @Nullable Survey survey) {
    this.batches = batches;
    this.cases = cases;
    this.survey = survey;
  }

  /**
   * The scenarios that the whole plan begins with. They show the plainest bugs before the layer has
   * been watched. It counts all the cases of their kinds.
   */
  public static Plan opening(ScenarioTerms terms) {
    List<Batch> batches = new ArrayList<>();
    int cases = 0;
    for (List<SmallCase> kind : openingKinds(terms)) {
      batches.addAll(Batch.pack(terms, kind.subList(0, BATCH_SIZES.get(0)), BATCH_SIZES));
      cases += kind.stream().mapToInt(SmallCase::count).sum();
    }
    return new Plan(batches, cases, null);
  }

  /** Watches the layer for as long as there is time, and plans from what it sent. */
  public static Plan of(Setup setup, ScenarioTerms terms, BooleanSupplier inTime) {
    Survey survey = new Survey(setup, terms, inTime);
    List<List<Batch>> kinds = new ArrayList<>();
    laterKinds(survey).forEach(kind -> kinds.add(Batch.pack(terms, kind, BATCH_SIZES)));
    int twoTurns = kinds.stream().mapToInt(kind -> Math.min(2, kind.size())).sum();
    for (List<SmallCase> kind : openingKinds(terms)) {
      List<SmallCase> rest = kind.subList(BATCH_SIZES.get(0), kind.size());
      kinds.add(Batch.pack(terms, rest, BATCH_SIZES.subList(1, BATCH_SIZES.size())));
      twoTurns++;
    }
    List<Batch> batches = inTurns(kinds);
    batches.addAll(twoTurns, costly(terms));
    batches.addAll(0, opening(terms).batches);
    // Last, since what it finds does not replay exactly.
    batches.addAll(Batch.pack(terms, SequenceCases.crowd(survey), BATCH_SIZES));
    return new Plan(batches, batches.stream().mapToInt(Batch::count).sum(), survey);
  }

  /** These take seconds each, so they wait until every other kind has had two turns. */
  private static List<Batch> costly(ScenarioTerms terms) {
    List<List<SmallCase>> kinds = new ArrayList<>(LifetimeCases.events(terms, Fault::stopsServer));
    kinds.add(SequenceCases.largeSizes(terms));
    return kinds.stream()
        .flatMap(kind -> Batch.pack(terms, kind, List.of(Batch.USUAL_SIZE)).stream())
        .toList();
  }

  private static List<List<SmallCase>> openingKinds(ScenarioTerms terms) {
    return List.of(
        SequenceCases.operations(terms, start -> start != Start.EXPIRED),
        IdCases.of(terms),
        ValueCases.of(terms, Fault.REOPEN));
  }

  private static List<List<SmallCase>> laterKinds(Survey survey) {
    ScenarioTerms terms = survey.terms;
    List<Consumer<CaseDraft>> own = terms.contract().memory().part(Workload.class).cases(terms);
    List<List<SmallCase>> kinds = new ArrayList<>();
    kinds.add(RaceCases.of(survey));
    kinds.add(FaultCase.all(survey));
    kinds.add(LifetimeCases.deadlines(terms));
    kinds.add(LifetimeCases.halfWritten(survey));
    kinds.add(own.stream().map(SmallCase::of).toList());
    kinds.add(SequenceCases.operations(terms, start -> start == Start.EXPIRED));
    kinds.add(ValueCases.keys(terms));
    kinds.add(IdCases.supplied(terms));
    kinds.add(ValueCases.supplied(terms));
    kinds.addAll(LifetimeCases.events(terms, fault -> !fault.stopsServer()));
    kinds.add(ValueCases.repeats(terms));
    kinds.add(SequenceCases.pairs(terms));
    kinds.add(SequenceCases.sizes(terms));
    kinds.add(LifetimeCases.ofValues(terms));
    kinds.add(IdCases.ownWords(survey));
    if (terms.faults().contains(Fault.UPGRADE_LAYER)) {
      kinds.add(ValueCases.of(terms, Fault.UPGRADE_LAYER));
    }
    return kinds;
  }

  /** The first of each list, then the second of each, and so on. */
  static <T> List<T> inTurns(List<List<T>> lists) {
    int longest = lists.stream().mapToInt(List::size).max().orElse(0);
    List<T> all = new ArrayList<>();
    for (int at = 0; at < longest; at++) {
      for (List<T> list : lists) {
        if (at < list.size()) {
          all.add(list.get(at));
        }
      }
    }
    return all;
  }

  public int scenarios() {
    return batches.size();
  }

  public int cases() {
    return cases;
  }

  /** False until the layer has been watched, and more cases are yet to be planned. */
  public boolean isFinal() {
    return survey != null;
  }

  /** False if the races and faults of some calls are missing, since those were never watched. */
  public boolean isWhole() {
    return survey == null || survey.isWhole();
  }

  /** How the layer broke its contract while it was watched, if it did. This may take a run. */
  public Optional<FailedRun> failure(ScenarioRunner runner) {
    return survey == null ? Optional.empty() : survey.failure(runner);
  }

  /** The runs of the scenario with this number, none of which has been made yet. */
  public ScenarioRuns runs(int number) {
    return new BatchRuns(batches.get(number));
  }
}
