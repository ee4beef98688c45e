package dev.recallcheck.internal.sweep;

import dev.recallcheck.internal.check.Checker;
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
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Runs a batch and the cases that follow from it. Sharing a scenario only saves time: where a run
 * does not pass as a whole, its cases are run apart, so that no case hides another.
 */
final class BatchRuns implements ScenarioRuns {
  private final Batch planned;
  private final Deque<Consumer<ScenarioRunner>> work = new ArrayDeque<>();
  private final List<JudgedRun> runs = new ArrayList<>();

  /**
   * Whether a run has failed, and nothing stands for it yet. That may not wait for want of time.
   */
  private boolean unreported;

  BatchRuns(Batch planned) {
    this.planned = planned;
    queue(planned);
  }

  @Override
  public Scenario scenario() {
    return Batch.merge(planned.write());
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
    unreported = false;

    while (hasMore()
        && (runs.isEmpty() || (!lastFailed() && (unreported || inTime.getAsBoolean())))) {
      work.remove().accept(runner);
    }
    return List.copyOf(runs);
  }

  private boolean lastFailed() {
    return runs.get(runs.size() - 1).failure().isPresent();
  }

  private void queue(Batch batch) {
    work.add(runner -> run(batch, runner));
  }

  private void queueAlone(List<SmallCase> cases) {
    cases.forEach(small -> queue(new Batch(planned.terms(), List.of(small))));
  }

  private void run(Batch batch, ScenarioRunner runner) {
    List<Batch.Written> written = batch.write();
    JudgedRun judged = runner.run(Batch.merge(written));
    boolean ended =
        judged.run().history().calls().stream().anyMatch(call -> call.step() == Call.CLOSING);
    if (judged.passed() && ended) {
      runs.add(judged);
      follow(written, judged);
    } else if (written.size() == 1) {
      runs.add(judged);
      queueAlone(batch.cases().get(0).parts());
    } else if (judged.failure().isPresent()) {
      unreported = true;
      isolate(written, judged);
    } else {
      if (judged.unexplained()) {
        runs.add(judged);
      }
      queueAlone(batch.cases());
    }
  }

  private void follow(List<Batch.Written> written, JudgedRun judged) {
    List<SmallCase> next =
        written.stream().flatMap(each -> each.followUps().of(judged.run()).stream()).toList();
    // They take about as long as the planned batch, so that a search can tell whether it has time.
    int size = Math.min(2 * planned.cases().size(), Batch.USUAL_SIZE);
    Batch.pack(planned.terms(), next, List.of(size)).forEach(this::queue);
  }

  /**
   * Runs each case alone whose own calls are illegal, and then the rest together. If none fails
   * alone, the failure needs several, or chance, and the whole run stands for it.
   */
  private void isolate(List<Batch.Written> written, JudgedRun failed) {
    List<SmallCase> rest = new ArrayList<>(written.stream().map(Batch.Written::small).toList());
    work.addFirst(
        runner -> {
          if (rest.size() == written.size()) {
            runs.add(failed);
            follow(written, failed);
          } else if (!rest.isEmpty()) {
            queue(new Batch(planned.terms(), rest));
          }
        });
    for (int at = written.size() - 1; at >= 0; at--) {
      Batch.Written each = written.get(at);
      work.addFirst(
          runner -> {
            if (isSuspect(each.steps(), failed)) {
              JudgedRun alone =
                  runner.run(
                      Batch.merge(new Batch(planned.terms(), List.of(each.small())).write()));
              if (alone.failure().isPresent()) {
                runs.add(alone);
                rest.remove(each.small());
                queueAlone(each.small().parts());
              }
            }
          });
    }
  }

  private static boolean isSuspect(Scenario own, JudgedRun failed) {
    Set<String> users = new HashSet<>();
    for (Operation operation : own.operations()) {
      users.add(operation.caller().user());
      users.addAll(operation.readers());
    }
    History whole = failed.run().history();
    List<Call> calls =
        whole.calls().stream()
            .filter(call -> users.contains(call.operation().caller().user()))
            .toList();
    return !Checker.allows(failed.contract(), whole.withCalls(calls));
  }
}
