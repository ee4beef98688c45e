package dev.recallcheck.internal.run;

import dev.recallcheck.internal.Exhaustion;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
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
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A thread that makes the calls of some invocations, one after the other, and reports each. Other
 * threads use it only under the runner's monitor.
 */
final class ClientThread {
  private final Runner runner;
  private final Aliases aliases;
  private final List<Step.Invoke> invokes;
  private final Map<Integer, Instance> instances = new HashMap<>();
  private final Semaphore admitted = new Semaphore(0);
  private @Nullable Future<?> task;
  private @Nullable Thread thread;
  private volatile boolean stopped;
  private int client;
  private Next next = Next.NEXT_CALL;
  private long pauseMillis;

  ClientThread(Runner runner, Clients clients, List<Step.Invoke> invokes) throws OpenFailed {
    this.runner = runner;
    this.aliases = clients.aliases();
    this.invokes = invokes;
    for (Step.Invoke invoke : invokes) {
      instances.put(invoke.client(), clients.of(invoke.client()));
    }
  }

  void start(Phaser together) {
    task = Threads.POOL.submit(() -> run(together));
  }

  private void run(Phaser together) {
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
        runner.spoil(Exhaustion.behind(thrown).orElse(failure));
        runner.reportFor(this, new Event.Aborted());
      }
    }
  }

  private void perform(Step.Invoke invoke) {
    // The last call may have left this thread interrupted.
    Thread.interrupted();
    client = invoke.client();
    if (!runner.reportFor(this, new Event.ClientReady(invoke, instance().number()))) {
      return;
    }
    admitted.acquireUninterruptibly();
    for (Operation planned : invoke.calls()) {
      Operation operation = aliases.resolve(planned);
      do {
        call(operation);
      } while (next == Next.SAME_CALL);
      if (next == Next.NO_MORE_CALLS) {
        break;
      }
    }
    runner.reportFor(this, new Event.ClientDone(client));
  }

  private void call(Operation operation) {
    next = Next.NO_MORE_CALLS;
    if (!runner.reportFor(this, new Event.CallBegan(client, operation))) {
      return;
    }
    Answer answer;
    try {
      answer = instance().layer().call(operation, client);
    } catch (Throwable thrown) {
      failed(thrown);
      return;
    }
    aliases.bind(operation, answer);
    runner.reportFor(this, new Event.CallEnded(client, new Outcome.Ok(answer), null));
  }

  private void failed(Throwable thrown) {
    Exhaustion.behind(thrown).ifPresent(runner::spoil);
    if (thrown instanceof Layer.Broken) {
      instance().broke();
      Outcome outcome = new Outcome.Threw("(" + thrown.getMessage() + ")");
      runner.reportFor(this, new Event.CallEnded(client, outcome, null));
      return;
    }
    String error = Thrown.describe(thrown);
    String trouble = instance().trouble();
    Outcome outcome =
        thrown instanceof IllegalArgumentException
            ? new Outcome.Rejected(error)
            : new Outcome.Threw(trouble == null ? error : error + " (" + trouble + ")");
    runner.reportFor(this, new Event.CallEnded(client, outcome, error));
    if (next == Next.NO_MORE_CALLS) {
      instance().threw(thrown);
    } else {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pauseMillis));
    }
  }

  void admit() {
    admitted.release();
  }

  void conclude(Decision.Conclude decision) {
    next = decision.next();
    pauseMillis = decision.pauseMillis();
  }

  /** Does not wait for the thread, since a call that hangs may never end. */
  void stop() {
    stopped = true;
    admitted.release();
    Objects.requireNonNull(task).cancel(true);
  }

  boolean stopped() {
    return stopped;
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
