package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.judge.FailedRun;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a batch and the cases that follow from it. Sharing a scenario only saves time: where a run
 * does not pass as a whole, its cases are run apart, so that no case hides another.
 */
final class BatchRuns implements ScenarioRuns {
  private final Batch planned;
  private final Scenario scenario;
  private final Deque<Consumer<ScenarioRunner>> work = new ArrayDeque<>();
  private final List<JudgedRun> runs = new ArrayList<>();

  /** A failed run of which some cases are still unjudged. They may not wait for want of time. */
  private volatile @Nullable FailedRun unreported;

  BatchRuns(Batch planned) {
    List<Batch.Written> written = planned.write();
    this.planned = planned;
    this.scenario = Batch.merge(written);
    work.add(runner -> judge(written, runner.run(scenario)));
  }

  @Override
  public Scenario scenario() {
    return scenario;
  }

  @Override
  public int cases() {
    return planned.count();
  }

  @Override
  public boolean hasMore() {
    return !work.isEmpty();
  }

  @Override
  public List<JudgedRun> untilFailure(ScenarioRunner runner, BooleanSupplier inTime) {
    runs.clear();

    while (hasMore()
        && (runs.isEmpty() || (!lastFailed() && (unreported != null || inTime.getAsBoolean())))) {
      work.remove().accept(runner);
    }
    return List.copyOf(runs);
  }

  @Override
  public Optional<FailedRun> unreported() {
    return Optional.ofNullable(unreported);
  }

  private boolean lastFailed() {
    return runs.get(runs.size() - 1).failure().isPresent();
  }

  private void queue(Batch batch) {
    work.add(
        runner -> {
          List<Batch.Written> written = batch.write();
          judge(written, runner.run(Batch.merge(written)));
        });
  }

  private void queueAlone(List<SmallCase> cases) {
    cases.forEach(small -> queue(new Batch(planned.terms(), List.of(small))));
  }

  private void judge(List<Batch.Written> written, JudgedRun judged) {
    if (judged.passed() && reachedItsEnd(judged)) {
      runs.add(judged);
      follow(written, judged);
    } else if (written.size() == 1) {
      runs.add(judged);
      queueAlone(written.get(0).small().parts());
    } else if (judged.failure().isPresent()) {
      unreported = judged.asFailed().orElseThrow();
      isolate(written, judged);
    } else {
      if (judged.unexplained()) {
        runs.add(judged);
      }
      queueAlone(casesOf(written));
    }
  }

  private static boolean reachedItsEnd(JudgedRun judged) {
    return judged.run().history().calls().stream().anyMatch(call -> call.step() == Call.CLOSING);
  }

  /**
   * Runs each case alone whose own calls are illegal, and then judges the rest without those that
   * fail.
   */
  private void isolate(List<Batch.Written> written, JudgedRun failed) {
    List<Batch.Written> rest = new ArrayList<>(written);
    work.addFirst(runner -> judgeTheRest(rest, failed, written.size() > rest.size()));
    for (int at = written.size() - 1; at >= 0; at--) {
      Batch.Written each = written.get(at);
      work.addFirst(
          runner -> {
            if (!Checker.allows(failed.contract(), callsOf(List.of(each), failed))
                && failsAlone(each.small(), runner)) {
              rest.remove(each);
            }
          });
    }
  }

  private boolean failsAlone(SmallCase small, ScenarioRunner runner) {
    JudgedRun alone = runner.run(Batch.merge(new Batch(planned.terms(), List.of(small)).write()));
    if (alone.failure().isPresent()) {
      runs.add(alone);
      queueAlone(small.parts());
    }
    return alone.failure().isPresent();
  }

  /** A failure that no case has alone needs several, or chance, and the whole run stands for it. */
  private void judgeTheRest(List<Batch.Written> rest, JudgedRun failed, boolean someFailedAlone) {
    JudgedRun judged =
        someFailedAlone
            ? JudgedRun.of(failed.contract(), failed.run().with(callsOf(rest, failed)))
            : failed;
    runs.add(judged);
    unreported = null;
    if (reachedItsEnd(failed)) {
      follow(rest, failed);
    } else if (someFailedAlone && !rest.isEmpty()) {
      queue(new Batch(planned.terms(), casesOf(rest)));
    } else {
      queueAlone(casesOf(rest));
    }
  }

  private static List<SmallCase> casesOf(List<Batch.Written> written) {
    return written.stream().map(Batch.Written::small).toList();
  }

  private static History callsOf(List<Batch.Written> cases, JudgedRun judged) {
    Set<String> users = new HashSet<>();
    for (Operation operation : Batch.merge(cases).operations()) {
      users.add(operation.caller().user());
      users.addAll(operation.readers());
    }
    History whole = judged.run().history();
    return whole.withCalls(
        whole.calls().stream()
            .filter(call -> users.contains(call.operation().caller().user()))
            .toList());
  }

  private void follow(List<Batch.Written> written, JudgedRun judged) {
    List<SmallCase> next =
        written.stream().flatMap(each -> each.followUps().of(judged.run()).stream()).toList();
    // They take about as long as the planned batch, so that a search can tell whether it has time.
    int size = Math.min(2 * planned.cases().size(), Batch.USUAL_SIZE);
    Batch.pack(planned.terms(), next, List.of(size)).forEach(this::queue);
  }
}
