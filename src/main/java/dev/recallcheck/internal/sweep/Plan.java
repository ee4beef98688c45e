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
  public static final Plan EMPTY = new Plan(List.of(), null);

  /** The first scenarios of each kind are small, so that a short check sees every kind. */
  private static final List<Integer> BATCH_SIZES = List.of(2, 6, Batch.USUAL_SIZE);

  private final List<Batch> batches;
  private final @Nullable Survey survey;

  private Plan(List<Batch> batches, @Nullable Survey survey) {
    this.batches = batches;
    this.survey = survey;
  }

  /** Watches the layer for as long as there is time, and plans from what it sent. */
  public static Plan of(Setup setup, ScenarioTerms terms, BooleanSupplier inTime) {
    Survey survey = new Survey(setup, terms, inTime);
    List<Consumer<CaseDraft>> own = terms.contract().memory().part(Workload.class).cases(terms);
    List<List<SmallCase>> kinds =
        List.of(
            Sequences.operations(terms),
            IdCases.of(survey),
            ValueCases.of(terms, Fault.REOPEN),
            Races.of(survey),
            FaultCase.all(survey),
            Lifetimes.deadlines(terms),
            Lifetimes.halfWritten(survey),
            own.stream().map(SmallCase::of).toList(),
            ValueCases.keys(terms),
            ValueCases.repeats(terms),
            Sequences.pairs(terms),
            Sequences.sizes(terms),
            Lifetimes.events(terms),
            Lifetimes.ofValues(terms),
            terms.faults().contains(Fault.UPGRADE_LAYER)
                ? ValueCases.of(terms, Fault.UPGRADE_LAYER)
                : List.of());
    return new Plan(
        inTurns(kinds.stream().map(kind -> Batch.pack(terms, kind, BATCH_SIZES)).toList()), survey);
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
    return batches.stream().mapToInt(Batch::count).sum();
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
