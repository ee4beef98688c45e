package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.ConflictException;
import dev.recallcheck.internal.FullHeap;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.schedule.Decision;
import dev.recallcheck.internal.run.schedule.Decision.Next;
import dev.recallcheck.internal.run.schedule.Event;
import dev.recallcheck.internal.scenario.Step;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A thread that makes the calls of some invocations, one after the other, and reports each. Other
 * threads use it only under the runner's monitor.
 */
final class ClientThread {
  final Semaphore admitted = new Semaphore(0);
  volatile boolean stopped;

  /** What follows its latest call; null until that has ended, and if it was stopped first. */
  Decision.@Nullable Conclude conclusion;

  private final Runner runner;
  private final Clients clients;
  private final Map<Integer, Instance> instances = new HashMap<>();
  private final Future<?> task;
  private @Nullable Thread thread;
  private int client;

  /** Starts it. It makes its first call together with the other parties. */
  ClientThread(Runner runner, Clients clients, List<Step.Invoke> invokes, Phaser together)
      throws OpenFailed {
    this.runner = runner;
    this.clients = clients;
    for (Step.Invoke invoke : invokes) {
      instances.put(invoke.client(), clients.of(invoke.client()));
    }
    // Under the monitor, so that nobody can stop it before it has its task.
    synchronized (runner) {
      this.task = UserThreads.POOL.submit(() -> run(invokes, together));
    }
  }

  private void run(List<Step.Invoke> invokes, Phaser together) {
    try {
      thread = Thread.currentThread();
      together.arriveAndAwaitAdvance();
      invokes.forEach(this::perform);
    } catch (Throwable thrown) {
      // Nobody reads the task's result, so this would leave the phase open for ever.
      SetupException failure =
          thrown instanceof SetupException known
              ? known
              : new SetupException("RecallCheck itself failed: " + thrown, thrown);
      if (!stopped) {
        runner.recorder.spoil(FullHeap.behind(thrown).orElse(failure));
        runner.reportFor(this, new Event.Aborted());
      }
    }
  }

  private void perform(Step.Invoke invoke) {
    // The last call may have left this thread interrupted.
    Thread.interrupted();
    client = invoke.client();
    if (!runner.reportFor(this, new Event.ClientReady(invoke, instance().number))) {
      return;
    }
    admitted.acquireUninterruptibly();
    for (Operation planned : invoke.calls()) {
      Operation operation = clients.resolve(planned);
      do {
        call(invoke, operation);
      } while (next() == Next.SAME_CALL);
      if (next() == Next.NO_MORE_CALLS) {
        break;
      }
    }
    runner.reportFor(this, new Event.ClientDone(client));
  }

  private Next next() {
    return conclusion == null ? Next.NO_MORE_CALLS : conclusion.next();
  }

  private void call(Step.Invoke invoke, Operation operation) {
    conclusion = null;
    Operation sent = clients.forLayer(operation);
    if (!runner.reportFor(this, new Event.CallBegan(invoke, operation))) {
      return;
    }
    Answer answer;
    try {
      answer = clients.fromLayer(instance().layer().call(sent, client));
    } catch (Throwable thrown) {
      if (thrown instanceof SetupException misuse
          && operation.type().has(OperationType.Trait.OWN)) {
        throw misuse;
      }
      failed(operation, thrown);
      return;
    }
    clients.aliases.bind(operation, answer);
    runner.reportFor(this, new Event.CallEnded(client, new Outcome.Ok(answer), null));
  }

  private void failed(Operation operation, Throwable thrown) {
    FullHeap.behind(thrown).ifPresent(runner.recorder::spoil);
    if (thrown instanceof Layer.Broken) {
      instance().broken = true;
      Outcome outcome = new Outcome.Threw("(" + thrown.getMessage() + ")");
      runner.reportFor(this, new Event.CallEnded(client, outcome, null));
      return;
    }
    String error = Thrown.describe(thrown);
    Outcome outcome = outcome(operation, thrown, error);
    // No fault has to answer for an outcome that is unknown already.
    String toExplain = outcome instanceof Outcome.Unknown ? null : error;
    runner.reportFor(this, new Event.CallEnded(client, outcome, toExplain));
    if (conclusion == null || conclusion.next() == Next.NO_MORE_CALLS) {
      instance().threw(thrown);
    } else {
      // The pause counts as waited, so an interrupt that the call left must not cut it short.
      Thread.interrupted();
      UserThreads.sleep(conclusion.pauseMillis());
    }
  }

  private Outcome outcome(Operation operation, Throwable thrown, String error) {
    if (thrown instanceof ConflictException && operation.type().writes()) {
      return new Outcome.Conflict(error, false);
    }
    if (instance().layer().isRejection(thrown)) {
      return new Outcome.Rejected(error);
    }
    if (!runner.canBeHeld(operation)) {
      // The layer may have a way to store it, and have met a fault instead.
      return runner.recorder.hasFired() ? new Outcome.Unknown(error) : new Outcome.Rejected(error);
    }
    String trouble = instance().trouble();
    return new Outcome.Threw(trouble == null ? error : error + " (" + trouble + ")");
  }

  /** Does not wait for the thread, since a call that hangs may never end. */
  void stop() {
    stopped = true;
    admitted.release();
    task.cancel(true);
  }

  Instance instance() {
    return Objects.requireNonNull(instances.get(client));
  }

  /** Whether the JVM says that it waits for a lock which one of these holds. */
  boolean waitsForOneOf(Collection<ClientThread> others) {
    if (thread().getState() == Thread.State.RUNNABLE) {
      return false;
    }
    ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(thread().getId());
    return info != null
        && others.stream().anyMatch(other -> other.thread().getId() == info.getLockOwnerId());
  }

  /** Whether it is computing, or has yet to be given a core. */
  boolean isComputing() {
    return thread().getState() == Thread.State.RUNNABLE || instance().layer().computing();
  }

  private Thread thread() {
    return Objects.requireNonNull(thread);
  }
}
